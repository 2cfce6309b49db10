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

% Terms that differ only deep inside, and seldom have a variable.
deep(state([a, "s", 1.5|Cells], board(f(), Last))) :-
    length(Cells, 5),
    maplist([Cell]>>( maybe(0.01) -> true ; random_member(Cell, [0, x, g(1)]) ), [Last|Cells]).

cut_short(state(List, Board), Cut) :-
    random_between(5, 8, Length),
    length(Front, Length),
    append(Front, _, List),
    append(Front, _, Open),
    random_member(Cut, [state(List, Board), state(List, _), state(Open, Board)]).

:- begin_tests(clause_table).

test(deep_arguments_agree_with_a_list, forall(between(1, 2, Seed))) :-
    set_random(seed(Seed)),
    retractall(entry(_, _, _)),
    findall(entry(Deep, N, k), ( between(1, 300, N), deep(Deep) ), Rows),
    maplist(assertz, Rows),
    forall(( between(1, 150, _), deep(Full), cut_short(Full, Deep), Pattern = entry(Deep, _, k) ),
           (   findall(Pattern, member(Pattern, Rows), Expected),
               findall(Pattern, Pattern, Found),
               Found =@= Expected
           )).

test(a_whole_argument_may_be_long_or_cyclic, Found == [7]) :-
    retractall(entry(_, _, _)),
    numlist(1, 600, Long),
    forall(between(1, 40, N), ( append([0, N|Long], [N], List), assertz(entry(List, N, k)) )),
    Cycle = [0, 7|Cycle],
    \+ entry(Cycle, _, _),
    append([0, 7|Long], [_], Pattern),
    findall(N, entry(Pattern, N, _), Found).

% Trying every clause for each state would take far longer.
test(visited_states_are_found_by_hashing) :-
    retractall(entry(_, _, _)),
    forall(( between(1, 60000, N), State = [0, 0, 0, N] ),
           ( \+ entry(State, _, _), assertz(entry(State, k, k)) )).

test(wrapped_facts_are_found_by_what_is_bound) :-
    retractall(entry(_, _, _)),
    forall(between(1, 50000, N),
           ( assertz(entry(likes(N, x), k, k)), assertz(entry(age(person(N), 3), k, k)) )),
    forall(between(1, 50000, N), entry(age(person(N), _), _, _)).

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

test(retract_sees_the_clauses_that_it_began_with, Seen == Expected) :-
    retractall(row(_, _, _)),
    forall(between(1, 500, N), assertz(row(k, f(N), x))),
    numlist(1, 500, Expected),
    findall(N, ( retract(row(k, f(N), _)), retractall(row(_, _, _)), assertz(row(k, f(0), y)) ), Seen),
    findall(Mark, row(_, _, Mark), [y]).

test(a_search_by_inner_arguments_survives_growth, forall(between(1, 40, Key))) :-
    abolish(wrapped/2),
    forall(( between(1, 3, N), between(1, 40, Other) ), assertz(wrapped(f(Other), N))),
    findall(N, ( wrapped(f(Key), N), forall(( N == 1, between(50, 500, New) ), assertz(wrapped(f(New), 0))) ), Seen),
    Seen == [1, 2, 3].

test(references_outlast_compaction, Head == row(kept, 0, 0)) :-
    assertz(row(kept, 0, 0), Reference),
    forall(between(1, 500, N), ( asserta(row(gone, N, 0), Other), erase(Other) )),
    clause(Head, true, Reference).

:- end_tests(clause_table).
