% Random numbers and choices. set_random(seed(N)) makes them repeatable.

:- module(random,
          [ random/1, random/3, random_between/3, maybe/0, maybe/1, maybe/2, random_member/2,
            random_select/3, random_permutation/2, random_subseq/3, random_numlist/4, randseq/3,
            randset/3
          ]).

%!  random(-Float) is det.
%!  random(+Low, +High, -Number) is semidet.
%!  random_between(+Low, +High, -Integer) is semidet.
%   A number between 0 and 1; from Low to below High; from Low to High.

random(Float) :-
    Float is random_float.

random(Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low),
        integer(High)
    ->  Low < High,
        Number is Low + random(High - Low)
    ;   Number is Low + (High - Low) * random_float
    ).

random_between(Low, High, Integer) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        Integer is Low + random(High - Low + 1)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

%!  maybe is semidet.
%!  maybe(+Probability) is semidet.
%!  maybe(+Times, +OutOf) is semidet.
%   Succeeds by chance: half the time, or as given.

maybe :-
    random(2) =:= 0.

maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.

maybe(Times, OutOf) :-
    must_be(between(0, OutOf), Times),
    random(OutOf) < Times.

%!  random_member(-Item, +List) is semidet.
%!  random_select(?Item, ?List, ?Rest) is semidet.
%   Picks an element. Given Rest, random_select/3 inserts Item anywhere.

random_member(Item, List) :-
    must_be(list, List),
    length(List, Length),
    random_between(1, Length, Index),
    nth1(Index, List, Item).

random_select(Item, List, Rest) :-
    (   proper_length(List, Length)
    ->  true
    ;   must_be(list, Rest),
        length([_|Rest], Length)
    ),
    random_between(1, Length, Index),
    nth1(Index, List, Item, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%   Shuffles whichever list is known.

random_permutation(List, Shuffled) :-
    (   is_list(List)
    ->  shuffle(List, Shuffled)
    ;   must_be(list, Shuffled),
        shuffle(Shuffled, List)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :-
    Key is random(1 << 59).

%!  random_subseq(+List, -Chosen, -Rest) is det.
%!  random_numlist(+Probability, +Low, +High, -List) is det.
%   Chooses each element by the toss of a coin; each integer with the given probability.

random_subseq(List, Chosen, Rest) :-
    partition(tossed, List, Chosen, Rest).

tossed(_) :-
    maybe.

random_numlist(Probability, Low, High, List) :-
    findall(Integer, ( between(Low, High, Integer), maybe(Probability) ), List).

%!  randset(+Count, +High, -Set) is semidet.
%!  randseq(+Count, +High, -List) is semidet.
%   Count distinct integers from 1 to High, sorted or shuffled.

randset(Count, High, Set) :-
    must_be(nonneg, Count),
    Count =< High,
    Start is High - Count + 1,
    empty_assoc(Empty),
    sample(Start, High, Empty, Chosen),
    assoc_to_keys(Chosen, Set).

% Floyd's algorithm.
sample(Top, High, Chosen0, Chosen) :-
    (   Top > High
    ->  Chosen = Chosen0
    ;   random_between(1, Top, Pick),
        (   get_assoc(Pick, Chosen0, _)
        ->  put_assoc(Top, Chosen0, true, Chosen1)
        ;   put_assoc(Pick, Chosen0, true, Chosen1)
        ),
        Next is Top + 1,
        sample(Next, High, Chosen1, Chosen)
    ).

randseq(Count, High, List) :-
    randset(Count, High, Set),
    shuffle(Set, List).
