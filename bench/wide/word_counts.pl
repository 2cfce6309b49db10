% Read a text by lines, split it into words, count them and print a report.
% no-gprolog: strings
:- use_module(library(yall)).
:- use_module(library(apply)).

main :-
    setup_call_cleanup(open('text.txt', write, Out), lines(40000, 3, Out), close(Out)),
    setup_call_cleanup(open('text.txt', read, In), words(In, Words), close(In)),
    msort(Words, Sorted),
    clumped(Sorted, Counts),
    transpose_pairs(Counts, ByCount),
    reverse(ByCount, [A, B, C|_]),
    length(Counts, Distinct),
    forall(member(N-Word, [A, B, C]), format("~a~t~12|~d~n", [Word, N])),
    writeln(Distinct).

lines(0, _, _) :- !.
lines(N, S0, Out) :-
    length(Seeds, 12),
    foldl([S, A, S]>>(S is A * 48271 mod 2147483647), Seeds, S0, S1),
    forall(member(Seed, Seeds), ( W is Seed mod (Seed mod 5003 + 1), format(Out, "Word~36r, ", [W]) )),
    nl(Out),
    M is N - 1,
    lines(M, S1, Out).

words(In, Words) :-
    read_line_to_string(In, Line),
    (   Line == end_of_file
    ->  Words = []
    ;   split_string(Line, " ", " ,", Parts),
        exclude(==(""), Parts, Kept),
        maplist([P, W]>>( string_lower(P, L), atom_string(W, L) ), Kept, Atoms),
        append(Atoms, Rest, Words),
        words(In, Rest)
    ).
