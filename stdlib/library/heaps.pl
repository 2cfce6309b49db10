% Priority queues, as pairing heaps.
%
% A heap is heap(Tree, Size). A tree is nil or t(Key, Priority, Subtrees), least priority on top.

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, heap_size/2, add_to_heap/4, get_from_heap/4,
            min_of_heap/3, min_of_heap/5, delete_from_heap/4, merge_heaps/3, list_to_heap/2,
            heap_to_list/2
          ]).

%!  empty_heap(?Heap) is semidet.
%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%!  heap_size(+Heap, -Size) is det.
%!  is_heap(@Term) is semidet.
%   Make and examine heaps.

empty_heap(heap(nil, 0)).

singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

heap_size(heap(_, Size), Size).

is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    (   Tree == nil
    ->  Size =:= 0
    ;   is_ordered(Tree)
    ).

is_ordered(Tree) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    is_list(Subtrees),
    forall(member(Subtree, Subtrees),
           ( is_ordered(Subtree), arg(2, Subtree, Below), Priority @=< Below )).

%!  add_to_heap(+Heap0, +Priority, ?Key, -Heap) is det.
%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%   These take constant time. Priorities compare in the standard order.

add_to_heap(heap(Tree0, Size0), Priority, Key, heap(Tree, Size)) :-
    meld(Tree0, t(Key, Priority, []), Tree),
    Size is Size0 + 1.

merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

meld(Left, Right, Tree) :-
    (   Left == nil
    ->  Tree = Right
    ;   Right == nil
    ->  Tree = Left
    ;   Left = t(Key1, Priority1, Subtrees1),
        Right = t(Key2, Priority2, Subtrees2),
        (   Priority1 @< Priority2
        ->  Tree = t(Key1, Priority1, [Right|Subtrees1])
        ;   Tree = t(Key2, Priority2, [Left|Subtrees2])
        )
    ).

%!  get_from_heap(+Heap0, ?Priority, ?Key, -Heap) is semidet.
%   Removes the entry of least priority, in amortised logarithmic time.

get_from_heap(heap(t(Key, Priority, Subtrees), Size0), Priority, Key, heap(Tree, Size)) :-
    meld_pairs(Subtrees, Tree),
    Size is Size0 - 1.

meld_pairs([], nil).
meld_pairs([First|Others], Tree) :-
    (   Others = [Second|Rest]
    ->  meld(First, Second, Pair),
        meld_pairs(Rest, Melded),
        meld(Pair, Melded, Tree)
    ;   Tree = First
    ).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%!  min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2) is semidet.
%   The least entry, or the least two.

min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%!  delete_from_heap(+Heap0, ?Priority, +Key, -Heap) is semidet.
%   Removes the least entry that matches. It may take time N log N.

delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, Least, Top, Rest0),
    (   Least-Top = Priority-Key
    ->  Heap = Rest0
    ;   delete_from_heap(Rest0, Priority, Key, Rest),
        add_to_heap(Rest, Least, Top, Heap)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%!  heap_to_list(+Heap, -Pairs) is det.
%   Convert from and to Priority-Key pairs, which come out in order.

list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Key, Heap0, Heap) :-
    add_to_heap(Heap0, Priority, Key, Heap).

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Rest)
    ->  Pairs = [Priority-Key|More],
        heap_to_list(Rest, More)
    ;   Pairs = []
    ).
