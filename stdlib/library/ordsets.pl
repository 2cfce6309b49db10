% Ordered sets: sorted lists without duplicates.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3,
            ord_insert/3, ord_del_element/3, ord_selectchk/3, ord_union/2, ord_union/3, ord_union/4,
            ord_intersection/2, ord_intersection/3, ord_intersection/4, ord_intersect/2,
            ord_intersect/3, ord_disjoint/2, ord_subtract/3, ord_symdiff/3, ord_subset/2,
            ord_seteq/2
          ]).

%!  is_ordset(@Term) is semidet.
%   Term is a list in strictly ascending standard order.

is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Sorts and removes duplicates.

list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%!  ord_seteq(+Set1, +Set2) is semidet.
%   The set is empty; the sets are equal.

ord_empty([]).

ord_seteq(Set1, Set2) :-
    Set1 == Set2.

%!  ord_memberchk(+Item, +Set) is semidet.
%   Item is identical to an element.

ord_memberchk(Item, [First|Rest]) :-
    compare(Order, Item, First),
    (   Order == (>)
    ->  ord_memberchk(Item, Rest)
    ;   Order == (=)
    ).

%!  ord_add_element(+Set0, +Item, -Set) is det.
%!  ord_insert(+Set0, +Item, -Set) is det.
%!  ord_del_element(+Set0, +Item, -Set) is det.
%   Set is Set0 with, or without, Item.

ord_add_element(Set0, Item, Set) :-
    union(Set0, Item, [], Set).

ord_insert(Set0, Item, Set) :-
    union(Set0, Item, [], Set).

ord_del_element(Set0, Item, Set) :-
    ord_subtract(Set0, [Item], Set).

%!  ord_selectchk(+Item, ?Set, ?Rest) is semidet.
%   Item is in Set, and Rest is the other elements. One of the sets must be known.

ord_selectchk(Item, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Item, Set),
        ord_del_element(Set, Item, Rest)
    ;   \+ ord_memberchk(Item, Rest),
        ord_add_element(Rest, Item, Set)
    ).

%!  ord_union(+Sets, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   The union. New is the elements of Set2 that Set1 lacks.

ord_union(Sets, Union) :-
    append(Sets, Items),
    sort(Items, Union).

ord_union([], Set, Set).
ord_union([A|As], Bs, Union) :-
    union(Bs, A, As, Union).

ord_union(Set1, Set2, Union, New) :-
    ord_subtract(Set2, Set1, New),
    ord_union(Set1, New, Union).

union([], A, As, [A|As]).
union([B|Bs], A, As, Union) :-
    compare(Order, A, B),
    (   Order == (<)
    ->  Union = [A|Rest],
        union(As, B, Bs, Rest)
    ;   Order == (>)
    ->  Union = [B|Rest],
        union(Bs, A, As, Rest)
    ;   Union = [A|Rest],
        ord_union(As, Bs, Rest)
    ).

%!  ord_intersection(+Sets, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common) is det.
%!  ord_intersect(+Set1, +Set2, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common, -Others) is det.
%   The intersection. Others is the elements of Set2 that Set1 lacks.

ord_intersection([], []).
ord_intersection([Set|Sets], Common) :-
    foldl(ord_intersection, Sets, Set, Common).

ord_intersection([], _, []).
ord_intersection([A|As], Bs, Common) :-
    intersection(Bs, A, As, Common).

ord_intersect(Set1, Set2, Common) :-
    ord_intersection(Set1, Set2, Common).

ord_intersection(Set1, Set2, Common, Others) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Common, Others).

intersection([], _, _, []).
intersection([B|Bs], A, As, Common) :-
    compare(Order, A, B),
    (   Order == (<)
    ->  intersection(As, B, Bs, Common)
    ;   Order == (>)
    ->  intersection(Bs, A, As, Common)
    ;   Common = [A|Rest],
        ord_intersection(As, Bs, Rest)
    ).

%!  ord_intersect(+Set1, +Set2) is semidet.
%!  ord_disjoint(+Set1, +Set2) is semidet.
%   The sets have an element in common; they have none.

ord_intersect(Set1, Set2) :-
    \+ ord_disjoint(Set1, Set2).

ord_disjoint(Set1, Set2) :-
    ord_intersection(Set1, Set2, []).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   The elements of the first set only; those of either set only.

ord_subtract([], _, []).
ord_subtract([A|As], Unwanted, Rest) :-
    subtract(Unwanted, A, As, Rest).

subtract([], A, As, [A|As]).
subtract([B|Bs], A, As, Rest) :-
    compare(Order, A, B),
    (   Order == (<)
    ->  Rest = [A|More],
        ord_subtract(As, [B|Bs], More)
    ;   Order == (>)
    ->  subtract(Bs, A, As, Rest)
    ;   ord_subtract(As, Bs, Rest)
    ).

ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).

%!  ord_subset(+Part, +Set) is semidet.
%   Every element of Part is in Set.

ord_subset(Part, Set) :-
    ord_subtract(Part, Set, []).
