% Map colouring and a Latin square under dif/2, and a lazy stream under freeze/2.
% no-gprolog: attributed variables
:- use_module(library(yall)).
:- use_module(library(apply)).

main :-
    aggregate_all(count, latin(4, _), Squares),
    aggregate_all(count, ring(10, _), Rings),
    squares(1, Stream),
    take(300000, Stream, 0, Sum),
    writeln([Squares, Rings, Sum]).

latin(N, Rows) :-
    length(Rows, N),
    maplist({N}/[Row]>>length(Row, N), Rows),
    numlist(1, N, Values),
    maplist(all_different, Rows),
    maplist({Rows}/[I]>>( maplist(nth1(I), Rows, Column), all_different(Column) ), Values),
    append(Rows, Cells),
    maplist({Values}/[Cell]>>member(Cell, Values), Cells).

all_different([]).
all_different([X|Xs]) :- maplist(dif(X), Xs), all_different(Xs).

ring(N, [First|Rest]) :-
    length([First|Rest], N),
    foldl([X, Before, X]>>dif(X, Before), Rest, First, Last),
    dif(Last, First),
    maplist([C]>>member(C, [red, green, blue, black]), [First|Rest]).

squares(N, Stream) :- freeze(Stream, ( S is N * N, M is N + 1, Stream = [S|Rest], squares(M, Rest) )).

take(0, _, Sum, Sum) :- !.
take(N, [X|Xs], Sum0, Sum) :- Sum1 is Sum0 + X, M is N - 1, take(M, Xs, Sum1, Sum).
