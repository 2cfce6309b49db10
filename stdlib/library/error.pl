% Checking arguments and raising errors.

:- module(error,
          [ must_be/2, is_of_type/2, type_error/2, domain_error/2, existence_error/2,
            existence_error/3, permission_error/3, instantiation_error/1, uninstantiation_error/1,
            resource_error/1, representation_error/1, syntax_error/1
          ]).

:- multifile has_type/2.

%!  type_error(+Type, @Term) is det.
%!  domain_error(+Domain, @Term) is det.
%!  existence_error(+Kind, @Term) is det.
%!  existence_error(+Kind, @Term, @Place) is det.
%!  permission_error(+Action, +Kind, @Term) is det.
%!  instantiation_error(@Term) is det.
%!  uninstantiation_error(@Term) is det.
%!  resource_error(+Resource) is det.
%!  representation_error(+Limit) is det.
%!  syntax_error(+Fault) is det.
%   Each throws the standard error of its name.

type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).
existence_error(Kind, Term, Place) :- throw(error(existence_error(Kind, Term, Place), _)).
permission_error(Action, Kind, Term) :- throw(error(permission_error(Action, Kind, Term), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).
uninstantiation_error(Term) :- throw(error(uninstantiation_error(Term), _)).
resource_error(Resource) :- throw(error(resource_error(Resource), _)).
representation_error(Limit) :- throw(error(representation_error(Limit), _)).
syntax_error(Fault) :- throw(error(syntax_error(Fault), _)).

%!  must_be(+Type, @Term) is det.
%!  is_of_type(+Type, @Term) is semidet.
%   Term has the type; if not, must_be/2 throws the fitting error. The types are the type tests,
%   `any`, `boolean`, `nonneg`, `positive_integer`, `negative_integer`, `between(Low, High)`,
%   `oneof(List)`, `list`, `list(Type)`, `list_or_partial_list`, `pair`, `char`, `code`, `chars`,
%   `codes`, `text`, `acyclic`, `cyclic`, `stream`, and any that `error:has_type/2` is given.

must_be(Type, Term) :-
    (   nonvar(Type),
        has_type(Type, Term)
    ->  true
    ;   must_be_type(Type),
        refuse(Type, Term)
    ).

is_of_type(Type, Term) :-
    (   nonvar(Type),
        has_type(Type, Term)
    ->  true
    ;   must_be_type(Type),
        fail
    ).

must_be_type(Type) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   clause(has_type(Type, _), _)
    ->  true
    ;   existence_error(type, Type)
    ).

has_type(any, _).
has_type(acyclic, X) :- acyclic_term(X).
has_type(atom, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(between(Low, High), X) :-
    (   integer(Low), ( integer(High) ; High == inf ; High == infinite )
    ->  integer(X)
    ;   number(X)
    ),
    X >= Low,
    ( High == infinite -> true ; X =< High ).
has_type(bool, X) :- has_type(boolean, X).
has_type(boolean, X) :- ( X == true -> true ; X == false ).
has_type(callable, X) :- callable(X).
has_type(char, X) :- atom(X), atom_length(X, 1).
has_type(chars, X) :- has_type(list(char), X).
has_type(code, X) :- integer(X), X >= 0, X =< 0x10FFFF.
has_type(codes, X) :- has_type(list(code), X).
has_type(compound, X) :- compound(X).
has_type(constant, X) :- atomic(X).
has_type(cyclic, X) :- \+ acyclic_term(X).
has_type(float, X) :- float(X).
has_type(ground, X) :- ground(X).
has_type(integer, X) :- integer(X).
has_type(list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), all_have_type(X, Type).
has_type(list_or_partial_list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) -> true ; Tail == [] ).
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(nonvar, X) :- nonvar(X).
has_type(number, X) :- number(X).
has_type(oneof(List), X) :- ground(X), memberchk(X, List).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(proper_list, X) :- is_list(X).
has_type(rational, X) :- integer(X).
has_type(stream, X) :- is_stream(X).
has_type(string, X) :- string(X).
has_type(symbol, X) :- atom(X).
has_type(text, X) :- once(( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) )).
has_type(var, X) :- var(X).

all_have_type([], _).
all_have_type([Item|Items], Type) :-
    is_of_type(Type, Item),
    all_have_type(Items, Type).

refuse(var, X) =>
    uninstantiation_error(X).
refuse(_, X), var(X) =>
    instantiation_error(X).
refuse(ground, X) =>
    instantiation_error(X).
refuse(Type, X), list_type(Type, Element) =>
    '$skip_list'(_, X, Tail),
    (   var(Tail)
    ->  instantiation_error(X)
    ;   Tail == []
    ->  forall(member(Item, X), must_be(Element, Item))
    ;   type_error(Type, X)
    ).
refuse(oneof(_), X), \+ ground(X) =>
    instantiation_error(X).
refuse(acyclic, X) =>
    domain_error(acyclic_term, X).
refuse(cyclic, X) =>
    domain_error(cyclic_term, X).
refuse(Type, X) =>
    type_error(Type, X).

list_type(list, any).
list_type(proper_list, any).
list_type(list(Type), Type).
list_type(chars, char).
list_type(codes, code).
