% Terms with named fields.
% Not autoloaded.

:- module(record, [(record)/1, op(1150, fx, record)]).

%!  record(+Specs) is det.
%   The directive `:- record point(x:integer = 0, y).` defines point_x/2, point_data/3, is_point/1,
%   default_point/1, make_point/2,3, set_x_of_point/2,3, nb_set_x_of_point/2, set_point_field/3 and
%   set_point_fields/3,4. A field may have a type of must_be/2, and a default.

record(Specs) :-
    comma_list(Specs, List),
    maplist(define_record, List).

define_record(Spec) :-
    must_be(compound, Spec),
    Spec =.. [Name|Declarations],
    foldl(field, Declarations, Fields, 1, _),
    findall(Clause, record_clause(Name, Fields, Clause), Clauses),
    compile_aux_clauses(Clauses).

field(Declaration, field(Place, Name, Type, Default), Place, Next) :-
    must_be(nonvar, Declaration),
    ( Declaration = (Typed = Default) -> true ; Typed = Declaration ),
    ( Typed = Name:Type -> true ; Name-Type = Typed-any ),
    must_be(atom, Name),
    Next is Place + 1.

% The name of Head is made of Words.
head(Words, Arguments, Head) :-
    atomic_list_concat(Words, '_', Name),
    Head =.. [Name|Arguments].

blank(Name, Fields, Values, Record) :-
    same_length(Fields, Values),
    Record =.. [Name|Values].

record_clause(Name, Fields, Head) :-
    maplist(arg(4), Fields, Defaults),
    Record =.. [Name|Defaults],
    head([default, Name], [Record], Head).
record_clause(Name, Fields, (Head :- nonvar(Term), Term = Record, Tests)) :-
    blank(Name, Fields, Values, Record),
    maplist(field_test, Fields, Values, Goals),
    comma_list(Tests, Goals),
    head([is, Name], [Term], Head).
record_clause(Name, _, (Head :- Default, Set)) :-
    member(Extra, [[], [_]]),
    head([make, Name], [Settings, Record|Extra], Head),
    head([default, Name], [Start], Default),
    head([set, Name, fields], [Settings, Start, Record|Extra], Set).
record_clause(Name, _, (Head :- foldl(Set, Settings, Record0, Record))) :-
    head([set, Name, fields], [Settings, Record0, Record], Head),
    head([set, Name, field], [], Set).
record_clause(Name, _, (Head :- partition(Applies, Settings, Known, Rest), Set)) :-
    head([set, Name, fields], [Settings, Record0, Record, Rest], Head),
    head(['$is', Name, setting], [], Applies),
    head([set, Name, fields], [Known, Record0, Record], Set).
record_clause(Name, Fields, Clause) :-
    member(Field, Fields),
    field_clause(Name, Fields, Field, Clause).

field_test(field(_, _, Type, _), Value, is_of_type(Type, Value)).

field_clause(Name, Fields, field(Place, Field, _, _), Head) :-
    blank(Name, Fields, _, Record),
    arg(Place, Record, Value),
    (   head([Name, Field], [Record, Value], Head)
    ;   head([Name, data], [Field, Record, Value], Head)
    ).
field_clause(Name, Fields, field(Place, Field, Type, _), (Head :- must_be(Type, Value))) :-
    blank(Name, Fields, Values0, Record0),
    nth1(Place, Values0, _, Others),
    nth1(Place, Values, Value, Others),
    Record =.. [Name|Values],
    Setting =.. [Field, Value],
    (   head([set, Field, of, Name], [Value, Record0, Record], Head)
    ;   head([set, Name, field], [Setting, Record0, Record], Head)
    ).
field_clause(Name, _, field(Place, Field, Type, _), (Head :- must_be(Type, Value), Change)) :-
    member(Prefix-Verb, [set-setarg, nb_set-nb_setarg]),
    head([Prefix, Field, of, Name], [Value, Record], Head),
    Change =.. [Verb, Place, Record, Value].
field_clause(Name, _, field(_, Field, _, _), Head) :-
    functor(Setting, Field, 1),
    head(['$is', Name, setting], [Setting], Head).
