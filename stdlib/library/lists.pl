% Lists.

:- module(lists,
          [ member/2, memberchk/2, append/2, append/3, prefix/2, select/3, selectchk/3, select/4,
            selectchk/4, nextto/3, delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2, same_length/2,
            proper_length/2, reverse/2, permutation/2, flatten/2, clumped/2, subseq/3,
            max_member/2, min_member/2, max_member/3, min_member/3, sum_list/2, sumlist/2,
            max_list/2, min_list/2, numlist/3, is_set/1, list_to_set/2, intersection/3, union/3,
            subset/2, subtract/3, '$memberchk'/2
          ]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%!  member(?Item, ?List) is nondet.
%   Item is an element of List. The last element leaves no choice point.

member(Item, [First|Rest]) :-
    member_(Rest, Item, First).

member_(_, Item, Item).
member_([Next|Rest], Item, _) :-
    member_(Rest, Item, Next).

% The cases that memberchk/2 leaves to Prolog.
'$memberchk'(List, Item) :-
    member(Item, List),
    !.

%!  append(?Front, ?Back, ?Whole) is nondet.
%   Whole is Front followed by Back.

append([], List, List).
append([Item|Front], Back, [Item|Whole]) :-
    append(Front, Back, Whole).

%!  append(+Lists, ?Whole) is nondet.
%   Whole is the lists of Lists, one after another.

append(Lists, Whole) :-
    (   is_list(Lists)
    ->  append_all(Lists, Whole)
    ;   must_be(list, Lists)
    ).

append_all([], []).
append_all([List|Lists], Whole) :-
    append(List, Rest, Whole),
    append_all(Lists, Rest).

%!  prefix(?Front, ?Whole) is nondet.
%   Whole starts with Front.

prefix(Front, Whole) :-
    append(Front, _, Whole).

%!  select(?Item, ?List, ?Rest) is nondet.
%   Rest is List without one occurrence of Item.

select(Item, [First|Tail], Rest) :-
    select_(Tail, First, Item, Rest).

select_(Tail, Item, Item, Tail).
select_([Next|Tail], Kept, Item, [Kept|Rest]) :-
    select_(Tail, Next, Item, Rest).

%!  selectchk(?Item, ?List, ?Rest) is semidet.
%   As select/3, for the first occurrence only.

selectchk(Item, List, Rest) :-
    select(Item, List, Rest0),
    !,
    Rest = Rest0.

%!  select(?Old, ?Olds, ?New, ?News) is nondet.
%!  selectchk(?Old, ?Olds, ?New, ?News) is semidet.
%   News is Olds with New in the place of one Old; for selectchk, of the first.

select(Old, Olds, New, News) :-
    replace(Olds, Old, New, News).

replace([Old|Rest], Old, New, [New|Rest]).
replace([Kept|Olds], Old, New, [Kept|News]) :-
    replace(Olds, Old, New, News).

selectchk(Old, Olds, New, News) :-
    replace(Olds, Old, New, News),
    !.

%!  nextto(?Left, ?Right, ?List) is nondet.
%   Right directly follows Left in List.

nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|List]) :-
    nextto(Left, Right, List).

%!  delete(+List, @Pattern, -Rest) is det.
%   Rest is the elements of List that do not unify with Pattern.

delete([], _, []).
delete([Item|Items], Pattern, Rest) :-
    (   Item \= Pattern
    ->  Rest = [Item|Rest1],
        delete(Items, Pattern, Rest1)
    ;   delete(Items, Pattern, Rest)
    ).

%!  nth0(?Index, ?List, ?Item) is nondet.
%!  nth1(?Index, ?List, ?Item) is nondet.
%   Item is at Index in List, counting from 0 or from 1.

nth0(Index, List, Item) :-
    (   integer(Index),
        Index >= 0
    ->  item_at(Index, List, Item)
    ;   find_index(Index, 0, List, Item)
    ).

nth1(Index, List, Item) :-
    (   integer(Index),
        Index > 0
    ->  Skipped is Index - 1,
        item_at(Skipped, List, Item)
    ;   find_index(Index, 1, List, Item)
    ).

item_at(Skipped, [First|Rest], Item) :-
    (   Skipped =:= 0
    ->  Item = First
    ;   Left is Skipped - 1,
        item_at(Left, Rest, Item)
    ).

find_index(Index, Base, List, Item) :-
    (   var(Index)
    ->  List = [First|Rest],
        find_index(Rest, First, Item, Base, Index)
    ;   must_be(integer, Index),
        fail
    ).

find_index(_, Item, Item, Index, Index).
find_index([Next|Rest], _, Item, Here, Index) :-
    After is Here + 1,
    find_index(Rest, Next, Item, After, Index).

%!  nth0(?Index, ?List, ?Item, ?Rest) is nondet.
%!  nth1(?Index, ?List, ?Item, ?Rest) is nondet.
%   Item is at Index in List, and Rest is the other elements. It removes or inserts.

nth0(Index, List, Item, Rest) :-
    nth(Index, 0, List, Item, Rest).

nth1(Index, List, Item, Rest) :-
    nth(Index, 1, List, Item, Rest).

nth(Index, Base, List, Item, Rest) :-
    (   var(Index)
    ->  take_any(List, Item, Rest, Base, Index)
    ;   must_be(nonneg, Index),
        Skipped is Index - Base,
        Skipped >= 0,
        take_at(Skipped, List, Item, Rest)
    ).

take_at(Skipped, [First|Tail], Item, Rest) :-
    (   Skipped =:= 0
    ->  Item = First,
        Rest = Tail
    ;   Rest = [First|Rest1],
        Left is Skipped - 1,
        take_at(Left, Tail, Item, Rest1)
    ).

take_any([Item|Rest], Item, Rest, Index, Index).
take_any([Kept|Tail], Item, [Kept|Rest], Here, Index) :-
    After is Here + 1,
    take_any(Tail, Item, Rest, After, Index).

%!  last(?List, ?Last) is nondet.
%   Last is the last element of List.

last([First|Rest], Last) :-
    last_(Rest, First, Last).

last_([], Last, Last).
last_([Next|Rest], _, Last) :-
    last_(Rest, Next, Last).

%!  same_length(?List1, ?List2) is nondet.
%   The lists are equally long.

same_length([], []).
same_length([_|Rest1], [_|Rest2]) :-
    same_length(Rest1, Rest2).

%!  proper_length(@List, -Length) is semidet.
%   List is a proper list of this length.

proper_length(List, Length) :-
    '$skip_list'(Count, List, Tail),
    Tail == [],
    Length = Count.

%!  reverse(?List, ?Reversed) is nondet.
%   Reversed has the elements of List in the opposite order.

reverse(List, Reversed) :-
    (   is_list(List)
    ->  true
    ;   same_length(Reversed, List)
    ),
    reverse_(List, [], Reversed).

reverse_([], Reversed, Reversed).
reverse_([Item|Items], Done, Reversed) :-
    reverse_(Items, [Item|Done], Reversed).

%!  permutation(?List, ?Permuted) is nondet.
%   Permuted has the elements of List in some order.

permutation(List, Permuted) :-
    (   is_list(List)
    ->  must_be_partial(Permuted),
        same_length(List, Permuted)
    ;   must_be_partial(List),
        must_be_partial(Permuted),
        same_length(Permuted, List)
    ),
    permute(List, Permuted).

must_be_partial(List) :-
    '$skip_list'(_, List, Tail),
    (   ( var(Tail) ; Tail == [] )
    ->  true
    ;   type_error(list, List)
    ).

permute([], []).
permute([First|Tail], [Item|Permuted]) :-
    select_(Tail, First, Item, Rest),
    permute(Rest, Permuted).

%!  flatten(+Nested, -Flat) is det.
%   Flat is the leaves of nested lists, in order.

flatten(Nested, Flat) :-
    flatten(Nested, Leaves, []),
    Flat = Leaves.

flatten(Term, Leaves, Rest) :-
    (   var(Term)
    ->  Leaves = [Term|Rest]
    ;   Term = [Head|Tail]
    ->  flatten(Head, Leaves, Middle),
        flatten(Tail, Middle, Rest)
    ;   Term == []
    ->  Leaves = Rest
    ;   Leaves = [Term|Rest]
    ).

%!  clumped(+Items, -Pairs) is det.
%   Pairs has Item-Count for each run of identical elements.

clumped([], []).
clumped([Item|Items], [Item-Count|Pairs]) :-
    count_run(Items, Item, 1, Count, Rest),
    clumped(Rest, Pairs).

count_run(Items, Item, Count0, Count, Rest) :-
    (   Items = [Next|Tail],
        Next == Item
    ->  Count1 is Count0 + 1,
        count_run(Tail, Item, Count1, Count, Rest)
    ;   Count = Count0,
        Rest = Items
    ).

%!  subseq(?List, ?Chosen, ?Rest) is nondet.
%   Chosen and Rest share out the elements of List, keeping their order.

subseq([], [], []).
subseq([Item|List], Chosen, [Item|Rest]) :-
    subseq(List, Chosen, Rest).
subseq([Item|List], [Item|Chosen], Rest) :-
    subseq(List, Chosen, Rest).

%!  max_member(-Max, +List) is semidet.
%!  min_member(-Min, +List) is semidet.
%   The greatest or least element in the standard order. They fail on [].

max_member(Max, [First|Rest]) :-
    greatest(Rest, First, Max).

greatest([], Max, Max).
greatest([Item|Items], Max0, Max) :-
    (   Item @> Max0
    ->  greatest(Items, Item, Max)
    ;   greatest(Items, Max0, Max)
    ).

min_member(Min, [First|Rest]) :-
    least(Rest, First, Min).

least([], Min, Min).
least([Item|Items], Min0, Min) :-
    (   Item @< Min0
    ->  least(Items, Item, Min)
    ;   least(Items, Min0, Min)
    ).

%!  max_member(:AtMost, -Max, +List) is semidet.
%!  min_member(:AtMost, -Min, +List) is semidet.
%   The same, in an order for which AtMost plays the part of @=<.

max_member(AtMost, Max, [First|Rest]) :-
    foldl(greater(AtMost), Rest, First, Max).

greater(AtMost, Item, Max0, Max) :-
    (   call(AtMost, Item, Max0)
    ->  Max = Max0
    ;   Max = Item
    ).

min_member(AtMost, Min, [First|Rest]) :-
    foldl(lesser(AtMost), Rest, First, Min).

lesser(AtMost, Item, Min0, Min) :-
    (   call(AtMost, Min0, Item)
    ->  Min = Min0
    ;   Min = Item
    ).

%!  sum_list(+Numbers, -Sum) is det.
%!  sumlist(+Numbers, -Sum) is det.
%   Adds the numbers.

sum_list(Numbers, Sum) :-
    sum_list(Numbers, 0, Sum).

sumlist(Numbers, Sum) :-
    sum_list(Numbers, 0, Sum).

sum_list([], Sum, Sum).
sum_list([Number|Numbers], Sum0, Sum) :-
    Sum1 is Sum0 + Number,
    sum_list(Numbers, Sum1, Sum).

%!  max_list(+Numbers, -Max) is semidet.
%!  min_list(+Numbers, -Min) is semidet.
%   The greatest or least number. They fail on [].

max_list([First|Rest], Max) :-
    max_list(Rest, First, Max).

max_list([], Max, Max).
max_list([Number|Numbers], Max0, Max) :-
    Max1 is max(Max0, Number),
    max_list(Numbers, Max1, Max).

min_list([First|Rest], Min) :-
    min_list(Rest, First, Min).

min_list([], Min, Min).
min_list([Number|Numbers], Min0, Min) :-
    Min1 is min(Min0, Number),
    min_list(Numbers, Min1, Min).

%!  numlist(+Low, +High, -List) is semidet.
%   List is the integers from Low to High. It fails if High is less than Low.

numlist(Low, High, List) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        count_up(Low, High, List)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

count_up(Low, High, [Low|Rest]) :-
    (   Low < High
    ->  Next is Low + 1,
        count_up(Next, High, Rest)
    ;   Rest = []
    ).

%!  is_set(@List) is semidet.
%   List is a proper list with no two identical elements.

is_set(List) :-
    proper_length(List, Length),
    sort(List, Sorted),
    length(Sorted, Length).

%!  list_to_set(+List, -Set) is det.
%   Set is List with only the first of identical elements. It takes time N log N.

list_to_set(List, Set) :-
    (   is_list(List)
    ->  number_items(List, 0, Numbered),
        sort(1, @<, Numbered, Firsts),
        sort(2, @<, Firsts, InOrder),
        drop_numbers(InOrder, Set)
    ;   must_be(list, List)
    ).

number_items([], _, []).
number_items([Item|Items], Place, [Item-Place|Pairs]) :-
    Next is Place + 1,
    number_items(Items, Next, Pairs).

drop_numbers([], []).
drop_numbers([Item-_|Pairs], [Item|Items]) :-
    drop_numbers(Pairs, Items).

%!  intersection(+Set1, +Set2, -Common) is det.
%!  union(+Set1, +Set2, -Union) is det.
%!  subtract(+Set, +Unwanted, -Rest) is det.
%!  subset(+Part, +Set) is semidet.
%   Operations on unordered lists, which compare with memberchk/2. See library(ordsets) for large
%   sets.

intersection([], _, []).
intersection([Item|Items], Set, Common) :-
    (   memberchk(Item, Set)
    ->  Common = [Item|Rest],
        intersection(Items, Set, Rest)
    ;   intersection(Items, Set, Common)
    ).

union([], Set, Set).
union([Item|Items], Set, Union) :-
    (   memberchk(Item, Set)
    ->  union(Items, Set, Union)
    ;   Union = [Item|Rest],
        union(Items, Set, Rest)
    ).

subtract([], _, []).
subtract([Item|Items], Unwanted, Rest) :-
    (   memberchk(Item, Unwanted)
    ->  subtract(Items, Unwanted, Rest)
    ;   Rest = [Item|Rest1],
        subtract(Items, Unwanted, Rest1)
    ).

subset([], _) :-
    !.
subset([Item|Items], Set) :-
    memberchk(Item, Set),
    subset(Items, Set).
