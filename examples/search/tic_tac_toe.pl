% Tic-tac-toe against alpha-beta. You are x and move first; type the number of a square.
%
%   entail -g main -t halt tic_tac_toe.pl

:- use_module(library(search)).

% A position is Player-Board. A free square of the board holds its own number.
move(Player-Board, Square, Other-Next) :-
    \+ winner(Board, _),
    select(Square, Board, Player, Next),
    integer(Square),
    opponent(Player, Other).

opponent(x, o).
opponent(o, x).

winner([A,B,C, D,E,F, G,H,I], Player) :-
    member([Player, Player, Player],
           [[A,B,C], [D,E,F], [G,H,I], [A,D,G], [B,E,H], [C,F,I], [A,E,I], [C,E,G]]).

% The computer is MAX. An early win is worth more than a late one.
worth(_-Board, Value) :-
    include(integer, Board, Free),
    length(Free, Left),
    (   winner(Board, o) -> Value is Left + 1
    ;   winner(Board, x) -> Value is -Left - 1
    ;   Value = 0
    ).

main :- play(x-[1,2,3, 4,5,6, 7,8,9]).

play(Position) :-
    Position = Player-Board,
    (   \+ move(Position, _, _)
    ->  show(Board),
        (   winner(Board, Winner) -> format("~w wins~n", [Winner]) ; format("a draw~n") )
    ;   choose(Player, Position, Square)
    ->  once(move(Position, Square, Next)),
        play(Next)
    ;   format("goodbye~n")
    ).

choose(o, Position, Square) :-
    game_search(Position, move, worth, Square, []),
    format("o takes ~d~n", [Square]).
choose(x, x-Board, Square) :-
    show(Board),
    format("Which free square?~n"),
    read_line_to_string(user_input, Line),
    Line \== end_of_file,
    (   number_string(Typed, Line), move(x-Board, Typed, _)
    ->  Square = Typed
    ;   choose(x, x-Board, Square)
    ).

show(Board) :- format("~n ~w ~w ~w~n ~w ~w ~w~n ~w ~w ~w~n~n", Board).
