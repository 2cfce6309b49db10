% One static predicate of 10,000 rules: load it, then call it by key and by a later argument.
% no-gprolog: it consults a generated file

main :-
    tell('rules.pl'),
    forall(between(1, 10000, N), format("step(k~d, ~d, X, Y) :- X >= 0, Y is (X * ~d + 1) mod 10007.~n", [N, N, N])),
    told,
    consult('rules.pl'),
    walk(1000000, 1, End),
    aggregate_all(count, ( between(1, 10000, N), atom_concat(k, N, Key), step(Key, _, 1, _) ), Count),
    writeln(End-Count).

walk(0, X, X) :- !.
walk(N, X, End) :- Rule is N mod 10000 + 1, step(_, Rule, X, Y), M is N - 1, walk(M, Y, End).
