% Clauses of 1,000 goals, one with a new variable in each goal and one with few variables.
% no-gprolog: it consults a generated file

main :-
    tell('long.pl'),
    format("chain(X0, X1000) :- true"),
    forall(between(1, 1000, N), ( M is N - 1, format(",~n  next(X~d, X~d)", [M, N]) )),
    format(".~nchecks(X) :- true"),
    forall(between(1, 1000, N), format(",~n  differs(X, ~d)", [N])),
    format(".~n"),
    told,
    consult('long.pl'),
    aggregate_all(sum(Y), ( between(1, 3000, X), chain(X, Y) ), Sum),
    aggregate_all(count, ( between(1, 5000, X), checks(X) ), Count),
    writeln(Sum-Count).

next(X, Y) :- Y is (X * 3 + 1) mod 1009.
differs(X, Y) :- X =\= Y.
