% What magic sets save: the nodes that one node reaches, against all pairs.

:- include(graph).

path(X, Y) :- edge(X, Y).
path(X, Z) :- path(X, Y), edge(Y, Z).

main :-
    make_components(1000, 100),
    measure('path(5, _), first question', path(5, _)),
    measure('path(105, _)', path(105, _)),
    measure('path(_, 250)', path(_, 250)),
    measure('path(_, 350)', path(_, 350)),
    measure('path(_, _)', path(_, _)).

measure(Name, Goal) :-
    seconds(aggregate_all(count, forward_solve(Goal), Answers), Seconds),
    format("~w~t~28|~6f s, ~D answers~n", [Name, Seconds, Answers]).
