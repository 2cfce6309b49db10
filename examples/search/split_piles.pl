% Two players take turns to split a pile of coins into two unequal piles. Who cannot split loses.
%
%   entail -g main -t halt split_piles.pl
%   entail -g "play(7, [draw('piles.html')])" -t halt split_piles.pl

:- use_module(library(search)).

% A position is Player-Piles, with the piles in order.
split(Player-Piles, Small+Large, Other-Next) :-
    sort(Piles, Sizes),
    member(Pile, Sizes),
    selectchk(Pile, Piles, Rest),
    Most is (Pile - 1) // 2,
    between(1, Most, Small),
    Large is Pile - Small,
    msort([Small, Large|Rest], Next),
    opponent(Player, Other).

opponent(max, min).
opponent(min, max).

% The worth to MAX of a position where the player to move is stuck.
outcome(max-_, -1).
outcome(min-_, 1).

% The same piles arise in many ways, so a transposition table saves most of the work.
play(Coins, Options) :-
    game_search(max-[Coins], split, outcome, Split, [value(Value), transpositions(true)|Options]),
    (   Value > 0
    ->  format("with ~d coins the first player wins by ~w~n", [Coins, Split])
    ;   format("with ~d coins the first player loses~n", [Coins])
    ).

main :- forall(member(Coins, [6, 7, 20]), play(Coins, [])).
