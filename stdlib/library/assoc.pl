% Association lists: maps from keys to values, as AVL trees.
%
% A tree is t, or t(Key, Value, Balance, Left, Right). Balance is <, = or >, and compares the depth
% of Left with that of Right.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, del_assoc/4,
            del_min_assoc/4, del_max_assoc/4, list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2,
            assoc_to_keys/2, assoc_to_values/2, gen_assoc/3, min_assoc/3, max_assoc/3, map_assoc/2,
            map_assoc/3
          ]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc has no keys.

empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a balanced tree whose keys are in order.

is_assoc(Term) :-
    checked_depth(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

checked_depth(Tree, Depth) :-
    nonvar(Tree),
    (   Tree == t
    ->  Depth = 0
    ;   Tree = t(_, _, Balance, Left, Right),
        checked_depth(Left, LeftDepth),
        checked_depth(Right, RightDepth),
        abs(LeftDepth - RightDepth) =< 1,
        compare(Order, LeftDepth, RightDepth),
        Balance == Order,
        Depth is max(LeftDepth, RightDepth) + 1
    ).

must_be_assoc(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ->  true
    ;   type_error(assoc, Term)
    ).

%!  get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New) is semidet.
%   Key has the value Old in Assoc0, and New in Assoc.

get_assoc(Key, Assoc0, Old, Assoc, New) :-
    get_assoc(Key, Assoc0, Old),
    insert(Assoc0, Key, New, Assoc, _).

%!  put_assoc(+Key, +Assoc0, ?Value, -Assoc) is det.
%   Assoc is Assoc0 with Value for Key.

put_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_assoc(Assoc0),
    insert(Assoc0, Key, Value, Tree, _),
    Assoc = Tree.

insert(t, Key, Value, t(Key, Value, =, t, t), grew).
insert(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, Left1, Below),
        (   Below == same
        ->  Tree = t(K, V, Balance, Left1, Right),
            Change = same
        ;   lean_left(Balance, K, V, Left1, Right, Tree),
            growth(Balance, Change)
        )
    ;   Order == (>)
    ->  insert(Right, Key, Value, Right1, Below),
        (   Below == same
        ->  Tree = t(K, V, Balance, Left, Right1),
            Change = same
        ;   lean_right(Balance, K, V, Left, Right1, Tree),
            growth(Balance, Change)
        )
    ;   Tree = t(K, Value, Balance, Left, Right),
        Change = same
    ).

% A side has grown. The node grows with it only if it was level.
growth(Balance, Change) :-
    (   Balance == (=)
    ->  Change = grew
    ;   Change = same
    ).

% Rebuilds a node whose left side has gained one level on its right.
lean_left(<, K, V, Left, Right, t(K, V, =, Left, Right)).
lean_left(=, K, V, Left, Right, t(K, V, >, Left, Right)).
lean_left(>, K, V, t(LK, LV, Balance, A, B), Right, Tree) :-
    rotate_right(Balance, LK, LV, A, B, K, V, Right, Tree).

lean_right(>, K, V, Left, Right, t(K, V, =, Left, Right)).
lean_right(=, K, V, Left, Right, t(K, V, <, Left, Right)).
lean_right(<, K, V, Left, t(RK, RV, Balance, B, C), Tree) :-
    rotate_left(Balance, K, V, Left, RK, RV, B, C, Tree).

rotate_right(>, K1, V1, A, B, K2, V2, C, t(K1, V1, =, A, t(K2, V2, =, B, C))).
rotate_right(=, K1, V1, A, B, K2, V2, C, t(K1, V1, <, A, t(K2, V2, >, B, C))).
rotate_right(<, K1, V1, A, Middle, K2, V2, C, Tree) :-
    raise_middle(Middle, K1, V1, A, K2, V2, C, Tree).

rotate_left(<, K1, V1, A, K2, V2, B, C, t(K2, V2, =, t(K1, V1, =, A, B), C)).
rotate_left(=, K1, V1, A, K2, V2, B, C, t(K2, V2, >, t(K1, V1, <, A, B), C)).
rotate_left(>, K1, V1, A, K2, V2, Middle, C, Tree) :-
    raise_middle(Middle, K1, V1, A, K2, V2, C, Tree).

raise_middle(t(K, V, Balance, B1, B2), K1, V1, A, K2, V2, C,
             t(K, V, =, t(K1, V1, LeftBalance, A, B1), t(K2, V2, RightBalance, B2, C))) :-
    split_balance(Balance, LeftBalance, RightBalance).

split_balance(<, >, =).
split_balance(=, =, =).
split_balance(>, =, <).

%!  del_assoc(+Key, +Assoc0, ?Value, -Assoc) is semidet.
%!  del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%!  del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%   Removes Key, the least key or the greatest key.

del_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_assoc(Assoc0),
    remove(Assoc0, Key, Value, Tree, _),
    Assoc = Tree.

del_min_assoc(Assoc0, Key, Value, Assoc) :-
    must_be_assoc(Assoc0),
    remove_min(Assoc0, Key, Value, Tree, _),
    Assoc = Tree.

del_max_assoc(Assoc0, Key, Value, Assoc) :-
    max_assoc(Assoc0, Key, _),
    del_assoc(Key, Assoc0, Value, Assoc).

remove(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, Left1, Below),
        after_left(Below, Balance, K, V, Left1, Right, Tree, Change)
    ;   Order == (>)
    ->  remove(Right, Key, Value, Right1, Below),
        after_right(Below, Balance, K, V, Left, Right1, Tree, Change)
    ;   Value = V,
        (   Right == t
        ->  Tree = Left,
            Change = shrank
        ;   remove_min(Right, NextK, NextV, Right1, Below),
            after_right(Below, Balance, NextK, NextV, Left, Right1, Tree, Change)
        )
    ).

remove_min(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    (   Left == t
    ->  Key = K,
        Value = V,
        Tree = Right,
        Change = shrank
    ;   remove_min(Left, Key, Value, Left1, Below),
        after_left(Below, Balance, K, V, Left1, Right, Tree, Change)
    ).

after_left(same, Balance, K, V, Left, Right, t(K, V, Balance, Left, Right), same).
after_left(shrank, Balance, K, V, Left, Right, Tree, Change) :-
    lean_right(Balance, K, V, Left, Right, Tree),
    shrinkage(Tree, Change).

after_right(same, Balance, K, V, Left, Right, t(K, V, Balance, Left, Right), same).
after_right(shrank, Balance, K, V, Left, Right, Tree, Change) :-
    lean_left(Balance, K, V, Left, Right, Tree),
    shrinkage(Tree, Change).

% A side has shrunk. The node shrinks with it only if it ends up level.
shrinkage(t(_, _, Balance, _, _), Change) :-
    (   Balance == (=)
    ->  Change = shrank
    ;   Change = same
    ).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   Makes an association list from pairs with distinct keys; for the second, in order.

list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   from_ordered(Sorted, Tree)
    ->  Assoc = Tree
    ;   domain_error(unique_key_pairs, Pairs)
    ).

ord_list_to_assoc(Pairs, Assoc) :-
    (   from_ordered(Pairs, Tree)
    ->  Assoc = Tree
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

from_ordered([], t).
from_ordered([Key-Value|Pairs], Tree) :-
    count_ascending(Pairs, Key, 1, Size),
    build(Size, [Key-Value|Pairs], [], _, Tree).

count_ascending([], _, Size, Size).
count_ascending([Key-_|Pairs], Previous, Size0, Size) :-
    Previous @< Key,
    Size1 is Size0 + 1,
    count_ascending(Pairs, Key, Size1, Size).

build(Size, Pairs, Rest, Depth, Tree) :-
    (   Size =:= 0
    ->  Rest = Pairs,
        Depth = 0,
        Tree = t
    ;   LeftSize is Size >> 1,
        RightSize is Size - 1 - LeftSize,
        build(LeftSize, Pairs, [Key-Value|Middle], LeftDepth, Left),
        build(RightSize, Middle, Rest, RightDepth, Right),
        Depth is LeftDepth + 1,
        compare(Balance, LeftDepth, RightDepth),
        Tree = t(Key, Value, Balance, Left, Right)
    ).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%!  assoc_to_keys(+Assoc, -Keys) is det.
%!  assoc_to_values(+Assoc, -Values) is det.
%   The contents, in the order of the keys.

assoc_to_list(Assoc, Pairs) :-
    must_be_assoc(Assoc),
    pairs_in(Assoc, Pairs, []).

pairs_in(t, Pairs, Pairs).
pairs_in(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    pairs_in(Left, Pairs, [Key-Value|Middle]),
    pairs_in(Right, Middle, Rest).

assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Gives each key and its value, in order.

gen_assoc(Key, Assoc, Value) :-
    (   ground(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   must_be_assoc(Assoc),
        pair_in(Assoc, Key, Value)
    ).

pair_in(t(K, V, _, Left, Right), Key, Value) :-
    (   pair_in(Left, Key, Value)
    ;   Key-Value = K-V
    ;   pair_in(Right, Key, Value)
    ).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   The least or greatest key, and its value.

min_assoc(t(K, V, _, Left, _), Key, Value) :-
    (   Left == t
    ->  Key-Value = K-V
    ;   min_assoc(Left, Key, Value)
    ).

max_assoc(t(K, V, _, _, Right), Key, Value) :-
    (   Right == t
    ->  Key-Value = K-V
    ;   max_assoc(Right, Key, Value)
    ).

%!  map_assoc(:Goal, +Assoc) is nondet.
%!  map_assoc(:Goal, +Assoc0, -Assoc) is nondet.
%   As maplist, on the values.

map_assoc(Goal, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Goal, Values).

map_assoc(Goal, Assoc0, Assoc) :-
    must_be_assoc(Assoc0),
    map_values(Assoc0, Goal, Assoc).

map_values(t, _, t).
map_values(t(Key, Value0, Balance, Left0, Right0), Goal, t(Key, Value, Balance, Left, Right)) :-
    map_values(Left0, Goal, Left),
    call(Goal, Value0, Value),
    map_values(Right0, Goal, Right).
