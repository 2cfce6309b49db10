% The balanced trees and heaps against sorted lists, on seeded random operations.

:- begin_tests(maps).

operations(Seed, Operations) :-
    set_random(seed(Seed)),
    findall(Kind-Key-Step,
            ( between(1, 120, Step), random_member(Kind, [put, put, delete]),
              random_between(1, 40, Key) ),
            Operations).

on_list(Kind-Key-Value, Pairs0, Pairs) :-
    delete(Pairs0, Key-_, Others),
    (   Kind == put
    ->  keysort([Key-Value|Others], Pairs)
    ;   Pairs = Others
    ).

on_assoc(Operation, Assoc0-Pairs0, Assoc-Pairs) :-
    on_list(Operation, Pairs0, Pairs),
    (   Operation = put-Key-Value
    ->  put_assoc(Key, Assoc0, Value, Assoc)
    ;   Operation = _-Key-_,
        del_assoc(Key, Assoc0, _, Assoc)
    ->  true
    ;   Assoc = Assoc0
    ),
    is_assoc(Assoc),
    assoc_to_list(Assoc, Pairs).

on_tree(Operation, Tree0-Pairs0, Tree-Pairs) :-
    on_list(Operation, Pairs0, Pairs),
    (   Operation = put-Key-Value
    ->  rb_insert(Tree0, Key, Value, Tree)
    ;   Operation = _-Key-_,
        rb_delete(Tree0, Key, Tree)
    ->  true
    ;   Tree = Tree0
    ),
    is_rbtree(Tree),
    rb_visit(Tree, Pairs).

test(assoc, forall(between(1, 3, Seed))) :-
    operations(Seed, Operations),
    empty_assoc(Empty),
    foldl(on_assoc, Operations, Empty-[], _).

test(red_black, forall(between(1, 3, Seed))) :-
    operations(Seed, Operations),
    rb_new(Empty),
    foldl(on_tree, Operations, Empty-[], _).

test(built_assoc_is_balanced, forall(between(0, 17, Size))) :-
    findall(Key-x, between(1, Size, Key), Pairs),
    list_to_assoc(Pairs, Assoc),
    is_assoc(Assoc).

test(heap, Got == Wanted) :-
    operations(4, Operations),
    findall(Key-Step, member(_-Key-Step, Operations), Pairs),
    list_to_heap(Pairs, Heap),
    heap_to_list(Heap, Ordered),
    pairs_keys(Ordered, Got),
    pairs_keys(Pairs, Keys),
    msort(Keys, Wanted).

test(predsort, Got == Wanted) :-
    operations(5, Operations),
    pairs_keys(Operations, Items),
    predsort(compare, Items, Got),
    sort(Items, Wanted).

test(nb_set, Got == Wanted) :-
    operations(6, Operations),
    pairs_keys(Operations, Items),
    empty_nb_set(Set),
    forall(member(Item, Items), add_nb_set(Item, Set)),
    nb_set_to_list(Set, Got),
    sort(Items, Wanted).

:- end_tests(maps).
