% Three missionaries and three cannibals cross a river in a boat for two. Cannibals must never
% outnumber missionaries on a bank. Breadth-first search finds the fewest crossings.
%
%   entail -g main -t halt missionaries.pl

:- use_module(library(search)).

% A state is bank(Missionaries, Cannibals, Boat): who is on the near bank, and where the boat is.
cross(bank(M0, C0, From), M-C, bank(M1, C1, To), 1) :-
    member(M-C, [1-0, 2-0, 0-1, 0-2, 1-1]),
    direction(From, To, Sign),
    M1 is M0 + Sign * M,
    C1 is C0 + Sign * C,
    safe(M1, C1),
    safe(3 - M1, 3 - C1).

direction(near, far, -1).
direction(far, near, 1).

safe(M, C) :- C >= 0, ( M =:= 0 -> true ; M >= C ).

main :-
    search(bank(3, 3, near), ==(bank(0, 0, far)), cross, Trips,
           [strategy(breadth_first), states([_|States])]),
    maplist(tell_trip, Trips, States).

tell_trip(M-C, bank(_, _, To)) :-
    format("~d missionaries and ~d cannibals row to the ~w bank~n", [M, C, To]).
