% Route finding: five strategies on one small map.
%
%   entail -g main -t halt routes.pl

:- use_module(library(search)).

% town(Name, X, Y), and road(Town, Town, Length).
town(ash, 0, 0).   town(birch, 4, 3).  town(cedar, 3, -4).  town(elm, 9, 1).
town(fir, 7, -3).  town(oak, 10, -2).  town(pine, 12, 0).

road(ash, birch, 5).  road(ash, cedar, 5).  road(birch, elm, 9).  road(elm, pine, 6).
road(cedar, fir, 5).  road(fir, oak, 4).    road(oak, pine, 3).   road(fir, elm, 5).

drive(From, To, To, Length) :- ( road(From, To, Length) ; road(To, From, Length) ).

% The same move seen from its end: the action is still the town that it leads to.
drive_back(To, To, From, Length) :- drive(To, _, From, Length).

% No road is shorter than a straight line.
as_the_crow_flies(Goal, Town, Distance) :-
    town(Goal, X1, Y1),
    town(Town, X2, Y2),
    Distance is sqrt((X1 - X2) ** 2 + (Y1 - Y2) ** 2).

main :-
    forall(member(Strategy, [a_star, uniform_cost, bidirectional(pine, drive_back),
                             breadth_first, best_first]),
           ( search(ash, ==(pine), drive, Route,
                    [strategy(Strategy), heuristic(as_the_crow_flies(pine)), cost(Length)]),
             functor(Strategy, Name, _),
             format("~w: ~w, length ~w~n", [Name, Route, Length]) )).
