% The 8-puzzle by A*. A board is its nine tiles, row by row, with 0 for the blank.
%
%   entail -g main -t halt eight_puzzle.pl
%   entail -g "solve([trace(true), draw('puzzle.html')])" -t halt eight_puzzle.pl

:- use_module(library(search)).

start([2,8,3, 1,6,4, 7,0,5]).
solved([1,2,3, 8,0,4, 7,6,5]).

% The blank moves one Way, at a cost of 1.
slide(Board, Way, Next, 1) :-
    once(nth0(Blank, Board, 0)),
    way(Way, Blank, To),
    nth0(To, Board, Tile),
    maplist(exchange(Tile), Board, Next).

way(left, I, J) :- I mod 3 > 0, J is I - 1.
way(up, I, J) :- I > 2, J is I - 3.
way(right, I, J) :- I mod 3 < 2, J is I + 1.
way(down, I, J) :- I < 6, J is I + 3.

exchange(Tile, X, Y) :- ( X == 0 -> Y = Tile ; X == Tile -> Y = 0 ; Y = X ).

% Each tile out of place needs a move, so this never overestimates and A* finds a shortest solution.
misplaced(Board, Count) :-
    solved(Goal),
    aggregate_all(count, ( nth0(I, Board, Tile), Tile > 0, \+ nth0(I, Goal, Tile) ), Count).

% How a board appears in a picture.
square(Board, Text) :-
    select(0, Board, '_', Tiles), !,
    format(string(Text), "~w ~w ~w~n~w ~w ~w~n~w ~w ~w", Tiles).

solve(Options) :-
    start(Board),
    search(Board, solved, slide, Moves, [heuristic(misplaced), show(square), stats(Stats)|Options]),
    memberchk(expanded(Expanded), Stats),
    format("~w, after expanding ~d boards~n", [Moves, Expanded]).

main :-
    solve([strategy(a_star)]),
    solve([strategy(breadth_first)]).
