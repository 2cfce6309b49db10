% Disequality.
%
% A constraint is dif(Done, Unifier), and is broken once all the equations of Unifier hold. When one
% of their variables is bound, it is marked as done and what remains of it is posted anew.

:- module(dif, [dif/2]).

%!  dif(@Left, @Right) is semidet.
%   Left and Right are different, and stay so whatever is bound later.

dif(Left, Right) :-
    Left \== Right,
    (   atomic(Left),
        nonvar(Right)
    ->  true
    ;   var(Left),
        ( var(Right) ; atomic(Right) )
    ->  watch_all([Left = Right], dif(_, [Left = Right]))
    ;   unifiable(Left, Right, Unifier)
    ->  watch_all(Unifier, dif(_, Unifier))
    ;   true
    ).

watch_all([], _).
watch_all([Variable = Value|Unifier], Constraint) :-
    watch(Variable, Constraint),
    (   var(Value)
    ->  watch(Value, Constraint)
    ;   true
    ),
    watch_all(Unifier, Constraint).

watch(Variable, Constraint) :-
    (   get_attr(Variable, dif, Constraints0)
    ->  drop_done(Constraints0, Constraints)
    ;   Constraints = []
    ),
    put_attr(Variable, dif, [Constraint|Constraints]).

drop_done(Constraints0, Constraints) :-
    (   Constraints0 = [dif(Done, _)|Rest],
        nonvar(Done)
    ->  drop_done(Rest, Constraints)
    ;   Constraints = Constraints0
    ).

attr_unify_hook(Constraints, _) :-
    revise(Constraints).

revise([]).
revise([dif(Done, Unifier)|Constraints]) :-
    (   var(Done)
    ->  Done = true,
        sides(Unifier, Left, Right),
        (   atomic(Left),
            var(Right)
        ->  watch(Right, dif(_, [Left = Right]))
        ;   dif(Left, Right)
        )
    ;   true
    ),
    revise(Constraints).

sides([Variable = Value|Unifier], Left, Right) :-
    (   Unifier == []
    ->  Left = Variable,
        Right = Value
    ;   split([Variable = Value|Unifier], Left, Right)
    ).

split([], [], []).
split([Variable = Value|Unifier], [Variable|Variables], [Value|Values]) :-
    split(Unifier, Variables, Values).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Newest),
      reverse(Newest, Constraints)
    },
    foldl(constraint_goal, Constraints).

constraint_goal(dif(Done, Unifier)) -->
    (   { var(Done), Done = true, residue(Unifier, Goal) }
    ->  [Goal]
    ;   []
    ).

residue(Stored, dif(Left, Right)) :-
    sides(Stored, Left0, Right0),
    unifiable(Left0, Right0, Unifier),
    (   Stored = [Left = Right]
    ->  true
    ;   split(Unifier, Variables, Values),
        Left =.. [f|Variables],
        Right =.. [f|Values]
    ).
