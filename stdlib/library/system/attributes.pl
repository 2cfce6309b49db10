% Constraints as goals.

:- module('$attributes', [copy_term/3, frozen/2]).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy has no attributes, and Goals would put the constraints of Term on it. A module describes
%   its attribute with the grammar rule `attribute_goals(Variable)`.

copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain,
                ( residual_goals(Variables, Residue), copy_term_nat(Term-Residue, Plain) ),
                [Result]),
        Result = Copy-Goals
    ).

% The rules may bind and change what they like, to mark what has been described.
residual_goals(Variables, Goals) :-
    once(foldl(variable_goals, Variables, Goals, [])).

variable_goals(Variable) -->
    (   { get_attrs(Variable, Attributes) }
    ->  attribute_goals(Attributes, Variable)
    ;   []
    ).

attribute_goals([], _) -->
    [].
attribute_goals(att(Module, _, More), Variable) -->
    (   { \+ get_attr(Variable, Module, _) }
    ->  []
    ;   { predicate_property(Module:attribute_goals(_, _, _), implementation_module(Module)) },
        Module:attribute_goals(Variable)
    ->  []
    ;   { get_attr(Variable, Module, Value) },
        [put_attr(Variable, Module, Value)]
    ),
    attribute_goals(More, Variable).

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait on the variables of Term, or `true`.

frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    convlist(get_attrs, Variables, Attributes),
    term_variables(Variables-Attributes, Shared),
    copy_term(Shared, Shared, Goals),
    (   Goals == []
    ->  Goal = true
    ;   comma_list(Goal, Goals)
    ).
