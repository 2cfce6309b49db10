% Printing the program.

:- module(listing, [listing/0, listing/1]).

:- meta_predicate listing(:).

%!  listing is det.
%!  listing(:Spec) is det.
%   Prints the clauses of all predicates of user, or of `Name`, `Name/Arity`, `Name//Arity` or a
%   list of these.

listing :-
    forall(( current_predicate(_, user:Head),
             \+ predicate_property(user:Head, imported_from(_))
           ),
           ( nl, list_predicate(user, Head) )).

listing(Qualified) :-
    strip_module(Qualified, Module, Spec),
    (   is_list(Spec)
    ->  forall(member(Each, Spec), listing(Module:Each))
    ;   pattern(Spec, Name, Arity),
        findall(Head, matching(Module, Name, Arity, Head), Heads),
        (   Heads == []
        ->  existence_error(procedure, Spec)
        ;   msort(Heads, Sorted),
            forall(member(Head, Sorted), ( list_predicate(Module, Head), nl ))
        )
    ).

pattern(Name0/Arity0, Name, Arity) =>
    Name-Arity = Name0-Arity0.
pattern(Name0//Count, Name, Arity), integer(Count) =>
    Name = Name0,
    Arity is Count + 2.
pattern(Spec, Name, _), ( atom(Spec) ; var(Spec) ) =>
    Name = Spec.
pattern(Spec, Name, Arity) =>
    must_be(callable, Spec),
    functor(Spec, Name, Arity).

matching(Module, Name, Arity, Head) :-
    (   current_predicate(Module:Name/Arity)
    *-> functor(Head, Name, Arity)
    ;   atom(Name),
        between(0, 10, Arity),
        functor(Head, Name, Arity),
        predicate_property(Module:Head, defined)
    ).

list_predicate(Context, Head) :-
    predicate_property(Context:Head, implementation_module(Module)),
    functor(Head, Name, Arity),
    qualify(Module, Name/Arity, Indicator),
    (   predicate_property(Module:Head, foreign)
    ->  format('% ~q is built in.~n', [Name/Arity])
    ;   list_declarations(Module:Head, Indicator),
        forall(clause(Module:Head, Body, Reference),
               list_clause(Reference, Module, (Head :- Body)))
    ).

list_clause(Reference, Module, Clause) :-
    '$named_clause'(Reference, Module, Clause, Names),
    current_output(Stream),
    portray_clause(Stream, Clause, [variable_names(Names)]).

qualify(user, Term, Qualified) => Qualified = Term.
qualify(Module, Term, Qualified) => Qualified = Module:Term.

list_declarations(Head, Indicator) :-
    findall(Word-Indicator,
            ( member(Word-Property, [(dynamic)-(dynamic), (multifile)-(multifile), (table)-tabled]),
              predicate_property(Head, Property)
            ),
            Declarations),
    forall(member(Word-What, Declarations), format(':- ~w ~q.~n', [Word, What])),
    (   Declarations == []
    ->  true
    ;   nl
    ).
