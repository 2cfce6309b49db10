% Applying a goal to the elements of lists.

:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7, include/3, exclude/3,
            partition/4, partition/5, convlist/3, foldl/4, foldl/5, foldl/6, foldl/7, scanl/4,
            scanl/5, scanl/6
          ]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?), maplist(6, ?, ?, ?, ?, ?, ?), include(1, +, -), exclude(1, +, -),
    partition(1, +, -, -), partition(2, +, -, -, -), convlist(2, +, -), foldl(3, ?, +, -),
    foldl(4, ?, ?, +, -), foldl(5, ?, ?, ?, +, -), foldl(6, ?, ?, ?, ?, +, -), scanl(3, ?, +, -),
    scanl(4, ?, ?, +, -), scanl(5, ?, ?, ?, +, -).

%!  maplist(:Goal, ?As) is nondet.
%!  maplist(:Goal, ?As, ?Bs) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs) is nondet.
%   Goal holds for the first elements of the lists, for the second elements, and so on.

maplist(Goal, As) :-
    map(As, Goal).

map([], _).
map([A|As], Goal) :-
    call(Goal, A),
    map(As, Goal).

maplist(Goal, As, Bs) :-
    map(As, Bs, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :-
    call(Goal, A, B),
    map(As, Bs, Goal).

maplist(Goal, As, Bs, Cs) :-
    map(As, Bs, Cs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :-
    call(Goal, A, B, C),
    map(As, Bs, Cs, Goal).

maplist(Goal, As, Bs, Cs, Ds) :-
    map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :-
    call(Goal, A, B, C, D),
    map(As, Bs, Cs, Ds, Goal).

maplist(Goal, As, Bs, Cs, Ds, Es) :-
    map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :-
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%!  foldl(:Goal, ?As, +State0, -State) is nondet.
%!  foldl(:Goal, ?As, ?Bs, +State0, -State) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Cs, +State0, -State) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +State0, -State) is nondet.
%   Threads a state through call(Goal, A, ..., Before, After), from left to right.

foldl(Goal, As, State0, State) :-
    fold(As, Goal, State0, State).

fold([], _, State, State).
fold([A|As], Goal, State0, State) :-
    call(Goal, A, State0, State1),
    fold(As, Goal, State1, State).

foldl(Goal, As, Bs, State0, State) :-
    fold(As, Bs, Goal, State0, State).

fold([], [], _, State, State).
fold([A|As], [B|Bs], Goal, State0, State) :-
    call(Goal, A, B, State0, State1),
    fold(As, Bs, Goal, State1, State).

foldl(Goal, As, Bs, Cs, State0, State) :-
    fold(As, Bs, Cs, Goal, State0, State).

fold([], [], [], _, State, State).
fold([A|As], [B|Bs], [C|Cs], Goal, State0, State) :-
    call(Goal, A, B, C, State0, State1),
    fold(As, Bs, Cs, Goal, State1, State).

foldl(Goal, As, Bs, Cs, Ds, State0, State) :-
    fold(As, Bs, Cs, Ds, Goal, State0, State).

fold([], [], [], [], _, State, State).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, State0, State) :-
    call(Goal, A, B, C, D, State0, State1),
    fold(As, Bs, Cs, Ds, Goal, State1, State).

%!  scanl(:Goal, ?As, +State0, -States) is nondet.
%!  scanl(:Goal, ?As, ?Bs, +State0, -States) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Cs, +State0, -States) is nondet.
%   As foldl, but gives every state, starting with State0.

scanl(Goal, As, State0, [State0|States]) :-
    scan(As, Goal, State0, States).

scan([], _, _, []).
scan([A|As], Goal, State0, [State|States]) :-
    call(Goal, A, State0, State),
    scan(As, Goal, State, States).

scanl(Goal, As, Bs, State0, [State0|States]) :-
    scan(As, Bs, Goal, State0, States).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, State0, [State|States]) :-
    call(Goal, A, B, State0, State),
    scan(As, Bs, Goal, State, States).

scanl(Goal, As, Bs, Cs, State0, [State0|States]) :-
    scan(As, Bs, Cs, Goal, State0, States).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, State0, [State|States]) :-
    call(Goal, A, B, C, State0, State),
    scan(As, Bs, Cs, Goal, State, States).

%!  include(:Test, +List, -Passed) is det.
%!  exclude(:Test, +List, -Failed) is det.
%!  partition(:Test, +List, -Passed, -Failed) is det.
%   The elements for which Test succeeds, and those for which it fails.

include(Test, List, Passed) :-
    include_(List, Test, Passed).

include_([], _, []).
include_([Item|Items], Test, Passed) :-
    (   call(Test, Item)
    ->  Passed = [Item|Rest]
    ;   Passed = Rest
    ),
    include_(Items, Test, Rest).

exclude(Test, List, Failed) :-
    exclude_(List, Test, Failed).

exclude_([], _, []).
exclude_([Item|Items], Test, Failed) :-
    (   call(Test, Item)
    ->  Failed = Rest
    ;   Failed = [Item|Rest]
    ),
    exclude_(Items, Test, Rest).

partition(Test, List, Passed, Failed) :-
    partition_(List, Test, Passed, Failed).

partition_([], _, [], []).
partition_([Item|Items], Test, Passed, Failed) :-
    (   call(Test, Item)
    ->  Passed = [Item|Rest],
        partition_(Items, Test, Rest, Failed)
    ;   Failed = [Item|Rest],
        partition_(Items, Test, Passed, Rest)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Sorts the elements by whether call(Compare, Item, Order) gives <, = or >.

partition(Compare, List, Less, Equal, Greater) :-
    partition_(List, Compare, Less, Equal, Greater).

partition_([], _, [], [], []).
partition_([Item|Items], Compare, Less, Equal, Greater) :-
    call(Compare, Item, Order),
    (   Order == (<)
    ->  Less = [Item|Rest],
        partition_(Items, Compare, Rest, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [Item|Rest],
        partition_(Items, Compare, Less, Rest, Greater)
    ;   Order == (>)
    ->  Greater = [Item|Rest],
        partition_(Items, Compare, Less, Equal, Rest)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%!  convlist(:Goal, +List, -Results) is det.
%   As maplist/3, but leaves out the elements for which Goal fails.

convlist(Goal, List, Results) :-
    convlist_(List, Goal, Results).

convlist_([], _, []).
convlist_([Item|Items], Goal, Results) :-
    (   call(Goal, Item, Result)
    ->  Results = [Result|Rest]
    ;   Results = Rest
    ),
    convlist_(Items, Goal, Rest).
