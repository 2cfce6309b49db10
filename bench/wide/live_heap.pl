% A red-black tree of half a million keys that stays live while it is updated.
% no-gprolog: library(rbtrees)
:- use_module(library(rbtrees)).

main :-
    rb_empty(Empty),
    fill(1000000, 7, Empty, Tree),
    rb_size(Tree, Size),
    rb_max(Tree, Key, Value),
    writeln([Size, Key, Value]).

fill(0, _, Tree, Tree) :- !.
fill(N, S0, Tree0, Tree) :-
    S is S0 * 48271 mod 2147483647,
    Key is S mod 600000,
    rb_insert(Tree0, Key, item(N, [S]), Tree1),
    M is N - 1,
    fill(M, S, Tree1, Tree).
