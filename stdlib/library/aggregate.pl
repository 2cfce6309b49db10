% Aggregating the solutions of a goal.

:- module(aggregate,
          [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foldall/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -),
    foldall(2, 0, +, -), foreach(0, 0).

%!  aggregate_all(+Spec, :Goal, -Result) is semidet.
%   Aggregates all solutions. Spec is `count`, `sum(E)`, `max(E)`, `min(E)`, `max(E, Witness)`,
%   `min(E, Witness)`, `bag(T)`, `set(T)`, or a compound term of these. The extremes fail if there
%   is no solution, and use the standard order for terms that are not arithmetic.

aggregate_all(Spec, _, _), var(Spec) =>
    instantiation_error(Spec).
aggregate_all(count, Goal, Count) =>
    sum_all(1, Goal, Count).
aggregate_all(sum(Value), Goal, Sum) =>
    sum_all(Value, Goal, Sum).
aggregate_all(bag(Item), Goal, Bag) =>
    findall(Item, Goal, Bag).
aggregate_all(set(Item), Goal, Set) =>
    findall(Item, Goal, Bag),
    sort(Bag, Set).
aggregate_all(max(Value), Goal, Max) =>
    extreme(>, Value, [], Goal, Max, _).
aggregate_all(min(Value), Goal, Min) =>
    extreme(<, Value, [], Goal, Min, _).
aggregate_all(max(Value, Witness), Goal, Result) =>
    extreme(>, Value, Witness, Goal, Max, Where),
    Result = max(Max, Where).
aggregate_all(min(Value, Witness), Goal, Result) =>
    extreme(<, Value, Witness, Goal, Min, Where),
    Result = min(Min, Where).
aggregate_all(Spec, Goal, Result) =>
    must_be_spec(Spec),
    findall(Spec, Goal, Instances),
    combine(Spec, Instances, Result).

sum_all(Value, Goal, Sum) :-
    State = sum(_),
    nb_setarg(1, State, 0),
    (   call(Goal),
        State = sum(Sum0),
        Sum1 is Sum0 + Value,
        nb_setarg(1, State, Sum1),
        fail
    ;   State = sum(Sum)
    ).

extreme(Order, Expression, Witness, Goal, Best, Where) :-
    State = best(_),
    (   call(Goal),
        value_of(Expression, Value),
        State = best(SoFar),
        (   var(SoFar)
        ->  true
        ;   SoFar = Best0-_,
            beats(Order, Value, Best0)
        ),
        nb_setarg(1, State, Value-Witness),
        fail
    ;   State = best(Found),
        nonvar(Found),
        Found = Best-Where
    ).

value_of(Expression, Value) :-
    (   number(Expression)
    ->  Value = Expression
    ;   catch(Value is Expression, error(type_error(_, _), _), Value = Expression)
    ).

beats(Order, Value, Best) :-
    (   number(Value),
        number(Best)
    ->  (   Order == (>)
        ->  Value > Best
        ;   Value < Best
        )
    ;   compare(Order, Value, Best)
    ).

is_basic(count).
is_basic(sum(_)).
is_basic(bag(_)).
is_basic(set(_)).
is_basic(max(_)).
is_basic(min(_)).
is_basic(max(_, _)).
is_basic(min(_, _)).

must_be_spec(Spec) :-
    (   var(Spec)
    ->  instantiation_error(Spec)
    ;   is_basic(Spec)
    ->  true
    ;   compound(Spec),
        forall('$argument'(Spec, Part), ( nonvar(Part), is_basic(Part) ))
    ->  true
    ;   type_error(aggregate_template, Spec)
    ).

% Aggregates the instances that the solutions made of Spec.
combine(Spec, Instances, Result) :-
    (   is_basic(Spec)
    ->  functor(Spec, Name, Arity),
        functor(Fresh, Name, Arity),
        aggregate_all(Fresh, member(Fresh, Instances), Result)
    ;   Spec =.. [Name|Parts],
        foldl(combine_part(Instances), Parts, Results, 1, _),
        Result =.. [Name|Results]
    ).

combine_part(Instances, Part, Result, Place, Next) :-
    maplist(arg(Place), Instances, Column),
    combine(Part, Column, Result),
    Next is Place + 1.

%!  aggregate_all(+Spec, ?Discriminator, :Goal, -Result) is semidet.
%   As aggregate_all/3, counting once the solutions that agree on Discriminator and Spec.

aggregate_all(Spec, Discriminator, Goal, Result) :-
    must_be_spec(Spec),
    findall(Discriminator-Spec, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Instances),
    combine(Spec, Instances, Result).

%!  aggregate(+Spec, :Goal, -Result) is nondet.
%!  aggregate(+Spec, ?Discriminator, :Goal, -Result) is nondet.
%   As aggregate_all, but grouped by the free variables of Goal, as bagof/3 and setof/3 group.

aggregate(Spec, Goal, Result) :-
    must_be_spec(Spec),
    bagof(Spec, Goal, Instances),
    combine_group(Spec, Instances, Result).

aggregate(Spec, Discriminator, Goal, Result) :-
    must_be_spec(Spec),
    setof(Discriminator-Spec, Goal, Pairs),
    pairs_values(Pairs, Instances),
    combine_group(Spec, Instances, Result).

% A bag keeps the variables that it shares with the group.
combine_group(bag(_), Instances, Bag) =>
    maplist(arg(1), Instances, Bag).
combine_group(Spec, Instances, Result) =>
    combine(Spec, Instances, Result).

%!  foldall(:Step, :Goal, +State0, -State) is det.
%   Runs call(Step, Before, After) for each solution of Goal.

foldall(Step, Goal, State0, State) :-
    Cell = state(_),
    nb_setarg(1, Cell, State0),
    (   call(Goal),
        Cell = state(Before),
        once(call(Step, Before, After)),
        nb_setarg(1, Cell, After),
        fail
    ;   Cell = state(State)
    ).

%!  foreach(:Generator, :Goal) is nondet.
%   The conjunction of Goal for each solution of Generator. Unlike forall/2, it keeps bindings.

foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Generated, Generator, Solutions),
    copy_term_nat(Shared-Generated-Goal, Template),
    call_each(Solutions, Shared, Template).

call_each([], _, _).
call_each([Solution|Solutions], Shared, Template) :-
    copy_term(Template, Shared-Solution-Goal),
    call(Goal),
    call_each(Solutions, Shared, Template).
