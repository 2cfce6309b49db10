% The towers of Hanoi by problem reduction: to move a tower, move the smaller tower aside, move the
% bottom disc, and move the smaller tower back on top.
%
%   entail -g main -t halt hanoi.pl

:- use_module(library(search)).

primitive(disc(_, _, _)).

% The cost counts moves. The pegs are 1, 2 and 3.
reduce(tower(1, From, To), [disc(1, From, To)], 1).
reduce(tower(N, From, To), [tower(M, From, Via), disc(N, From, To), tower(M, Via, To)], 1) :-
    N > 1,
    M is N - 1,
    Via is 6 - From - To.

main :-
    and_or_search(tower(2, 1, 3), primitive, reduce, Solution, []),
    print_proof(Solution),
    % Each subproblem is solved once, however often it occurs, so a tall tower is no harder.
    and_or_search(tower(64, 1, 3), primitive, reduce, _, [cost(Moves)]),
    format("64 discs take ~D moves~n", [Moves]).
