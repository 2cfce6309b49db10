% Constraints as goals.

:- module('$attributes', [copy_term/3, frozen/2, call_residue_vars/2, '$subsumes_waking'/2]).

:- meta_predicate call_residue_vars(0, -).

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

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Calls Goal. Variables are those that it gave attributes to and that still have some, whether or
%   not they can be reached from Goal. A copy of such a variable counts only if it can.

call_residue_vars(Goal, Variables) :-
    '$log_attributes'('$attributed'),
    (   nb_current('$attributed', Outer)
    ->  true
    ;   Outer = []
    ),
    term_attvars(Goal, Before),
    b_setval('$attributed', [start]),
    call(Goal),
    b_getval('$attributed', Log),
    term_attvars(Goal, After),
    term_variables(Before, Known, Copies),
    term_variables(Before-After, Known),
    reverse(Log, Given),
    append(Given, Copies, Candidates),
    include(attvar, Candidates, Attributed),
    term_variables(Attributed, Residue),
    (   Outer == []
    ->  b_setval('$attributed', [])
    ;   append(Log, Outer, Both),
        b_setval('$attributed', Both)
    ),
    Variables = Residue.

% subsumes_term/2, for a match that wakes constraints.
'$subsumes_waking'(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before),
            General = Specific,
            term_variables(Before, After),
            Before == After
          ).
