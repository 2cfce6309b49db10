% Sorting in an order of one's own.

:- module(sort, [predsort/3]).

:- meta_predicate predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is semidet.
%   Merge sort by call(Compare, Order, A, B). Of elements that compare `=`, only the first stays.

predsort(Compare, List, Sorted) :-
    length(List, Length),
    (   Length =:= 0
    ->  Sorted = []
    ;   sort_prefix(Length, Compare, List, _, Result),
        !,
        Sorted = Result
    ).

sort_prefix(Length, Compare, List, Rest, Sorted) :-
    (   Length =:= 1
    ->  List = [Item|Rest],
        Sorted = [Item]
    ;   Half is Length >> 1,
        Other is Length - Half,
        sort_prefix(Half, Compare, List, Middle, [A|As]),
        sort_prefix(Other, Compare, Middle, Rest, Right),
        merge_right(Right, A, As, Compare, Sorted)
    ).

merge_right([], A, As, _, [A|As]).
merge_right([B|Bs], A, As, Compare, Merged) :-
    call(Compare, Order, A, B),
    !,
    merge_by(Order, A, As, B, Bs, Compare, Merged).

merge_left([], B, Bs, _, [B|Bs]).
merge_left([A|As], B, Bs, Compare, Merged) :-
    call(Compare, Order, A, B),
    !,
    merge_by(Order, A, As, B, Bs, Compare, Merged).

merge_by(<, A, As, B, Bs, Compare, [A|Merged]) :-
    merge_left(As, B, Bs, Compare, Merged).
merge_by(=, A, As, _, Bs, Compare, Merged) :-
    merge_right(Bs, A, As, Compare, Merged).
merge_by(>, A, As, B, Bs, Compare, [B|Merged]) :-
    merge_right(Bs, A, As, Compare, Merged).
