% Small updates to a million derived facts, as a share of deriving them afresh.

:- include(graph).

:- forward path/2, cut_off/1.

path(X, Y) :- edge(X, Y).
path(X, Z) :- path(X, Y), edge(Y, Z).

cut_off(X) :- edge(X, _), Start is X - X mod 100, X > Start, \+ path(Start, X).

main :-
    make_components(210, 100),
    seconds((path(_, _), \+ cut_off(_)), Afresh),
    aggregate_all(count, path(_, _), Facts),
    format("~D facts in ~3f s~n", [Facts, Afresh]),
    forall(update(Name, 0, _), measure(Name, Afresh)).

% Each changes the component that starts at node N, and then checks the effect.
update('add an edge to a new node', N, (assertz(edge(A, B)), path(N, B))) :-
    A is N + 99,
    B is -1 - N.
update('remove it', N, (retract(edge(A, B)), \+ path(N, B))) :-
    A is N + 99,
    B is -1 - N.
update('remove an edge that has a detour', N, (retract(edge(A, B)), path(A, B))) :-
    A is N + 95,
    B is N + 97.
update('cut off a node, through negation', N, (retract(edge(N, A)), cut_off(A))) :-
    A is N + 1.

measure(Name, Afresh) :-
    findall(Seconds,
            ( between(0, 199, Component),
              Start is Component * 100,
              update(Name, Start, Goal),
              seconds(Goal, Seconds)
            ),
            Times),
    length(Times, 200),
    sum_list(Times, Total),
    max_list(Times, Worst),
    Mean is Total / 200,
    Microseconds is Mean * 1.0e6,
    MeanShare is 100 * Mean / Afresh,
    WorstShare is 100 * Worst / Afresh,
    format("~w~t~36|~0f us, ~3f% (at worst ~3f%)~n", [Name, Microseconds, MeanShare, WorstShare]).
