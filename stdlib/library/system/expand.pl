% Goal expansion.

:- module('$expand', [expand_goal/2, '$expand_clause'/3]).

%!  expand_goal(+Goal, -Expanded) is det.
%   Applies goal_expansion/2 to Goal and to the goals inside it.

expand_goal(Goal, Expanded) :-
    prolog_load_context(module, Module),
    expand(Goal, Module, [], Expanded).

'$expand_clause'((Head :- Body0), Module, (Head :- Body)) :-
    expand(Body0, Module, [], Body).
'$expand_clause'((Head => Body0), Module, (Head => Body)) :-
    expand(Body0, Module, [], Body).
'$expand_clause'((:- Goal0), Module, (:- Goal)) :-
    expand(Goal0, Module, [], Goal).
'$expand_clause'(Module:Clause0, _, Module:Clause) :-
    atom(Module),
    nonvar(Clause0),
    '$expand_clause'(Clause0, Module, Clause).

% Done holds the goals that this one came from, so that a hook may wrap a goal in another.
expand(Goal, _, _, Expanded), \+ callable(Goal) =>
    Expanded = Goal.
expand(Module:Goal, _, Done, Expanded), atom(Module) =>
    Expanded = Module:Inner,
    expand(Goal, Module, Done, Inner).
expand(Goal, Module, Done, Expanded), \+ is_among(Done, Goal), rewrite(Module, Goal, New) =>
    expand(New, Module, [Goal|Done], Expanded).
expand(Goal, Module, Done, Expanded), '$meta_arguments'(Module, Goal, Marks) =>
    Goal =.. [Name|Arguments],
    expand_arguments(Marks, Arguments, Module, Done, Results),
    Expanded =.. [Name|Results].
expand(Goal, _, _, Expanded) =>
    Expanded = Goal.

is_among([Earlier|Done], Goal) :-
    (   Earlier == Goal
    ->  true
    ;   is_among(Done, Goal)
    ).

rewrite(Module, Goal, New) :-
    (   Module \== user,
        (   current_predicate(Module:goal_expansion/4),
            Module:goal_expansion(Goal, _, New, _)
        ;   current_predicate(Module:goal_expansion/2),
            Module:goal_expansion(Goal, New)
        )
    ;   ( Holder = user ; Holder = system ),
        (   Holder:goal_expansion(Goal, _, New, _)
        ;   Holder:goal_expansion(Goal, New)
        )
    ),
    New \== Goal.

expand_arguments([], [], _, _, []).
expand_arguments([Mark|Marks], [Argument|Arguments], Module, Done, [Result|Results]) :-
    (   ( Mark == 0 ; Mark == (^) )
    ->  expand(Argument, Module, Done, Result)
    ;   Result = Argument
    ),
    expand_arguments(Marks, Arguments, Module, Done, Results).
