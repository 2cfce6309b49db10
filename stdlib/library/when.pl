% Waiting for a condition.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%!  when(@Condition, :Goal) is nondet.
%   Runs Goal as soon as Condition holds. That is `nonvar(X)`, `ground(X)`, `?=(X, Y)`, or a
%   conjunction or disjunction of conditions.

when(Condition, Goal) :-
    must_be_condition(Condition),
    try(Condition, Goal).

must_be_condition(Condition), var(Condition) => instantiation_error(Condition).
must_be_condition(nonvar(_)) => true.
must_be_condition(ground(_)) => true.
must_be_condition(?=(_, _)) => true.
must_be_condition((A, B)) => must_be_condition(A), must_be_condition(B).
must_be_condition((A ; B)) => must_be_condition(A), must_be_condition(B).
must_be_condition(Condition) => domain_error(when_condition, Condition).

try(Condition, Goal) :-
    (   pending(Condition, Rest, Variables, [])
    ->  maplist(watch(waiting(_, Rest, Goal)), Variables)
    ;   call(Goal)
    ).

% Fails if the condition holds. Otherwise Rest remains of it, and cannot hold until one of the
% variables that this describes is bound.
pending(nonvar(Term), nonvar(Term)) -->
    { var(Term) },
    [Term].
pending(ground(Term), ground(Term)) -->
    { term_variables(Term, [First|_]) },
    [First].
pending(?=(Left, Right), ?=(Left, Right)) -->
    { unifiable(Left, Right, Unifier),
      Unifier \== [],
      term_variables(Unifier, Variables)
    },
    Variables.
pending((A, B), Rest) -->
    (   pending(A, RestA)
    ->  { Rest = (RestA, B) }
    ;   pending(B, Rest)
    ).
pending((A ; B), (RestA ; RestB)) -->
    pending(A, RestA),
    pending(B, RestB).

watch(Waiting, Variable) :-
    (   get_attr(Variable, when, Earlier)
    ->  put_attr(Variable, when, [Waiting|Earlier])
    ;   put_attr(Variable, when, [Waiting])
    ).

attr_unify_hook(Newest, _) :-
    reverse(Newest, All),
    maplist(wake, All).

wake(waiting(Done, Condition, Goal)) :-
    (   var(Done)
    ->  Done = true,
        try(Condition, Goal)
    ;   true
    ).

attribute_goals(Variable) -->
    { get_attr(Variable, when, Newest),
      reverse(Newest, All)
    },
    foldl(waiting_goal, All).

waiting_goal(waiting(Done, Condition, Goal)) -->
    (   { var(Done) }
    ->  { Done = true },
        [when(Condition, Goal)]
    ;   []
    ).
