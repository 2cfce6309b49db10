% 100,000 predicates, each calling the next: load them and run through them five times.
% no-gprolog: it consults a generated file

main :-
    tell('many.pl'),
    forall(between(1, 100000, N), ( M is N + 1, format("p~d(X, Z) :- Y is X + ~d, p~d(Y, Z).~n", [N, N, M]) )),
    format("p100001(X, X).~n"),
    told,
    consult('many.pl'),
    forall(between(1, 5, X), ( p1(X, Z), writeln(Z) )).
