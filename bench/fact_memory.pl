% Prints the growth in resident memory for each of a million f(Integer, Integer, Atom) facts,
% before and after each argument is indexed. It needs Linux, and runs on SWI-Prolog too.
:- include('resident.inc').
:- dynamic f/3.

main :-
    forall(between(0, 999, N), ( atom_concat(a, N, Atom), assertz(name_of(N, Atom)) )),
    resident(Before),
    forall(between(1, 1000000, I), ( J is I * 7919 mod 1000003, K is I mod 1000, name_of(K, A), assertz(f(I, J, A)) )),
    report('no index', Before),
    once(f(5, _, _)),
    once(f(_, 7919, _)),
    once(f(_, _, a7)),
    report('three indexes', Before).

report(What, Before) :-
    resident(Now),
    Bytes is (Now - Before) / 1000000,
    format("~w: ~1f bytes a fact~n", [What, Bytes]).
