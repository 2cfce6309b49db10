% A sieve by nb_setarg/3, a table of edit distances by arg/3, global counters and a memo by assert.
% no-gprolog: global variables
:- use_module(library(yall)).
:- use_module(library(apply)).
:- dynamic memo/2.

main :-
    sieve(3000000, Primes),
    numlist(1, 900, Numbers),
    maplist([N, C]>>(C is N * N mod 7), Numbers, Xs),
    maplist([N, C]>>(C is N * N * N mod 7), Numbers, Ys),
    distance(Xs, Ys, Distance),
    nb_setval(longest, 0),
    forall(( between(1, 100000, N), collatz(N, Length), nb_getval(longest, Best), Length > Best ),
           nb_setval(longest, Length)),
    nb_getval(longest, Longest),
    writeln([Primes, Distance, Longest]).

sieve(Limit, Count) :-
    functor(Marks, marks, Limit),
    forall(( between(2, 1732, P), arg(P, Marks, Mark), var(Mark), Last is Limit // P, between(P, Last, K) ),
           ( I is K * P, nb_setarg(I, Marks, x) )),
    aggregate_all(count, ( between(2, Limit, I), arg(I, Marks, Mark), var(Mark) ), Count).

distance(Xs, Ys, Distance) :-
    length(Ys, N),
    numlist(0, N, First),
    foldl(row(Ys), Xs, First, Row),
    last(Row, Distance).

row(Ys, X, [Corner|Above], [Left|Row]) :- Left is Corner + 1, cells(Ys, X, Corner, Above, Left, Row).

cells([], _, _, _, _, []).
cells([Y|Ys], X, Corner, [Up|Above], Left, [Cell|Row]) :-
    ( X == Y -> Cell = Corner ; Cell is 1 + min(Corner, min(Up, Left)) ),
    cells(Ys, X, Up, Above, Cell, Row).

collatz(1, 1) :- !.
collatz(N, Length) :- memo(N, Length), !.
collatz(N, Length) :-
    ( N mod 2 =:= 0 -> M is N // 2 ; M is 3 * N + 1 ),
    collatz(M, Rest),
    Length is Rest + 1,
    assertz(memo(N, Length)).
