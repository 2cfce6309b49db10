% The recorded database, and counters.

:- module('$records',
          [ recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, current_key/1,
            instance/2, flag/3, get_flag/2, set_flag/2, current_flag/1
          ]).

:- dynamic record/2, counter/2.

% Only the name and arity of a compound key count.
key_of(Term, Key) :-
    (   atomic(Term)
    ->  Key = Term
    ;   compound(Term)
    ->  functor(Term, Name, Arity),
        functor(Key, Name, Arity)
    ;   instantiation_error(Term)
    ).

%!  recorda(+Key, +Term) is det.
%!  recorda(+Key, +Term, -Reference) is det.
%!  recordz(+Key, +Term) is det.
%!  recordz(+Key, +Term, -Reference) is det.
%   Stores a copy of Term first or last under Key. erase/1 removes it.

recorda(Key, Term) :-
    recorda(Key, Term, _).

recorda(Given, Term, Reference) :-
    key_of(Given, Key),
    asserta(record(Key, Term), Reference).

recordz(Key, Term) :-
    recordz(Key, Term, _).

recordz(Given, Term, Reference) :-
    key_of(Given, Key),
    assertz(record(Key, Term), Reference).

%!  recorded(?Key, ?Term) is nondet.
%!  recorded(?Key, ?Term, ?Reference) is nondet.
%   Term is stored under Key.

recorded(Key, Term) :-
    record(Key, Term).

recorded(Key, Term, Reference) :-
    clause(record(Key, Term), true, Reference).

%!  current_key(?Key) is nondet.
%   Something is stored under Key.

current_key(Key) :-
    distinct(Key, record(Key, _)).

%!  instance(+Reference, -Term) is semidet.
%   Term is the record, or the clause `Head :- Body`, that Reference stands for.

instance(Reference, Term) :-
    must_be(nonvar, Reference),
    (   Reference = '$clause'('$records', record, 2, _)
    ->  clause(record(_, Term), true, Reference)
    ;   user:clause(Head, Body, Reference),
        Term = (Head :- Body)
    ).

%!  flag(+Key, -Old, +New) is semidet.
%!  get_flag(+Key, -Value) is det.
%!  set_flag(+Key, +Value) is det.
%!  current_flag(?Key) is nondet.
%   A counter that backtracking does not undo. It starts at 0. New is an atom, or is evaluated.

flag(Key, Old, New) :-
    get_flag(Key, Old),
    (   atom(New)
    ->  Value = New
    ;   Value is New
    ),
    (   Value == Old
    ->  true
    ;   set_flag(Key, Value)
    ).

get_flag(Given, Value) :-
    key_of(Given, Key),
    (   counter(Key, Stored)
    ->  Value = Stored
    ;   Value = 0
    ).

set_flag(Given, Value) :-
    key_of(Given, Key),
    retractall(counter(Key, _)),
    assertz(counter(Key, Value)).

current_flag(Key) :-
    counter(Key, _).
