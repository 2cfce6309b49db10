:- use_module(library(production)).

:- dynamic a/1, b/1, c/1, edge/2, path/2, derived/1.

colour(red).
colour(green).

low(X) :- a(X), X < 10.

counted_low(X) :- nb_getval(calls, N), More is N + 1, nb_setval(calls, More), low(X).

% Replaces the rules and the facts.
given(Rules, Facts) :-
    retractall(rule(_)),
    forall(member(Old, [a(_), b(_), c(_), edge(_, _), path(_, _), derived(_)]), retractall(Old)),
    forall(member(Rule, Rules), assertz(rule(Rule))),
    maplist(assertz, Facts).

output(Options, Text) :- with_output_to(string(Text), run_rules(Options)).

conflict(Strategy, Text) :-
    given([(first when a(X) then write(X)),
           (second when b(X) then write(X)),
           (third when a(X), X > 1 then write(s))],
          [b(0), a(1), a(2), b(3)]),
    output([strategy(Strategy)], Text).

:- begin_tests(production).

test(recency, Text == "32s10") :- conflict(recency, Text).
test(specificity, Text == "s3210") :- conflict(specificity, Text).
test(order, Text == "1203s") :- conflict(order, Text).
test(breadth, Text == "012s3") :- conflict(breadth, Text).

test(priority_comes_first, Text == "ab") :-
    given([(low priority -1 when b(_) then write(b)), (high when a(_) then write(a))],
          [a(1), b(1)]),
    output([], Text).

test(closure_is_a_set, Count-Fired == 9-12) :-
    given([(base when edge(X, Y) then add(path(X, Y))),
           (step when path(X, Y), edge(Y, Z) then add(path(X, Z)))],
          [edge(1, 2), edge(2, 3), edge(3, 1), edge(3, 1)]),
    run_rules([fired(Fired)]),
    aggregate_all(count, path(_, _), Count).

test(a_run_goes_on_where_the_last_stopped, Texts == ["3", "21", "", "4", "4321"]) :-
    given([(show when a(X) then write(X))], [a(1), a(2), a(3)]),
    output([limit(1)], A), output([], B), output([], C),
    assertz(user:a(4)), output([], D),
    reset_rules, output([], E),
    Texts = [A, B, C, D, E].

test(an_unblocked_match_fires_again, Text == "1") :-
    given([(once when a(X), \+ b(X) then add(b(X)), write(X))], [a(1)]),
    output([], _),
    retract(b(1)),
    output([], Text).

test(halt_ends_the_run_after_the_firing, all(X == [3])) :-
    given([(count when F <- a(N) then ( N >= 2 -> halt ; true ), M is N + 1, modify(F, a(M)))],
          [a(0)]),
    run_rules,
    a(X).

test(any_numbers, all(X == [1.5, 4611686018427387904])) :-
    given([(grow when a(N), N > 0.5 then M is N * 2, add(b(M)))],
          [a(2305843009213693952), a(0.75), a(0)]),
    run_rules,
    b(X).

test(structures, all(X == [g([2], "s")])) :-
    given([(take when a(f([H|T], S)), H == 1 then add(b(g(T, S))))],
          [a(f([1, 2], "s")), a(f([], x)), a(3)]),
    run_rules,
    b(X).

test(a_condition_calls_prolog, all(X == [1-red, 1-green])) :-
    given([(paint when a(N), colour(C) then add(b(N-C)))], [a(1)]),
    run_rules,
    b(X).

test(a_called_condition_follows_working_memory, Text == "5;done") :-
    given([(warn priority 1 when low(X) then write(X), write(;)),
           (use when F <- a(20) then modify(F, a(5))),
           (end priority -1 when true then write(done))],
          [a(20)]),
    output([], Text).

test(an_aggregate_sees_the_rules_changes, all(X == [2])) :-
    given([(copy when a(X) then add(b(X))),
           (total priority -1 when aggregate_all(count, b(_), N) then add(c(N)))],
          [a(1), a(2)]),
    run_rules,
    c(X).

test(negation_with_a_test, Text == "123") :-
    given([(least when F <- a(X), \+ ( a(Y), Y < X ) then write(X), remove(F))],
          [a(2), a(1), a(3)]),
    output([], Text).

test(negated_conjunction, Text == "2") :-
    given([(lone when a(X), \+ ( b(X), c(X) ) then write(X))], [a(1), a(2), b(1), b(2), c(1)]),
    output([], Text).

test(dynamic_predicate_with_rules, Text == "7") :-
    given([(show when derived(X) then write(X)), (make when a(X) then add(b(X)))],
          [a(7), (derived(X) :- b(X))]),
    output([], Text).

test(actions_may_assert_and_retract, Text == "1") :-
    given([(move when a(X) then retract(a(X)), assertz(b(X))),
           (show when b(X), \+ a(X) then write(X))], [a(1)]),
    output([], Text).

test(a_rule_may_add_a_rule, Text == "1") :-
    given([(learn when a(X) then assertz((rule learnt when b(X) then write(X))))],
          [a(1), b(1), b(2)]),
    output([], Text).

test(removal_takes_every_copy, fail) :-
    given([(clear when F <- a(_) then remove(F))], [a(1), a(1)]),
    run_rules,
    a(_).

test(origin, all(Why == [join-[a(1), b(1)]])) :-
    given([(join priority 2 when F <- a(X), b(X) then remove(F), add(c(X)))], [a(1), b(1), c(0)]),
    run_rules,
    added_by(c(_), Name, Premises),
    Why = Name-Premises.

test(a_called_condition_is_not_matched_again_for_every_firing, true(Calls =< 200)) :-
    findall(b(N), between(1, 100, N), Facts),
    given([(r when b(N), counted_low(_), \+ c(N) then add(c(N)))], [a(1)|Facts]),
    nb_setval(calls, 0),
    run_rules([fired(100)]),
    nb_getval(calls, Calls).

test(trace, Text == "cycle 1\n  fire  r: a(2)\n        r: a(1)\ncycle 2\n  fire  r: a(1)\n") :-
    given([(r when a(_) then true)], [a(1), a(2)]),
    output([trace(true)], Text).

test(an_exception_keeps_earlier_changes, all(X == [1])) :-
    given([(r when a(X) then add(b(X)), Y is X // 0, add(c(Y)))], [a(1)]),
    catch(run_rules, error(evaluation_error(zero_divisor), _), true),
    b(X).

test(a_rule_keeps_its_place_when_its_predicates_change, Text == "firstsecond") :-
    given([(first when a(X), derived(X) then write(first)), (second when a(_) then write(second))],
          [a(1)]),
    run_rules([limit(0)]),
    assertz(user:(derived(Y) :- Y > 0)),
    output([strategy(order)], Text).

test(resetting_fires_each_match_again, Texts == ["x21", "x", "x21"]) :-
    given([(plain when a(X), \+ b(X) then write(X)),
           (opaque priority 1 when aggregate_all(count, a(_), 3) then write(x))],
          [a(1), a(2), a(3), b(3)]),
    findall(Text, ( member(Limit, [9, 1, 9]), output([limit(Limit)], Text), reset_rules ), Texts).

test(too_many_conditions, error(representation_error(rule_size))) :-
    findall(a(_), between(1, 501, _), Patterns),
    comma_list(Conditions, Patterns),
    given([(r when Conditions then true)], []),
    run_rules.
test(failed_action, error(action_failed(r))) :-
    given([(r when true then fail)], []),
    run_rules.
test(unbound_fact, error(instantiation_error)) :-
    given([(r when true then add(a(_)))], []),
    run_rules.
test(static_fact, error(permission_error(modify, static_procedure, _))) :-
    given([(r when true then add(colour(blue)))], []),
    run_rules.
test(malformed_rule, error(type_error(production_rule, _))) :-
    given([(r when a(_))], []),
    run_rules.
test(nested_run, error(permission_error(reenter, _, _))) :-
    given([(r when true then run_rules)], []),
    run_rules.
test(unknown_strategy, error(domain_error(rule_strategy, depth))) :-
    run_rules([strategy(depth)]).

:- end_tests(production).
