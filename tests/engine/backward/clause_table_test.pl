% Indexes, erasure and compaction against a plain list of the facts.

:- use_module(library(plunit)).

:- dynamic row/3.

value(Value) :-
    random_between(0, 9, N),
    random_member(Value, [N, N, N, a, b, _, f(N), f(N), f(_), g(N, a), [N], 1.5, "s"]).

pattern(row(A, B, C)) :-
    maplist([X]>>( maybe -> value(X) ; true ), [A, B, C]).

change(Rows0, Rows) :-
    maplist(value, [A, B, C]),
    Row = row(A, B, C),
    pattern(Pattern),
    random_member(Kind, [last, last, last, first, retract, retract]),
    (   Kind == last -> assertz(Row), append(Rows0, [Row], Rows)
    ;   Kind == first -> asserta(Row), Rows = [Row|Rows0]
    ;   \+ \+ retract(Pattern) -> once(( select(Gone, Rows0, Rows), \+ Gone \= Pattern ))
    ;   Rows = Rows0
    ).

% Every solution is followed by more changes, which the running call must not see.
round(State) :-
    arg(1, State, Rows),
    pattern(Pattern),
    findall(Pattern, member(Pattern, Rows), Expected),
    findall(Pattern, ( Pattern, ( maybe(0.2) -> change(State) ; true ) ), Found),
    Found =@= Expected,
    change(State).

change(State) :-
    arg(1, State, Rows0),
    change(Rows0, Rows),
    nb_setarg(1, State, Rows).

:- begin_tests(clause_table).

test(agrees_with_a_list, forall(between(1, 3, Seed))) :-
    set_random(seed(Seed)),
    retractall(row(_, _, _)),
    State = state([]),
    forall(between(1, 200, _), round(State)).

test(a_search_survives_compaction, Seen == Expected) :-
    retractall(row(_, _, _)),
    forall(between(1, 500, N), assertz(row(k, N, x))),
    numlist(1, 500, Expected),
    findall(N, ( row(k, N, _), retractall(row(_, _, _)), forall(between(1, 3, M), assertz(row(k, M, y))) ), Seen).

test(references_outlast_compaction, Head == row(kept, 0, 0)) :-
    assertz(row(kept, 0, 0), Reference),
    forall(between(1, 500, N), ( asserta(row(gone, N, 0), Other), erase(Other) )),
    clause(Head, true, Reference).

:- end_tests(clause_table).
