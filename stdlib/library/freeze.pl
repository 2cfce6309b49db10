% Waiting for a variable.

:- module(freeze, [freeze/2]).

:- meta_predicate freeze(?, 0).

%!  freeze(?Variable, :Goal) is nondet.
%   Runs Goal as soon as Variable is bound.

freeze(Variable, Goal) :-
    (   nonvar(Variable)
    ->  call(Goal)
    ;   get_attr(Variable, freeze, Earlier)
    ->  put_attr(Variable, freeze, both(Earlier, Goal))
    ;   put_attr(Variable, freeze, Goal)
    ).

attr_unify_hook(Goals, Value) :-
    (   nonvar(Value)
    ->  run(Goals)
    ;   get_attr(Value, freeze, Earlier)
    ->  put_attr(Value, freeze, both(Earlier, Goals))
    ;   put_attr(Value, freeze, Goals)
    ).

run(both(First, Second)) :-
    run(First),
    run(Second).
run(Module:Goal) :-
    call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, freeze, Goals) },
    waiting(Goals, Variable).

waiting(both(First, Second), Variable) -->
    waiting(First, Variable),
    waiting(Second, Variable).
waiting(Module:Goal, Variable) -->
    [freeze(Variable, Module:Goal)].
