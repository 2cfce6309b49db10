% Forward predicates and questions in the knowledge base.

:- dynamic edge/2, closed/1.
:- forward path/2, isolated/1, degree/2.

node(N) :- between(1, 6, N).

path(X, Y) :- edge(X, Y), \+ closed(Y).
path(X, Z) :- path(X, Y), path(Y, Z).

isolated(X) :- node(X), \+ (path(X, _) ; path(_, X)).

degree(X, N) :- node(X), aggregate_all(count, path(X, _), N).

ordered(X) :-
    member(X, [-0.0, 0.0, 0, 9007199254740992.0, 9007199254740993, "text", a, z, f(a), g("a")]).

% The same three, computed by Prolog.
reached(From, Reached) :- spread([From], [], Reached).

spread([], Seen, Seen).
spread([Node|Nodes], Seen, All) :-
    findall(Next, (edge(Node, Next), \+ closed(Next), \+ memberchk(Next, Seen)), Found),
    sort(Found, New),
    append(New, Seen, Known),
    append(Nodes, New, Pending),
    spread(Pending, Known, All).

expected(path(X, Y)) :- node(X), reached(X, Ys), member(Y, Ys).
expected(isolated(X)) :- node(X), \+ expected(path(X, _)), \+ expected(path(_, X)).
expected(degree(X, N)) :- node(X), reached(X, Ys), length(Ys, N).

agrees(Method, Goal) :-
    findall(Goal, call(Method, Goal), Found),
    findall(Goal, expected(Goal), Expected),
    msort(Found, Sorted),
    msort(Expected, Sorted).

random_change :-
    random_between(1, 6, X),
    random_between(1, 6, Y),
    random_member(Change,
                  [ assertz(edge(X, Y)), asserta(edge(X, Y)), retract(edge(X, _)),
                    retractall(edge(_, Y)), assertz(closed(X)), retractall(closed(_))
                  ]),
    ignore(Change).

% Each step follows from its clause and its premises.
replays(Steps) :-
    forall(member(step(Number, _:Fact, Reason, Premises), Steps),
           ( forall(member(Premise, Premises), Premise < Number),
             findall(Used, (member(P, Premises), memberchk(step(P, _:Used, _, _), Steps)), Facts),
             follows(Reason, Fact, Facts)
           )).

follows(goal, Goal, [Goal]).
follows(fact(Reference), Fact, []) :- forward_clause(Fact, true, Reference).
follows(rule(Reference, Body), Fact, Facts) :-
    forward_clause(Fact, Body, Reference),
    holds(Body, Facts, []).

holds((A, B), Facts, Rest) :- !, holds(A, Facts, Middle), holds(B, Middle, Rest).
holds(Goal, [Goal|Rest], Rest) :- !.
holds(Goal, Facts, Facts) :- predicate_property(Goal, built_in), call(Goal).

answers(Template, Goal, Sorted) :-
    findall(Template, forward_solve(Goal), Answers),
    msort(Answers, Sorted).

refusal(Goal, Needed) :- catch(forward_solve(Goal), error(forward_error(Needed), _), true).

plus(0, N, N).
plus(s(M), N, s(Sum)) :- plus(M, N, Sum).

larger(X, Y, Z) :- ( X > Y -> Z = X ; Z = Y ).
small(X) :- X < 3.
listed(X) :- node(X), memberchk(X, [2, 5, 9]).
first_listed(X) :- memberchk(X, [2, 5, 9]).
large_node(X) :- node(X), \+ small(X).
first_node(X) :- ( node(Y) -> X = Y ; X = none ).
committed(X) :- node(X), !.
liar :- \+ liar.

odd_value(f("text", 1.5, -100000000000000000000000, 18446744073709551615, [a|'B'], [])).

:- forward given/1.
given(1).
given(Y) :- given(X), X < 3, member(Step, [1]), Y is X + Step.

:- table tabled_path/2.
tabled_path(X, Y) :- path(X, Y).

:- forward ratio/1.
:- dynamic divisor/1.
ratio(R) :- divisor(D), R is 6 // D.

:- begin_tests(forward).

test(a_table_over_a_forward_predicate_is_refreshed) :-
    \+ tabled_path(_, _),
    assertz(user:edge(1, 2)),
    tabled_path(1, 2).

test(a_fault_spares_other_predicates_and_can_be_mended, Ratios == [3]) :-
    assertz(user:divisor(2)),
    ratio(3),
    assertz(user:divisor(0)),
    catch(ratio(_), error(evaluation_error(Raised), _), true),
    nonvar(Raised),
    degree(1, _),
    retract(user:divisor(0)),
    findall(Ratio, ratio(Ratio), Ratios).

test(wholesale_changes, Counts == [5, 0]) :-
    findall(Count,
            ( member(Change, [forall(between(1, 3000, D), assertz(divisor(D))), retractall(divisor(_))]),
              once(user:Change),
              aggregate_all(count, ratio(_), Count)
            ),
            Counts).

test(random_changes_equal_recomputation) :-
    set_random(seed(1)),
    forall(between(1, 150, _),
           ( random_change,
             forall(member(Goal, [path(_, _), isolated(_), degree(_, _)]), agrees(call, Goal)),
             random_between(1, 6, N),
             random_member(Question, [path(N, _), path(_, N), isolated(N), degree(_, 1)]),
             agrees(forward_solve, Question),
             forall(forward_derivation(Question, Steps), replays(Steps))
           )).

test(givens_come_and_go, Lists == [[1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3], [], [7]]) :-
    findall(Sorted,
            ( member(Change, [true, assertz(given(0)), retract(given(1)), retractall(given(_)),
                              assertz((given(X) :- X = 7))]),
              once(user:Change),
              findall(N, given(N), All),
              msort(All, Sorted)
            ),
            Lists).

test(bound_arguments_make_clauses_safe) :-
    answers(X-Y, append(X, Y, [1, 2]), [[]-[1, 2], [1]-[2], [1, 2]-[]]),
    answers(Sum, plus(s(0), s(0), Sum), [s(s(0))]),
    answers(Z, larger(2, 7.5, Z), [7.5]),
    answers(N, large_node(N), [3, 4, 5, 6]).

test(conjunctive_goal, Pairs == [1-1, 2-4]) :-
    answers(X-Y, (node(X), Y is X * X, Y < 5, \+ node(_ + _)), Pairs).

test(any_ground_term) :-
    odd_value(Value),
    answers(V, odd_value(V), [Value]).

test(comparisons_agree_with_prolog) :-
    forall(member(Goal, [ (ordered(X), ordered(Y), X @< Y),
                          (ordered(X), ordered(Y), number(X), number(Y), X < Y),
                          (member(X, [1, 1.0, 2]), member(Z, [1, 1.0]), Y is max(X, Z) + min(X, Z))
                        ]),
           ( findall(X-Y, Goal, Pairs),
             sort(Pairs, Expected),
             answers(X-Y, Goal, Found),
             sort(Found, Expected)
           )).

test(deep_term) :-
    numlist(1, 200000, List),
    answers(Copy, Copy = List, [List]).

test(refusals, Needs == [pure_clause, pure_clause, pure_clause, safe_clause, stratified_program]) :-
    maplist(refusal, [committed(_), first_node(_), write(x), small(_), liar], Needs).

test(unknown_predicate, error(existence_error(procedure, _))) :-
    forward_solve(missing(_)).

test(division_by_zero, error(evaluation_error(_))) :-
    forward_solve((node(X), _ is 1 // (X - 1))).

test(memberchk_is_a_test, Found-Needed == [2, 5]-pure_clause) :-
    setof(X, forward_solve(listed(X)), Found),
    refusal(first_listed(_), Needed).

:- end_tests(forward).
