% N queens on a chessboard, none attacking another, in two ways.
%
%   entail -g main -t halt queens.pl

:- use_module(library(search)).

% By backtracking. A state lists the columns of the queens placed so far, latest first.

queens_by_rows(N, Columns) :-
    search([], has_length(N), place(N), Columns, [strategy(backtrack), dead_end(attacked)]).

has_length(N, Queens) :- length(Queens, N), \+ attacked(Queens).

place(N, Queens, Column, [Column|Queens], 1) :- between(1, N, Column).

attacked([Column|Earlier]) :- nth1(Gap, Earlier, Other), \+ apart(Column, Other, Gap).

apart(A, B, Gap) :- A =\= B, abs(A - B) =\= Gap.

% As constraints. Taking the row with the fewest free squares first makes large boards easy.

queens(N, Columns) :-
    length(Columns, N),
    numlist(1, N, Range),
    maplist(within(Range), Columns, Domains),
    phrase(all_apart(Columns), Constraints),
    constraint_search(Domains, Constraints, []).

within(Range, Column, Column-Range).

all_apart([]) --> [].
all_apart([Column|Later]) --> apart_from(Later, Column, 1), all_apart(Later).

apart_from([], _, _) --> [].
apart_from([Other|Later], Column, Gap) -->
    [apart(Column, Other, Gap)],
    { Next is Gap + 1 },
    apart_from(Later, Column, Next).

main :-
    forall(queens_by_rows(6, Columns), writeln(Columns)),
    once(queens(100, Large)),
    writeln(Large).
