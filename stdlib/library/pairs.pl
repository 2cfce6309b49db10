% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2,
            transpose_pairs/2, map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%!  pairs_keys(?Pairs, ?Keys) is det.
%!  pairs_values(?Pairs, ?Values) is det.
%   Relate pairs to their keys and values. One of the lists must be known.

pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs)
    ->  true
    ;   nonvar(Keys)
    ->  pairs_from_keys(Keys, Pairs)
    ;   pairs_from_values(Values, Pairs)
    ),
    unzip(Pairs, Keys, Values).

unzip([], [], []).
unzip([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    unzip(Pairs, Keys, Values).

pairs_from_keys([], []).
pairs_from_keys([Key|Keys], [Key-_|Pairs]) :-
    pairs_from_keys(Keys, Pairs).

pairs_from_values([], []).
pairs_from_values([Value|Values], [_-Value|Pairs]) :-
    pairs_from_values(Values, Pairs).

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has Key-Values for each run of pairs with identical keys.

group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    same_key(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

same_key(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Tail],
        Next == Key
    ->  Values = [Value|More],
        same_key(Tail, Key, More, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Swaps keys and values, and sorts by the new keys.

transpose_pairs(Pairs, Transposed) :-
    flip(Pairs, Flipped),
    keysort(Flipped, Transposed).

flip([], []).
flip([Key-Value|Pairs], [Value-Key|Flipped]) :-
    flip(Pairs, Flipped).

%!  map_list_to_pairs(:KeyOf, +Values, -Pairs) is det.
%   Gives each value the key from call(KeyOf, Value, Key).

map_list_to_pairs(KeyOf, Values, Pairs) :-
    add_keys(Values, KeyOf, Pairs).

add_keys([], _, []).
add_keys([Value|Values], KeyOf, [Key-Value|Pairs]) :-
    call(KeyOf, Value, Key),
    add_keys(Values, KeyOf, Pairs).
