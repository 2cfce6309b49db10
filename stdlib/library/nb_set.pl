% Sets of terms that backtracking does not undo. Terms that are variants count as equal.
%
% A set is nb_set(Size, Slots), a hash table with linear probing. A slot is 0 or Hash-Term.

:- module(nb_set,
          [ empty_nb_set/1, add_nb_set/2, add_nb_set/3, size_nb_set/2, gen_nb_set/2,
            nb_set_to_list/2
          ]).

%!  empty_nb_set(?Set) is semidet.
%!  size_nb_set(+Set, -Size) is det.
%   Makes or recognises an empty set; counts the elements.

empty_nb_set(Set) :-
    (   var(Set)
    ->  Set = nb_set(_, _),
        nb_setarg(1, Set, 0),
        make_slots(Set, 8)
    ;   size_nb_set(Set, 0)
    ).

size_nb_set(nb_set(Size, _), Size).

make_slots(Set, Count) :-
    length(Zeros, Count),
    maplist(=(0), Zeros),
    Slots =.. [slots|Zeros],
    nb_setarg(2, Set, Slots).

%!  add_nb_set(+Term, +Set) is det.
%!  add_nb_set(+Term, +Set, ?IsNew) is semidet.
%   Adds a copy of Term. IsNew says whether it was missing; given as `false`, nothing is added.

add_nb_set(Term, Set) :-
    add_nb_set(Term, Set, _).

add_nb_set(Term, Set, IsNew) :-
    variant_hash(Term, Hash),
    Set = nb_set(Size0, Slots),
    functor(Slots, _, Count),
    probe(Hash, Slots, Count, Hash, Term, Place),
    (   arg(Place, Slots, 0)
    ->  IsNew = true,
        nb_setarg(Place, Slots, Hash-Term),
        Size is Size0 + 1,
        nb_setarg(1, Set, Size),
        (   2 * Size > Count
        ->  grow(Set, Slots, Count)
        ;   true
        )
    ;   IsNew = false
    ).

% The slot that holds Term, or the empty one where it belongs.
probe(Start, Slots, Count, Hash, Term, Place) :-
    Here is (Start /\ (Count - 1)) + 1,
    arg(Here, Slots, Slot),
    (   (   Slot == 0
        ;   Slot = Hash-Stored,
            Stored =@= Term
        )
    ->  Place = Here
    ;   probe(Here, Slots, Count, Hash, Term, Place)
    ).

grow(Set, Old, OldCount) :-
    Count is 4 * OldCount,
    make_slots(Set, Count),
    arg(2, Set, Slots),
    forall('$argument'(Old, Hash-Term),
           ( probe(Hash, Slots, Count, Hash, Term, Place), nb_setarg(Place, Slots, Hash-Term) )).

%!  nb_set_to_list(+Set, -List) is det.
%!  gen_nb_set(+Set, -Term) is nondet.
%   The elements, in the standard order.

nb_set_to_list(nb_set(_, Slots), List) :-
    findall(Term, '$argument'(Slots, _-Term), Terms),
    sort(Terms, List).

gen_nb_set(Set, Term) :-
    nb_set_to_list(Set, List),
    member(Term, List).
