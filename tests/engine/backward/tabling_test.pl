:- use_module(library(plunit)).

:- dynamic edge/3.
:- table left/2, right/2, double/2, even/2, odd/2, cost(_, _, min), unreachable/1.

left(X, Y) :- left(X, Z), edge(Z, Y, _).
left(X, Y) :- edge(X, Y, _).

right(X, Y) :- edge(X, Y, _).
right(X, Y) :- edge(X, Z, _), right(Z, Y).

double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y, _).

odd(X, Y) :- edge(X, Y, _).
odd(X, Y) :- edge(X, Z, _), even(Z, Y).
even(X, Y) :- odd(X, Z), edge(Z, Y, _).

cost(X, Y, C) :- edge(X, Y, C).
cost(X, Y, C) :- edge(X, Z, A), cost(Z, Y, B), C is A + B.

unreachable(Y) :- between(1, 7, Y), \+ right(1, Y).

% The slow twin: the cheapest walk of each pair, by joining until nothing changes.
cheapest(Walks) :-
    findall(X-Y-C, edge(X, Y, C), Edges),
    cheapest(Edges, [], Walks).

cheapest(Edges, Walks0, Walks) :-
    findall(X-Y-C, ( member(X-Z-A, Edges), member(Z-Y-B, Walks0), C is A + B ), Longer),
    append(Edges, Longer, All),
    findall(Pair-C, aggregate(min(D), member(Pair-D, All), C), Walks1),
    ( Walks1 == Walks0 -> Walks = Walks0 ; cheapest(Edges, Walks1, Walks) ).

sorted(Template, Goal, Sorted) :- findall(Template, Goal, List), msort(List, Sorted).

tables_are_right :-
    cheapest(Walks),
    random_member(X, [_, 1, 2, 3]),
    sorted(X-Y, member(X-Y-_, Walks), Pairs),
    forall(member(Closure, [left, right, double]), sorted(X-Y, call(Closure, X, Y), Pairs)),
    sorted(X-Y, ( odd(X, Y) ; even(X, Y), \+ odd(X, Y) ), Pairs),
    sorted(X-Y-C, member(X-Y-C, Walks), Costs),
    sorted(X-Y-C, cost(X, Y, C), Costs),
    sorted(Y, ( between(1, 7, Y), \+ memberchk(1-Y-_, Walks) ), Others),
    sorted(Y, unreachable(Y), Others).

change_an_edge :-
    maplist(random_between(1, 7), [X, Y, C]),
    ( retract(edge(X, _, _)), maybe(0.5) -> true ; assertz(edge(X, Y, C)), assertz(edge(Y, C, X)) ).

:- table win/1, fragile/1, longest(_, lattice(longer/3)), total(sum), fib/2, pair/2.

win(X) :- member(X-Y, [a-b, b-a]), \+ win(Y).

fragile(X) :- fragile(Y), Y < 3, X is Y + 1, ( X == 3, nb_getval(broken, true) -> throw(broken) ; true ).
fragile(0).

longest(k, [a]).
longest(k, [a, b, c]).
longest(k, [a, b]).
longer(A, B, C) :- length(A, M), length(B, N), ( M >= N -> C = A ; C = B ).

total(N) :- between(1, 4, N).

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

pair(X, f(X)).
pair(_, f(_)).
pair(Y, f(Y)).

:- table guarded/1, constrained(first).

guarded(0).
guarded(X) :- catch(( guarded(Y), X is 6 // (2 - Y) - 1 ), error(_, _), X = undefined).

constrained(X) :- dif(X, a).

:- begin_tests(tabling).

test(follows_a_changing_graph) :-
    set_random(seed(1)),
    forall(between(1, 40, _), ( change_an_edge, tables_are_right )).
test(negation_through_a_cycle, error(tabling_error(negation_cycle([win/1])))) :- win(a).
test(an_exception_leaves_no_partial_table, Xs == [0, 1, 2, 3]) :-
    nb_setval(broken, true),
    catch(fragile(_), broken, nb_setval(broken, false)),
    sorted(X, fragile(X), Xs).
test(a_catch_around_a_recursive_call, Xs == [0, 2, undefined]) :-
    sorted(X, guarded(X), Xs).
test(a_moded_answer_with_attributes, error(type_error(free_of_attvar, _))) :- constrained(_).
test(lattice, all(L == [[a, b, c]])) :- longest(k, L).
test(sum, all(N == [10])) :- total(N).
test(deep_recursion, Digits == 418) :- fib(2000, F), atom_length(F, Digits).
test(variants_are_one_answer, Count == 2) :- aggregate_all(count, pair(_, _), Count).
test(a_call_outlives_its_table, Xs == [0, 1, 2, 3]) :-
    nb_setval(broken, false),
    sorted(X, ( fragile(X), abolish_all_tables, fib(500, _) ), Xs).

:- end_tests(tabling).
