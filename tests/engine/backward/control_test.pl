:- use_module(library(plunit)).

:- dynamic event/1.

events(Goal, Events) :-
    retractall(event(_)),
    ignore(catch(Goal, Ball, log(caught(Ball)))),
    findall(Event, event(Event), Events).

log(Event) :- assertz(event(Event)).

is_deterministic(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> true ; !, fail ).

:- begin_tests(cleanup).

test(after_exit, E == [goal, exit, next]) :-
    events(( setup_call_catcher_cleanup(true, log(goal), Why, log(Why)), log(next) ), E).
test(after_failure, E == [fail]) :-
    events(setup_call_catcher_cleanup(true, fail, Why, log(Why)), E).
test(after_exception, E == [exception(oops), caught(oops)]) :-
    events(setup_call_catcher_cleanup(true, throw(oops), Why, log(Why)), E).
test(waits_for_the_cut, E == [1, !, next]) :-
    events(( setup_call_catcher_cleanup(true, member(X, [1, 2]), Why, log(Why)), log(X), !, log(next) ), E).
test(runs_before_a_failing_test_after_a_cut, E == [cleaned]) :-
    events(cut_then_fail, E).
test(innermost_first, E == [inner, outer]) :-
    events(once(call_cleanup(call_cleanup(member(_, [1, 2]), log(inner)), log(outer))), E).
test(a_handler_that_raises_stops_no_other, E == [outer, caught(oops)]) :-
    events(once(call_cleanup(call_cleanup(member(_, [1, 2]), throw(oops)), log(outer))), E).
test(a_catch_that_was_left_stays_inactive, E == [cleaned, caught(late)]) :-
    events(( catch(call_cleanup(member(_, [1, 2]), log(cleaned)), _, log(wrong)), throw(late) ), E).
test(runs_when_an_error_follows_the_cut, E = [cleaned, caught(error(existence_error(_, _), _))]) :-
    events(cut_then_unknown, E).
test(runs_when_a_nested_query_ends_in_such_an_error, E == [cleaned]) :-
    events(catch(with_output_to(string(_), format("~@", [cut_then_unknown])), _, true), E).

:- end_tests(cleanup).

cut_then_unknown :- ( call_cleanup(member(_, [1, 2]), log(cleaned)) -> not_defined_anywhere ; true ).

cut_then_fail :- call_cleanup(member(X, [1, 2]), log(cleaned)), !, X > 1.

:- begin_tests(continuations).

test(no_shift, K == 0) :- reset(true, _, K).
test(resumes_twice, E == [before, got(1), after(a), after(b)]) :-
    events(( reset(shifter, ball(N, X), K), log(got(N)), forall(member(X, [a, b]), K) ), E).
test(skips_a_reset_that_does_not_match, B == outer) :-
    reset(reset(shift(outer), inner, _), B, _).
test(takes_a_catch_along, E == [inside(late), next]) :-
    events(( reset(catch(( shift(a), throw(late) ), B, log(inside(B))), a, K), K, log(next) ), E).
test(leaves_no_catch_behind, E == [caught(late)]) :-
    events(( reset(catch(( member(_, [1, 2]), shift(a) ), _, log(wrong)), a, _), throw(late) ), E).
test(a_catch_leaves_no_choice) :-
    is_deterministic(( reset(catch(( shift(a), shift(b) ), _, true), a, K), reset(K, b, _) )).
test(without_reset, error(existence_error(_, _))) :- shift(lost).
test(not_through_findall, error(existence_error(_, _))) :- reset(findall(_, shift(x), _), _, _).
test(forged, error(type_error(continuation, _))) :- call_continuation(['$frame'(123456, x)]).

test(keeps_saved_registers_with_their_clause, error(type_error(continuation, _))) :-
    reset(woken_in_a_clause, out, call_continuation(Frames)),
    once(append(Inner, [_Clause], Frames)),
    call_continuation(Inner).

:- end_tests(continuations).

woken_in_a_clause :- freeze(X, shift(out)), log(Y), X = 1, X > 0, log(Y), log(Y).

:- table cuts_its_table/1.

cuts_its_table(Level) :- prolog_cut_to(Level), log(cut).
cuts_its_table(_) :- log(second_clause).

cuts_past_a_condition(Level) :-
    member(_, [1, 2]),
    (   member(_, [1, 2]), prolog_cut_to(Level) -> log(then) ; log(else) ).

:- begin_tests(far_cuts).

test(past_a_condition, E == [then]) :-
    events(( prolog_current_choice(Level), cuts_past_a_condition(Level), fail ), E).
test(past_a_table_being_filled, E == [cut, cut]) :-
    events(( member(_, [1, 2]), prolog_current_choice(Level), cuts_its_table(Level) ), E).

:- end_tests(far_cuts).

shifter :- log(before), shift(ball(1, X)), log(after(X)).

:- begin_tests(wakeups).

test(before_a_neck_cut, X == 2) :- dif(X, 1), first_that_fits(X).
test(before_a_guard, Y == 5) :- freeze(X, Y = 5), head_then_guard(X, Y).
test(before_a_condition_commits, R == else) :- dif(X, a), ( X = a -> R = then ; R = else ).
test(choices_of_a_hook_are_cut, Ys == [a]) :-
    findall(Y, ( freeze(X, member(Y, [a, b])), first_that_fits(X) ), Ys).
test(choices_of_a_hook_are_tried, Y == 7) :-
    freeze(X, member(Y, [-1, 7])), head_then_guard(X, Y), !.

:- end_tests(wakeups).

first_that_fits(1) :- !.
first_that_fits(2).

head_then_guard(go, Y) :- Y > 0, !.

:- begin_tests(selection).

test(by_a_later_argument) :- is_deterministic(colour(_, green)).
test(by_complementary_tests) :- is_deterministic(sign_name(5, _)).
test(by_a_test_on_a_list_item) :- is_deterministic(smaller_ones([1, 5, 2], 3, _)).
test(aliased_arguments, Vs == [1, -1]) :- findall(V, unit(V, V), Vs).
test(tests_on_other_numbers, S == positive) :- once(sign_name(0.5, S)).

:- end_tests(selection).

colour(grass, green).
colour(sky, blue).

sign_name(N, positive) :- N > 0.
sign_name(N, other) :- N =< 0.

smaller_ones([], _, []).
smaller_ones([X|Xs], Limit, [X|Ys]) :- X < Limit, smaller_ones(Xs, Limit, Ys).
smaller_ones([X|Xs], Limit, Ys) :- Limit =< X, smaller_ones(Xs, Limit, Ys).

unit(X, 1) :- X > 0.
unit(X, -1) :- X =< 0.

:- begin_tests(limits).

test(time, throws(time_limit_exceeded)) :- call_with_time_limit(0.02, ( repeat, fail )).
test(inferences, R == inference_limit_exceeded) :- call_with_inference_limit(forever, 1000, R).
test(inferences_for_each_solution, Rs == [true, !]) :-
    findall(R, call_with_inference_limit(member(_, [a, b]), 1000, R), Rs).
test(every_setup_is_cleaned_up, forall(member(End, [true, member(_, [1, 2]), fail, throw(x)]))) :-
    forall(between(1, 60, Limit),
           ( events(call_with_inference_limit(open_and_close(End), Limit, _), Events),
             include(==(opened), Events, Opened),
             include(==(closed), Events, Closed),
             same_length(Opened, Closed) )).
test(an_endless_setup, R == inference_limit_exceeded) :-
    call_with_inference_limit(setup_call_cleanup(forever, true, true), 1000, R).
test(an_endless_cleanup, R == inference_limit_exceeded) :-
    call_with_inference_limit(call_cleanup(true, forever), 1000, R).
test(a_limit_inside_a_setup, R == inference_limit_exceeded) :-
    setup_call_cleanup(call_with_inference_limit(numlist(1, 200, _), 20, R), true, true).
test(inferences_of_a_cyclic_goal, R == inference_limit_exceeded) :-
    Goal = (true, Goal),
    call_with_inference_limit(Goal, 1000, R).
test(exponential_expression, error(resource_error(_))) :-
    numlist(1, 60, Levels),
    foldl([_, E, E + E]>>true, Levels, 1, Expression),
    _ is Expression.
test(cyclic_expression, error(type_error(_, _))) :- X = X + 1, _ is X.
test(cyclic_clause, error(representation_error(_))) :- X = f(X), assertz(event(X)).
test(too_many_arguments, error(representation_error(_))) :- functor(Goal, f, 5000), Goal.

:- end_tests(limits).

forever :- forever.

open_and_close(End) :-
    repeat,
    catch(once(setup_call_cleanup(log(opened), End, log(closed))), x, true),
    fail.

:- begin_tests(large_clauses).

test(many_goals, N == 5000) :-
    counting_body(5000, 0, Last, Body),
    assertz((many_goals(Last) :- Body)),
    many_goals(N).
test(many_arguments) :-
    numlist(1, 1000, Numbers),
    Fact =.. [wide|Numbers],
    assertz(Fact),
    functor(Goal, wide, 1000),
    Goal,
    Goal == Fact.

:- end_tests(large_clauses).

counting_body(0, Last, Last, true) :- !.
counting_body(N, Value, Last, (Next is Value + 1, Body)) :- M is N - 1, counting_body(M, Next, Last, Body).

:- begin_tests(lambdas).

test(bound_variables_are_shared, Ys == [3, 6]) :- scaled(3, [1, 2], Ys).
test(unbound_variables_are_copied) :- copied([1, 2], V), var(V).
test(free_variables_are_shared, V == 1) :- same_value([1, 1], V), \+ same_value([1, 2], _).
test(a_cut_stays_inside, Ys == [[a], [a]]) :- findall(Y, first_of_each([[a, b]], Y), Ys).
test(the_clause_keeps_its_text) :- scaled(1, [], _), clause(scaled(_, _, _), maplist(_>>_, _, _)).

:- end_tests(lambdas).

scaled(K, Xs, Ys) :- maplist([X, Y]>>(Y is K * X), Xs, Ys).
copied(Xs, V) :- maplist([X]>>(X = V), Xs).
same_value(Xs, V) :- maplist({V}/[X]>>(X = V), Xs).
first_of_each(Lists, Firsts) :- member(_, [1, 2]), maplist([L, X]>>(member(X, L), !), Lists, Firsts).
