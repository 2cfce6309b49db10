% Seat guests in a row so that neighbours differ in sex and share a hobby.
% README.md describes every rule. Run as: entail -g main -t halt seating.pl -- 256

:- use_module(library(production)).

rule invite priority 20
    when size(N), F <- inviting(G, S), G =< N
    then T is S * 48271 mod 2147483647,
         Sex is G mod 2,
         forall(( between(1, 3, H), H =\= T mod 4 ), add(guest(G, Sex, H))),
         Next is G + 1,
         modify(F, inviting(Next, T)).

rule open
    when F <- phase(open)
    then add(plan(1, 0, 1, 1, yes)), add(placed(1, 1, 1)), add(counter(2)),
         modify(F, phase(extend)).

rule extend
    when F <- phase(extend),
         plan(P, _, Seat, Last, yes),
         guest(Last, Sex, H),
         guest(G, Other, H), Other \== Sex,
         C <- counter(New),
         \+ placed(P, G, _),
         \+ tried(P, G, H)
    then NextSeat is Seat + 1,
         add(plan(New, P, NextSeat, G, no)), add(placed(New, G, NextSeat)), add(tried(P, G, H)),
         modify(F, phase(copy)),
         Newer is New + 1,
         modify(C, counter(Newer)).

rule inherit priority 10
    when phase(copy), plan(P, Parent, _, _, no), placed(Parent, G, Seat), \+ placed(P, G, _)
    then add(placed(P, G, Seat)).

rule seal
    when F <- phase(copy), Plan <- plan(P, Parent, Seat, G, no)
    then modify(F, phase(check)), modify(Plan, plan(P, Parent, Seat, G, yes)).

rule finish priority 10
    when F <- phase(check), size(N), plan(P, _, N, _, _)
    then add(winner(P)), add(good_pairs(0)), remove(F).

rule resume
    when F <- phase(check)
    then modify(F, phase(extend)).

rule approve priority 10
    when winner(P),
         placed(P, A, Seat), NextSeat is Seat + 1, placed(P, B, NextSeat),
         guest(A, Sex, H), guest(B, Other, H), Other \== Sex,
         \+ approved(Seat),
         F <- good_pairs(K)
    then add(approved(Seat)), More is K + 1, modify(F, good_pairs(More)).

rule report
    when winner(P), good_pairs(K)
    then format("plans ~d~ngood-pairs ~d~n", [P, K]).

main :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, Text),
    atom_number(Text, Size),
    maplist(add, [inviting(1, 1991), phase(open), size(Size)]),
    run_rules([fired(Fired)]),
    format("~d rules fired~n", [Fired]).
