:- use_module(library(search)).

road(a, b, 4). road(a, c, 3). road(b, d, 4). road(b, e, 5). road(c, d, 2). road(d, e, 3).

drive(From, To, To, Cost) :- road(From, To, Cost).
far(Town, Distance) :- memberchk(Town-Distance, [a-7, b-5, c-4, d-3, e-0]).

count(N, up, Next, 1) :- Next is N + 1.
endless(_, N, N, 1) :- between(1, inf, N).
constant(Value, _, Value).
one_move(Action, Next, Cost, start, Action, Next, Cost).
never(_) :- fail.
never(_, _) :- fail.

rough_grid(X-Y, step, U-V, Cost) :-
    member(DX/DY, [0/1, 0/(-1), 1/0, -1/0]),
    U is X + DX, between(0, 39, U),
    V is Y + DY, between(0, 39, V),
    Cost is 1 + (U * 7 + V * 13 + U * V) mod 9.

to_centre(X-Y, Distance) :- Distance is abs(20 - X) + abs(20 - Y).

branch(Tree, Index, Child) :- is_list(Tree), nth1(Index, Tree, Child).

reduce(a, [b, c], 1).
reduce(a, [p], 9).
reduce(b, [c], 1).
reduce(b, [a], 0).
reduce(c, [p], 2).

trace_of(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", "", All),
    exclude(==(""), All, Lines).

:- begin_tests(search).

test(reports, Result == [c, d, e]-[a, c, d, e]-8-[expanded(3), generated(4), reopened(0),
                                                  max_open(2)]) :-
    search(a, ==(e), drive, Route, [heuristic(far), states(States), cost(Cost), stats(Stats)]),
    Result = Route-States-Cost-Stats.

test(start_is_goal, Route-Cost == []-0) :-
    search(a, ==(a), drive, Route, [cost(Cost)]).

test(goal_test_binds, Found == 7) :-
    search(start, =(at(Found)), one_move(go, at(7), 1), _, []).

test(more_starts, States == [d, e]) :-
    search(a, ==(e), drive, _, [also_from([d]), states(States)]).

test(cheapest_within_depth, Route == [b, e]) :-
    search(a, ==(e), drive, Route, [max_depth(2)]).

test(shortest_within_cost, Route == [c, d, e]) :-
    search(a, ==(e), drive, Route, [strategy(breadth_first), max_cost(8)]).

test(greedy_search_does_not_reopen_without_end, fail) :-
    search(0-0, never, rough_grid, _,
           [strategy(best_first), heuristic(to_centre), max_nodes(20000)]).

test(beyond_the_bound, fail) :-
    search(0, ==(9), count, _, [max_cost(8)]).

test(ordered_backtracking, all(Route == [[c, d, e], [b, e], [b, d, e]])) :-
    search(a, ==(e), drive, Route, [strategy(backtrack), order(far)]).

test(dead_end, all(Route == [[b, e]])) :-
    search(a, ==(e), drive, Route, [strategy(backtrack), dead_end(==(d))]).

test(every_kind_of_term_is_kept) :-
    Big is 1 << 200,
    Term = f(-1, 23, 24, -129, 1152921504606846975, -1152921504606846976, Big, -0.5, "text", [],
             [[x], -7, y|z], 'é'),
    search(start, \==(start), one_move(g(X, X, _), Term, 0.5), [Action],
           [states([_, End]), cost(Cost)]),
    End-Cost == Term-0.5,
    Action =@= g(Y, Y, _).

test(deep_state) :-
    numlist(1, 20000, Numbers),
    foldl([N, T, f(T, N)]>>true, Numbers, nil, Deep),
    search(start, \==(start), one_move(go, Deep, 1), _, [states([_, End])]),
    End == Deep.

test(state_not_ground, error(instantiation_error)) :-
    search(start, never, one_move(go, f(_), 1), _, []).
test(cyclic_state, error(type_error(acyclic_term, _))) :-
    State = f(State, x),
    search(State, never, drive, _, []).
test(negative_cost, error(domain_error(not_less_than_zero, -1))) :-
    search(start, never, one_move(go, b, -1), _, []).
test(cost_not_a_number, error(type_error(number, far))) :-
    search(start, never, one_move(go, b, far), _, []).
test(negative_estimate, error(domain_error(not_less_than_zero, -2))) :-
    search(a, never, drive, _, [heuristic(constant(-2))]).
test(no_estimate, error(existence_error(value, a))) :-
    search(a, never, drive, _, [heuristic(never)]).
test(unknown_option, error(domain_error(search_option, depth(3)))) :-
    search(a, never, drive, _, [depth(3)]).
test(unknown_strategy, error(domain_error(search_strategy, astar))) :-
    search(a, never, drive, _, [strategy(astar)]).
test(unknown_picture, error(domain_error(picture_file, 'a.png'))) :-
    search(a, never, drive, _, [draw('a.png')]).
test(out_of_nodes, error(resource_error(nodes))) :-
    search(0, never, count, _, [max_nodes(100)]).
test(endless_successors, error(resource_error(nodes))) :-
    search(0, never, endless, _, [max_nodes(100)]).
test(out_of_time, error(resource_error(time))) :-
    search(0, never, count, _, [time_limit(0.01)]).
test(exception_passes, throws(oops)) :-
    search(0, [_]>>throw(oops), count, _, []).

test(open_and_closed, Lines == [
        "step  state        OPEN                                CLOSED",
        "0     start        [b (g=0 h=5 f=5)]                   []",
        "1     b            [e (g=5 h=0 f=5), d (g=4 h=3 f=7)]  [b (g=0 h=5 f=5)]",
        "2     e is a goal  [d (g=4 h=3 f=7)]                   [e (g=5 h=0 f=5), b (g=0 h=5 f=5)]"]) :-
    trace_of(search(b, ==(e), drive, _, [heuristic(far), trace(true)]), Lines).

test(backtracking_table, Lines == [
        "step  CS  SL         NSL              DE",
        "0     a   [a]        [a]              []",
        "1     b   [b, a]     [b, c, a]        []",
        "2     d   [d, b, a]  [d, e, b, c, a]  []",
        "3     e   [e, b, a]  [e, b, c, a]     [d]"]) :-
    trace_of(search(a, ==(e), drive, _, [strategy(backtrack), dead_end(==(d)), trace(true)]),
             Lines).

:- end_tests(search).

:- begin_tests(and_or_search).

test(cheapest, Solution-Cost == solved(a, [solved(b, [C]), C])-6) :-
    and_or_search(a, ==(p), reduce, Solution, [cost(Cost)]),
    C = solved(c, [solved(p, [])]).

test(shallowest, Cost == 9) :-
    and_or_search(a, ==(p), reduce, _, [strategy(breadth_first), cost(Cost)]).

test(within_depth, Cost == 9) :-
    and_or_search(a, ==(p), reduce, _, [max_depth(2), cost(Cost)]).

test(futile, fail) :-
    and_or_search(a, ==(p), reduce, _, [futility(5)]).

test(revisions, Lines == [
        "step  expanded  revised",
        "0     c         [c: 0 -> 2 SOLVED by p]"]) :-
    trace_of(and_or_search(c, ==(p), reduce, _, [trace(true)]), Lines).

test(parts_not_a_list, error(type_error(list, b))) :-
    and_or_search(a, never, [_, b, 1]>>true, _, []).

:- end_tests(and_or_search).

:- begin_tests(game_search).

test(no_move, fail) :-
    game_search(3, branch, =, _, []).

test(values_keep_their_type, Values == [Big, 2.0, -3]) :-
    Big is 10 ** 30 + 1,
    findall(Value,
            ( member(Leaf, [Big, 2.0, -3]), game_search([Leaf], branch, =, _, [value(Value)]) ),
            Values).

test(deepening_ends_with_the_tree, Move-Value == 2-4) :-
    game_search([[1, 9], [4, 5], [4]], branch, [T, V]>>( number(T) -> V = T ; V = 0 ), Move,
                [time_limit(600), transpositions(true), value(Value)]).

test(bounds_and_cuts, Lines == [
        "step  ply  player  position     alpha  beta  event",
        "0     0    MAX     [3,[2,9,9]]  -inf   inf   enter",
        "1     1    MIN     3            -inf   inf   value 3",
        "2     1    MIN     [2,9,9]      3      inf   enter",
        "3     2    MAX     2            3      inf   value 2",
        "4     1    MIN     [2,9,9]      3      2     alpha cut: 2 moves pruned",
        "5     1    MIN     [2,9,9]      3      2     back up <= 2",
        "6     0    MAX     [3,[2,9,9]]  3      inf   back up 3"]) :-
    trace_of(game_search([3, [2, 9, 9]], branch, =, _, [trace(true)]), Lines).

test(value_not_a_number, error(type_error(number, win))) :-
    game_search([win], branch, =, _, []).

:- end_tests(game_search).

% The last variable clashes with the first, whatever lies between them.
values_tried(Strategy, Count) :-
    Bit = [0, 1],
    once(constraint_search([A-Bit, _-Bit, _-Bit, _-Bit, _-Bit, Z-Bit], [A > Z],
                           [strategy(Strategy), choice(given), stats(Stats)])),
    A-Z == 1-0,
    memberchk(generated(Count), Stats).

:- begin_tests(constraint_search).

test(all_solutions, all(X-Y == [1-2, 1-3, 2-3])) :-
    constraint_search([X-[1, 2, 3], Y-[1, 2, 3]], [X < Y], [choice(given)]).

test(backjumping_tries_fewer_values, Plain-Jumping == 69-13) :-
    values_tried(backtrack, Plain),
    values_tried(backjumping, Jumping).

test(values_by_score, all(X == [3, 2, 1])) :-
    constraint_search([X-[1, 2, 3]], [], [order([_, V, Score]>>(Score is -V))]).

test(only_the_first_score_counts, all(X == [1, 2])) :-
    constraint_search([X-[1, 2]], [], [order([_, _, Score]>>member(Score, [0, 1]))]).

test(a_value_without_a_score, error(existence_error(value, x(1) = 2))) :-
    constraint_search([_-[1, 2]], [], [order([_, V, Score]>>(V-Score = 1-0))]).

test(bound_and_local_variables, all(Y == [b])) :-
    constraint_search([a-[a, b], Y-[a, b]], [( member(Z, [a]), Z \== Y )], []).

test(unsatisfiable, fail) :-
    constraint_search([X-[1, 2], Y-[1, 2], Z-[1, 2]], [X \= Y, Y \= Z, X \= Z], []).

test(repeated_variable, error(domain_error(distinct_variables, _))) :-
    constraint_search([X-[1], X-[2]], [], []).

:- end_tests(constraint_search).
