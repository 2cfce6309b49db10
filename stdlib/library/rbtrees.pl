% Red-black trees: maps from keys to values.
%
% A map is rb(Tree). A tree is nil or node(Colour, Left, Key, Value, Right). No red node has a red
% child, and every path down passes equally many black nodes. Insertion follows Okasaki.

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_min/3, rb_max/3, rb_next/4,
            rb_previous/4, rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5, rb_apply/4,
            rb_delete/3, rb_delete/4, rb_del_min/4, rb_del_max/4, rb_visit/2, rb_keys/2, rb_size/2,
            rb_map/2, rb_map/3, rb_partial_map/4, rb_fold/4, rb_clone/3, list_to_rbtree/2,
            ord_list_to_rbtree/2
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_partial_map(+, +, 2, -),
    rb_fold(3, +, +, -).

%!  rb_new(-Map) is det.
%!  rb_empty(?Map) is semidet.
%   Map has no keys.

rb_new(rb(nil)).

rb_empty(rb(nil)).

%!  is_rbtree(@Term) is semidet.
%   Term is a balanced map whose keys are in order.

is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Tree),
    black_height(Tree, _),
    rb_keys(Term, Keys),
    is_ordset(Keys).

black_height(Tree, Height) :-
    nonvar(Tree),
    (   Tree == nil
    ->  Height = 0
    ;   Tree = node(Colour, Left, _, _, Right),
        black_height(Left, Below),
        black_height(Right, Below),
        (   Colour == black
        ->  Height is Below + 1
        ;   \+ is_red(Left),
            \+ is_red(Right),
            Height = Below
        )
    ).

is_red(node(red, _, _, _, _)).

%!  rb_lookup(+Key, -Value, +Map) is semidet.
%!  rb_in(?Key, ?Value, +Map) is nondet.
%   Key has this value. rb_in/3 gives the keys in order.

rb_lookup(Key, Value, rb(Tree)) :-
    lookup(Tree, Key, Value).

lookup(node(_, Left, K, V, Right), Key, Value) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  lookup(Left, Key, Value)
    ;   Order == (>)
    ->  lookup(Right, Key, Value)
    ;   Value = V
    ).

rb_in(Key, Value, rb(Tree)) :-
    (   ground(Key)
    ->  lookup(Tree, Key, Value)
    ;   pair_in(Tree, Key, Value)
    ).

pair_in(node(_, Left, K, V, Right), Key, Value) :-
    (   pair_in(Left, Key, Value)
    ;   Key-Value = K-V
    ;   pair_in(Right, Key, Value)
    ).

%!  rb_min(+Map, -Key, -Value) is semidet.
%!  rb_max(+Map, -Key, -Value) is semidet.
%!  rb_next(+Map, +Key, -Next, -Value) is semidet.
%!  rb_previous(+Map, +Key, -Previous, -Value) is semidet.
%   The first or last entry, or the one after or before a key of the map.

rb_min(rb(Tree), Key, Value) :-
    outermost(Tree, left, Key-Value).

rb_max(rb(Tree), Key, Value) :-
    outermost(Tree, right, Key-Value).

rb_next(rb(Tree), Key, Next, Value) :-
    neighbour(Tree, Key, right, none, Next-Value).

rb_previous(rb(Tree), Key, Previous, Value) :-
    neighbour(Tree, Key, left, none, Previous-Value).

child(left, node(_, Left, _, _, _), Left).
child(right, node(_, _, _, _, Right), Right).

opposite(left, right).
opposite(right, left).

outermost(Tree, Side, Pair) :-
    child(Side, Tree, Child),
    (   Child == nil
    ->  Tree = node(_, _, Key, Value, _),
        Pair = Key-Value
    ;   outermost(Child, Side, Pair)
    ).

% Nearest is the closest ancestor that lies on Side of Key.
neighbour(Tree, Key, Side, Nearest, Pair) :-
    Tree = node(_, _, K, V, _),
    opposite(Side, Other),
    (   Key == K
    ->  child(Side, Tree, Child),
        (   Child == nil
        ->  Pair = Nearest
        ;   outermost(Child, Other, Pair)
        )
    ;   (   Key @< K
        ->  Way = left
        ;   Way = right
        ),
        child(Way, Tree, Child),
        (   Way == Other
        ->  neighbour(Child, Key, Side, K-V, Pair)
        ;   neighbour(Child, Key, Side, Nearest, Pair)
        )
    ).

%!  rb_insert(+Map0, +Key, ?Value, -Map) is det.
%!  rb_insert_new(+Map0, +Key, ?Value, -Map) is semidet.
%   Map is Map0 with Value for Key. The second fails if Key is there already.

rb_insert(rb(Tree0), Key, Value, Map) :-
    insert(Tree0, Key, Value, node(_, Left, K, V, Right)),
    Map = rb(node(black, Left, K, V, Right)).

rb_insert_new(Map0, Key, Value, Map) :-
    \+ rb_lookup(Key, _, Map0),
    rb_insert(Map0, Key, Value, Map).

insert(nil, Key, Value, node(red, nil, Key, Value, nil)).
insert(node(Colour, Left, K, V, Right), Key, Value, Tree) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, Left1),
        mend_left(Colour, Left1, K, V, Right, Tree)
    ;   Order == (>)
    ->  insert(Right, Key, Value, Right1),
        mend_right(Colour, Left, K, V, Right1, Tree)
    ;   Tree = node(Colour, Left, K, Value, Right)
    ).

mend_left(Colour, Left, K, V, Right, Tree) :-
    (   Colour == black,
        red_pair(Left, A, K1, V1, B, K2, V2, C)
    ->  Tree = node(red, node(black, A, K1, V1, B), K2, V2, node(black, C, K, V, Right))
    ;   Tree = node(Colour, Left, K, V, Right)
    ).

mend_right(Colour, Left, K, V, Right, Tree) :-
    (   Colour == black,
        red_pair(Right, A, K1, V1, B, K2, V2, C)
    ->  Tree = node(red, node(black, Left, K, V, A), K1, V1, node(black, B, K2, V2, C))
    ;   Tree = node(Colour, Left, K, V, Right)
    ).

% Takes apart a red node with a red child, from left to right.
red_pair(node(red, Left, K, V, Right), A, K1, V1, B, K2, V2, C) :-
    (   Left = node(red, A, K1, V1, B)
    ->  K2 = K, V2 = V, C = Right
    ;   Right = node(red, B, K2, V2, C),
        A = Left, K1 = K, V1 = V
    ).

%!  rb_update(+Map0, +Key, ?New, -Map) is semidet.
%!  rb_update(+Map0, +Key, ?Old, ?New, -Map) is semidet.
%!  rb_apply(+Map0, +Key, :Change, -Map) is semidet.
%!  rb_partial_map(+Map0, +Keys, :Change, -Map) is semidet.
%   Change the values of keys that are there, to New or by call(Change, Old, New).

rb_update(Map0, Key, New, Map) :-
    rb_update(Map0, Key, _, New, Map).

rb_update(Map0, Key, Old, New, Map) :-
    rb_lookup(Key, Old, Map0),
    rb_insert(Map0, Key, New, Map).

rb_apply(Map0, Key, Change, Map) :-
    rb_lookup(Key, Old, Map0),
    call(Change, Old, New),
    rb_insert(Map0, Key, New, Map).

rb_partial_map(Map0, Keys, Change, Map) :-
    foldl(apply_if_present(Change), Keys, Map0, Map).

apply_if_present(Change, Key, Map0, Map) :-
    (   rb_lookup(Key, _, Map0)
    ->  rb_apply(Map0, Key, Change, Map)
    ;   Map = Map0
    ).

%!  rb_delete(+Map0, +Key, -Map) is semidet.
%!  rb_delete(+Map0, +Key, ?Value, -Map) is semidet.
%!  rb_del_min(+Map0, -Key, -Value, -Map) is semidet.
%!  rb_del_max(+Map0, -Key, -Value, -Map) is semidet.
%   Removes Key, the least key or the greatest key.

rb_delete(Map0, Key, Map) :-
    rb_delete(Map0, Key, _, Map).

rb_delete(rb(Tree0), Key, Value, Map) :-
    remove(Tree0, Key, Value, Tree1, _),
    blacken(Tree1, Tree, _),
    Map = rb(Tree).

rb_del_min(Map0, Key, Value, Map) :-
    rb_min(Map0, Key, _),
    rb_delete(Map0, Key, Value, Map).

rb_del_max(Map0, Key, Value, Map) :-
    rb_max(Map0, Key, _),
    rb_delete(Map0, Key, Value, Map).

% Height is `short` if the tree has lost a black level, and otherwise `same`.
remove(node(Colour, Left, K, V, Right), Key, Value, Tree, Height) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, Left1, Below),
        after_left(Below, Colour, Left1, K, V, Right, Tree, Height)
    ;   Order == (>)
    ->  remove(Right, Key, Value, Right1, Below),
        after_right(Below, Colour, Left, K, V, Right1, Tree, Height)
    ;   Value = V,
        (   outermost(Right, left, NextK-NextV)
        ->  remove(Right, NextK, _, Right1, Below),
            after_right(Below, Colour, Left, NextK, NextV, Right1, Tree, Height)
        ;   replace(Colour, Left, Tree, Height)
        )
    ).

% A node of this colour has gone, and Rest takes its place.
replace(red, Rest, Rest, same).
replace(black, Rest, Tree, Height) :-
    blacken(Rest, Tree, Height).

blacken(Tree0, Tree, Height) :-
    (   Tree0 = node(red, Left, K, V, Right)
    ->  Tree = node(black, Left, K, V, Right),
        Height = same
    ;   Tree = Tree0,
        Height = short
    ).

% A black sibling of a short side turns red, which makes both sides equal.
after_left(same, Colour, Left, K, V, Right, node(Colour, Left, K, V, Right), same).
after_left(short, Colour, Left, K, V, node(Sibling, A, K1, V1, B), Tree, Height) :-
    (   Sibling == black
    ->  mend_right(black, Left, K, V, node(red, A, K1, V1, B), Lowered),
        replace(Colour, Lowered, Tree, Height)
    ;   after_left(short, red, Left, K, V, A, Left1, _),
        Tree = node(black, Left1, K1, V1, B),
        Height = same
    ).

after_right(same, Colour, Left, K, V, Right, node(Colour, Left, K, V, Right), same).
after_right(short, Colour, node(Sibling, A, K1, V1, B), K, V, Right, Tree, Height) :-
    (   Sibling == black
    ->  mend_left(black, node(red, A, K1, V1, B), K, V, Right, Lowered),
        replace(Colour, Lowered, Tree, Height)
    ;   after_right(short, red, B, K, V, Right, Right1, _),
        Tree = node(black, A, K1, V1, Right1),
        Height = same
    ).

%!  rb_visit(+Map, -Pairs) is det.
%!  rb_keys(+Map, -Keys) is det.
%!  rb_size(+Map, -Size) is det.
%   The contents in order, and their number.

rb_visit(rb(Tree), Pairs) :-
    pairs_in(Tree, Pairs, []).

pairs_in(nil, Pairs, Pairs).
pairs_in(node(_, Left, Key, Value, Right), Pairs, Rest) :-
    pairs_in(Left, Pairs, [Key-Value|Middle]),
    pairs_in(Right, Middle, Rest).

rb_keys(Map, Keys) :-
    rb_visit(Map, Pairs),
    pairs_keys(Pairs, Keys).

rb_size(Map, Size) :-
    rb_visit(Map, Pairs),
    length(Pairs, Size).

%!  rb_map(+Map, :Goal) is nondet.
%!  rb_map(+Map0, :Goal, -Map) is nondet.
%!  rb_fold(:Goal, +Map, +State0, -State) is nondet.
%!  rb_clone(+Map0, -Map, -Pairs) is det.
%   As maplist on the values, and foldl on the pairs. A clone has fresh variables for values.

rb_map(Map, Goal) :-
    rb_visit(Map, Pairs),
    pairs_values(Pairs, Values),
    maplist(Goal, Values).

rb_map(rb(Tree0), Goal, rb(Tree)) :-
    map_values(Tree0, Goal, Tree).

map_values(nil, _, nil).
map_values(node(Colour, Left0, Key, Old, Right0), Goal, node(Colour, Left, Key, New, Right)) :-
    map_values(Left0, Goal, Left),
    call(Goal, Old, New),
    map_values(Right0, Goal, Right).

rb_fold(Goal, Map, State0, State) :-
    rb_visit(Map, Pairs),
    foldl(Goal, Pairs, State0, State).

rb_clone(Map0, Map, Pairs) :-
    rb_map(Map0, unrelated, Map),
    rb_visit(Map, Pairs).

unrelated(_, _).

%!  list_to_rbtree(+Pairs, -Map) is det.
%!  ord_list_to_rbtree(+Pairs, -Map) is det.
%   Makes a map from Key-Value pairs.

list_to_rbtree(Pairs, Map) :-
    foldl(insert_pair, Pairs, rb(nil), Map).

ord_list_to_rbtree(Pairs, Map) :-
    list_to_rbtree(Pairs, Map).

insert_pair(Key-Value, Map0, Map) :-
    rb_insert(Map0, Key, Value, Map).
