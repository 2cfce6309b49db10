% Search in state spaces, AND/OR graphs, game trees and constraint problems.
%
% The algorithms are in engine/search. Each asks for what it needs, such as the successors of a
% state, and a failure-driven loop here answers by calling the user's clauses.

:- module(search, [search/5, and_or_search/5, game_search/5, constraint_search/3]).

:- meta_predicate
    search(+, 1, 4, -, :),
    and_or_search(+, 1, 3, -, :),
    game_search(+, 3, 2, -, :),
    constraint_search(+, :, :).

%!  search(+Start, :IsGoal, :Move, -Actions, +Options) is nondet.
%   Actions lead from Start to a state for which call(IsGoal, State) holds, by moves
%   call(Move, State, Action, Next, Cost). The option strategy(S) picks the method, A* by default.
%   Only strategy(backtrack) gives further solutions. See docs/search.md for the options.

search(Start, IsGoal, Move, Actions, Given) :-
    checked_options(search/5, Given, Options),
    option_value(strategy(Strategy), Options, a_star),
    option_value(also_from(More), Options, []),
    (   Strategy == backtrack
    ->  option_value(order(Estimate), Options, none),
        Count = all
    ;   option_value(heuristic(Estimate), Options, none),
        Count = first
    ),
    option_value(dead_end(DeadEnd), Options, none),
    (   Strategy = bidirectional(_, Back) -> true ; Back = none ),
    Problem = path([Start|More], IsGoal, Move, Back, Estimate, DeadEnd),
    solve(Count, path, Problem, Options, path(States, Found, Cost)),
    report([cost(Cost), states(States)], Options),
    Actions = Found.

%!  and_or_search(+Problem, :Primitive, :Reduce, -Solution, +Options) is semidet.
%   Solution, a term solved(Problem, Subsolutions), reduces Problem to problems for which
%   call(Primitive, P) holds, by call(Reduce, P, Subproblems, Cost). The default strategy, AO*,
%   finds a cheapest one.

and_or_search(Problem, Primitive, Reduce, Solution, Given) :-
    checked_options(and_or_search/5, Given, Options),
    option_value(heuristic(Estimate), Options, none),
    solve(first, and_or(Problem), and_or(Primitive, Reduce, Estimate), Options,
          and_or(Found, Cost)),
    report([cost(Cost)], Options),
    Solution = Found.

%!  game_search(+Position, :Move, :Evaluate, -Action, +Options) is semidet.
%   Action is the first of the best moves call(Move, Position, Action, Next), by alpha-beta or
%   minimax over the values call(Evaluate, Leaf, ValueForMax). Fails if there is no move.

game_search(Position, Move, Evaluate, Action, Given) :-
    checked_options(game_search/5, Given, Options),
    solve(first, game(Position), game(Move, Evaluate), Options, game(Best, Value)),
    report([value(Value)], Options),
    Action = Best.

%!  constraint_search(+Domains, :Constraints, +Options) is nondet.
%   Binds each Variable of the pairs Variable-Values in Domains so that every goal in the list
%   Constraints holds. A goal is called once its variables have values. By default the variable with
%   the fewest values left is chosen first, and a dead end jumps back to the choice that caused it.

constraint_search(Domains, Module:Constraints, Given) :-
    checked_options(constraint_search/3, Given, Options),
    must_be(list, Domains),
    must_be(list, Constraints),
    variable_names(Domains, Options, Names),
    domains(Domains, Names, Options, Variables, Named, Tables),
    maplist(term_variables, Constraints, Used),
    scopes(Variables, Used, Scopes),
    Variable =.. [variables|Variables],
    Table =.. [tables|Tables],
    maplist(constraint(Module, Variable, Table), Constraints, Scopes, Checks),
    Check =.. [checks|Checks],
    solve(all, constraints(Named, Scopes), constraints(Check), Options, values(Positions)),
    take_values(Positions, Tables, Variables).

% The loop.

solve(first, Seed, Problem, Options, Solution) :-
    setup_call_cleanup('$search_open'(Seed, Options, Search),
                       once(solutions(Search, Problem, Options, Solution)),
                       '$search_close'(Search)).
solve(all, Seed, Problem, Options, Solution) :-
    setup_call_cleanup('$search_open'(Seed, Options, Search),
                       solutions(Search, Problem, Options, Solution),
                       '$search_close'(Search)).

solutions(Search, Problem, Options, Solution) :-
    ends(Problem, Search, End, Reason),
    (   End == solved
    ->  '$search_solution'(Search, Solution),
        draw(Search, Solution, Options),
        '$search_statistics'(Search, Statistics),
        report([stats(Statistics)], Options)
    ;   !,
        (   End == failed
        ->  draw(Search, failed, Options),
            fail
        ;   draw(Search, gave_up(Reason), Options),
            gave_up(Reason)
        )
    ).

% ends(+Problem, +Search, -End, -Reason) answers requests, and succeeds at each end of the search.

ends(path(Starts, IsGoal, Move, Back, Estimate, DeadEnd), Search, End, Reason) :-
    (   member(Start, Starts),
        '$search_start'(Search, Start, _),
        give_value(Estimate, Search, Start)
    ;   repeat,
        '$search_next'(Search, Task, State),
        path_task(Task, State, Search, IsGoal, Move, Back, Estimate, DeadEnd, End, Reason)
    ).
ends(and_or(Primitive, Reduce, Estimate), Search, End, Subject) :-
    repeat,
    '$search_next'(Search, End, Subject),
    and_or_task(End, Subject, Search, Primitive, Reduce, Estimate).
ends(game(Move, Evaluate), Search, End, Subject) :-
    repeat,
    '$search_next'(Search, End, Subject),
    game_task(End, Subject, Search, Move, Evaluate).
ends(constraints(Checks), Search, End, Subject) :-
    repeat,
    '$search_next'(Search, End, Subject),
    constraint_task(End, Subject, Search, Checks).

% The bindings that IsGoal makes are kept, by going on from there.
path_task(Task, State, Search, IsGoal, Move, Back, Estimate, DeadEnd, End, Reason) :-
    (   ( Task == visit ; Task == test )
    ->  (   call(IsGoal, State)
        ->  '$search_report'(Search),
            '$search_next'(Search, End, Reason)
        ;   Task == visit,
            (   DeadEnd == none -> true ; \+ call(DeadEnd, State) ),
            expand(Move, State, Search, Estimate)
        )
    ;   Task == expand
    ->  expand(Move, State, Search, Estimate)
    ;   Task == expand_back
    ->  expand(Back, State, Search, Estimate)
    ;   End = Task,
        Reason = State
    ).

expand(Move, State, Search, Estimate) :-
    call(Move, State, Action, Next, Cost),
    '$search_successor'(Search, Action, Next, Cost, GoOn),
    (   GoOn == true
    ->  give_value(Estimate, Search, Next)
    ;   !,
        fail
    ).

and_or_task(Task, Problem, Search, Primitive, Reduce, Estimate) :-
    (   Task == evaluate
    ->  (   call(Primitive, Problem)
        ->  '$search_report'(Search),
            fail
        ;   Estimate \== none,
            give_value(Estimate, Search, Problem)
        )
    ;   Task == expand
    ->  call(Reduce, Problem, Parts, Cost),
        '$search_reduction'(Search, Parts, Cost),
        !,
        fail
    ;   true
    ).

game_task(Task, Position, Search, Move, Evaluate) :-
    (   Task == evaluate
    ->  give_value(Evaluate, Search, Position)
    ;   Task == expand
    ->  call(Move, Position, Action, Next),
        '$search_move'(Search, Action, Next),
        !,
        fail
    ;   true
    ).

constraint_task(Task, Subject, Search, Checks) :-
    (   Task == check
    ->  Subject = Index-Positions,
        arg(Index, Checks, check(Tables, Variables, Goal)),
        \+ ( take_values(Positions, Tables, Variables), call(Goal) ),
        '$search_report'(Search),
        fail
    ;   true
    ).

% Fails when it has done its work.
give_value(Function, Search, State) :-
    (   call(Function, State, Value)
    ->  '$search_value'(Search, Value)
    ;   no_value(Function, State)
    ).

no_value(Function, State) :-
    strip_module(Function, _, Name),
    format(string(Message), "~q gave no value for ~q", [Name, State]),
    throw(error(existence_error(value, State), context(_, Message))).

gave_up(Reason) :-
    exhaustion(Reason, Message),
    throw(error(resource_error(Reason), context(_, Message))).

exhaustion(nodes, 'the search generated more nodes than max_nodes allows').
exhaustion(time, 'the search reached its time_limit').
exhaustion(memory, 'the search needs more memory than the flag stack_limit allows').

report([], _).
report([Result|Results], Options) :-
    functor(Result, Name, 1),
    functor(Wanted, Name, 1),
    (   memberchk(Wanted, Options) -> Wanted = Result ; true ),
    report(Results, Options).

% Pictures.

draw(Search, Outcome, Options) :-
    (   memberchk(draw(File), Options)
    ->  memberchk(method(Method, Default), Options),
        option_value(strategy(Strategy), Options, Default),
        functor(Strategy, Name, _),
        format(string(Title), "~w by ~w", [Method, Name]),
        outcome_remarks(Outcome, Remarks, Statistics),
        '$search_statistics'(Search, Statistics),
        (   memberchk(show(Show), Options)
        ->  '$search_drawn'(Search, States),
            maplist(shown(Show), States, Labels)
        ;   Labels = []
        ),
        '$search_draw'(Search, File, Title, Remarks, Labels)
    ;   true
    ).

outcome_remarks(path(_, Actions, Cost), [moves(Moves), cost(Cost)|Rest], Rest) :-
    length(Actions, Moves).
outcome_remarks(and_or(_, Cost), [cost(Cost)|Rest], Rest).
outcome_remarks(game(Action, Value), [move(Action), value(Value)|Rest], Rest).
outcome_remarks(values(_), [result(solved)|Rest], Rest).
outcome_remarks(failed, [result('no (further) solution')|Rest], Rest).
outcome_remarks(gave_up(Reason), [result('gave up'), limit(Reason)|Rest], Rest).

shown(Show, State, Label) :-
    (   call(Show, State, Text) -> Label = Text ; format(string(Label), "~q", [State]) ).

% Constraint problems.

variable_names(Domains, Options, Names) :-
    length(Domains, Count),
    (   memberchk(names(Names), Options)
    ->  (   length(Names, Count) -> true ; domain_error(one_name_for_each_variable, Names) )
    ;   findall(x(Index), between(1, Count, Index), Names)
    ).

% A variable that is bound already has that value or none.
domains([], [], _, [], [], []).
domains([Pair|Pairs], [Name|Names], Options, [Variable|Variables], [Name-Values|Named],
        [Table|Tables]) :-
    must_be(pair, Pair),
    Pair = Variable-Offered,
    must_be(list, Offered),
    (   nonvar(Variable)
    ->  include(==(Variable), Offered, Values)
    ;   memberchk(order(Score), Options)
    ->  map_list_to_pairs(score_of(Score, Name), Offered, Scored),
        keysort(Scored, Sorted),
        pairs_values(Sorted, Values)
    ;   Values = Offered
    ),
    Table =.. [values|Values],
    domains(Pairs, Names, Options, Variables, Named, Tables).

score_of(Score, Name, Value, Number) :-
    (   call(Score, Name, Value, Number) -> must_be(number, Number) ; no_value(Score, Name = Value) ).

% Each scope lists the positions of a constraint's variables; any other variable is its own.
scopes(Variables, Used, Scopes) :-
    copy_term_nat(Variables-Used, Copies-Marked),
    include(var, Copies, Open),
    (   term_variables(Open, Distinct), Distinct == Open
    ->  true
    ;   domain_error(distinct_variables, Variables)
    ),
    foldl(mark_position, Copies, 1, _),
    maplist(include(integer), Marked, Scopes).

mark_position(Copy, Position, Next) :-
    (   var(Copy) -> Copy = Position ; true ),
    Next is Position + 1.

constraint(Module, Variable, Table, Goal, Scope, check(Tables, Variables, Module:Goal)) :-
    must_be(callable, Goal),
    maplist(argument_of(Table), Scope, Tables),
    maplist(argument_of(Variable), Scope, Variables).

argument_of(Term, Position, Argument) :-
    arg(Position, Term, Argument).

take_values([], [], []).
take_values([Position|Positions], [Table|Tables], [Value|Values]) :-
    arg(Position, Table, Value),
    take_values(Positions, Tables, Values).

% Options.

option_value(Option, Options, Default) :-
    (   memberchk(Option, Options) -> true ; arg(1, Option, Default) ).

checked_options(Method/Arity, Module:Given, [method(Method, Default)|Options]) :-
    must_be(list, Given),
    once(strategy(Method, Default)),
    check_each(Given, Method/Arity, Module, Options).

check_each([], _, _, []).
check_each([Given|More], Method/Arity, Module, [Option|Options]) :-
    must_be(nonvar, Given),
    (   Given =.. [Name, Value], option(Name, Methods, Type), memberchk(Method, Methods)
    ->  checked(Type, Method, Module, Value, Checked),
        Option =.. [Name, Checked]
    ;   findall(Name, ( option(Name, Methods, _), memberchk(Method, Methods) ), Names),
        not_among(search_option, Given, Method/Arity, options, Names)
    ),
    check_each(More, Method/Arity, Module, Options).

checked(result, _, _, Value, Value).
checked(closure, _, Module, Value, Module:Value) :-
    must_be(callable, Value).
checked(is(Type), _, _, Value, Value) :-
    must_be(Type, Value).
checked(bound(Type), _, _, Value, Value) :-
    (   ( Value == inf ; Value == infinite )
    ->  true
    ;   must_be(Type, Value),
        (   Value >= 0 -> true ; domain_error(not_less_than_zero, Value) )
    ).
checked(picture, _, _, File, File) :-
    '$picture_file'(File).
checked(strategy, Method, Module, Value, Strategy) :-
    must_be(callable, Value),
    (   \+ strategy(Method, Value)
    ->  findall(Name, ( strategy(Method, Known), functor(Known, Name, _) ), Names),
        not_among(search_strategy, Value, Method, strategies, Names)
    ;   Value = beam(Width)
    ->  must_be(positive_integer, Width),
        Strategy = Value
    ;   Value = bidirectional(Goal, Back)
    ->  must_be(callable, Back),
        Strategy = bidirectional(Goal, Module:Back)
    ;   Strategy = Value
    ).

not_among(Domain, Culprit, Owner, Kind, Names) :-
    atomic_list_concat(Names, ', ', Listed),
    format(string(Message), "the ~w of ~w are ~w", [Kind, Owner, Listed]),
    throw(error(domain_error(Domain, Culprit), context(_, Message))).

% option(?Name, ?Methods, ?Type)

option(strategy, [search, and_or_search, game_search, constraint_search], strategy).
option(heuristic, [search, and_or_search], closure).
option(max_depth, [search, and_or_search], bound(integer)).
option(max_cost, [search, and_or_search], bound(number)).
option(futility, [and_or_search], bound(number)).
option(also_from, [search], is(list)).
option(dead_end, [search], closure).
option(order, [search, constraint_search], closure).
option(choice, [constraint_search], is(oneof([fewest_values, given]))).
option(names, [constraint_search], is(list)).
option(depth, [game_search], bound(positive_integer)).
option(player, [game_search], is(oneof([max, min]))).
option(transpositions, [game_search], is(boolean)).
option(max_nodes, [search, and_or_search, game_search, constraint_search], bound(integer)).
option(time_limit, [search, and_or_search, game_search, constraint_search], bound(number)).
option(cost, [search, and_or_search], result).
option(states, [search], result).
option(value, [game_search], result).
option(stats, [search, and_or_search, game_search, constraint_search], result).
option(trace, [search, and_or_search, game_search, constraint_search], is(boolean)).
option(draw, [search, and_or_search, game_search, constraint_search], picture).
option(show, [search, and_or_search, game_search], closure).
option(max_drawn, [search, and_or_search, game_search, constraint_search], is(positive_integer)).

% strategy(?Method, ?Strategy): a method's first is its default.

strategy(search, a_star).
strategy(search, hill_climbing).
strategy(search, backtrack).
strategy(search, breadth_first).
strategy(search, depth_first).
strategy(search, iterative_deepening).
strategy(search, uniform_cost).
strategy(search, local_best_first).
strategy(search, best_first).
strategy(search, beam(_Width)).
strategy(search, ida_star).
strategy(search, bidirectional(_Goal, _MoveBack)).
strategy(and_or_search, ao_star).
strategy(and_or_search, breadth_first).
strategy(and_or_search, depth_first).
strategy(game_search, alpha_beta).
strategy(game_search, minimax).
strategy(constraint_search, backjumping).
strategy(constraint_search, backtrack).
