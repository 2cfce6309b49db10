% Unit tests.

:- module(plunit, [begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1]).

:- dynamic unit/3.  % Name, Module, Options
:- dynamic open_unit/3.  % Name, Module, the module around it
:- multifile test/6.  % Unit, Name, Options, File:Line, Module, Call

%!  begin_tests(+Unit) is det.
%!  begin_tests(+Unit, +Options) is det.
%!  end_tests(+Unit) is det.
%   Enclose clauses `test(Name) :- Body` and `test(Name, Options) :- Body`, and their helpers, which
%   go into a module of their own. A test's options are a condition such as `X == 1`, `true(Cond)`,
%   `fail`, `throws(Ball)`, `error(Formal)`, `all(X == List)`, `set(X == List)`, `nondet` and
%   `forall(Generator)`. Tests and units also take `setup(G)`, `cleanup(G)`, `condition(G)`,
%   `blocked(Reason)` and `fixme(Reason)`.

begin_tests(Unit) :-
    begin_tests(Unit, []).

begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    prolog_load_context(module, Outer),
    atom_concat(plunit_, Unit, Module),
    retractall(unit(Unit, _, _)),
    assertz(unit(Unit, Module, Options)),
    asserta(open_unit(Unit, Module, Outer)),
    '$load_into'(Module, Outer),
    retractall(Module:term_expansion(_, _)),
    assertz(Module:(term_expansion(Term, Test) :- plunit:expand_test(Term, Test))).

end_tests(Unit) :-
    (   once(open_unit(Innermost, Module, Outer)),
        Innermost == Unit
    ->  once(retract(open_unit(Unit, Module, Outer))),
        '$load_into'(Outer)
    ;   existence_error(open_unit, Unit)
    ).

% The body becomes a predicate, so that it is compiled as any other code is.
expand_test(Term, [plunit:test(Unit, Name, Options, File:Line, Module, Call), (Call :- Body)]) :-
    (   Term = (Head :- Body)
    ->  true
    ;   Head = Term,
        Body = true
    ),
    test_head(Head, Name, Options),
    once(open_unit(Unit, Module, _)),
    source_location(File, Line),
    term_variables(Head, Variables),
    flag('$test_bodies', Count, Count + 1),
    atomic_list_concat(['$test_', Count], Helper),
    Call =.. [Helper|Variables].

test_head(test(Name), Name, []).
test_head(test(Name, Given), Name, Options) :-
    (   is_list(Given)
    ->  Options = Given
    ;   Options = [Given]
    ).

%!  run_tests is semidet.
%!  run_tests(+Spec) is semidet.
%   Runs all tests, or those of `Unit`, `Unit:Name` or a list of these. It reports on user_error,
%   and fails if a test does.

run_tests :-
    findall(Unit, unit(Unit, _, _), Units),
    run_tests(Units).

run_tests(Spec) :-
    (   is_list(Spec)
    ->  Specs = Spec
    ;   Specs = [Spec]
    ),
    findall(Verdict, ( member(Each, Specs), unit_verdict(Each, Verdict) ), Verdicts),
    maplist(count_of(Verdicts), [passed, failed, blocked], [Passed, Failed, Blocked]),
    (   Blocked > 0
    ->  print_message(informational, format('~D blocked', [Blocked]))
    ;   true
    ),
    (   Failed =:= 0
    ->  print_message(informational, format('All ~D tests passed', [Passed]))
    ;   print_message(informational, format('~D failed, ~D passed', [Failed, Passed])),
        fail
    ).

count_of(Verdicts, Verdict, Count) :-
    aggregate_all(count, member(Verdict, Verdicts), Count).

unit_verdict(Spec, Verdict) :-
    (   Spec = Unit:Name
    ->  true
    ;   Unit = Spec
    ),
    (   unit(Unit, Module, Options)
    ->  true
    ;   existence_error(unit_test, Unit)
    ),
    guarded(Options, Module, unit(Unit), findall(V, test_verdict(Unit, Name, V), Verdicts),
            Verdicts),
    member(Verdict, Verdicts).

test_verdict(Unit, Name, Verdict) :-
    test(Unit, Name, Options, Place, Module, Call),
    (   memberchk(forall(Generator), Options)
    ->  call(Module:Generator),
        Label = Name-Generator
    ;   Label = Name
    ),
    Test = test(Label, Place),
    guarded(Options, Module, Test, judge(Options, Module, Call, Test, Verdicts), Verdicts),
    member(Verdict, Verdicts).

% Runs Goal, which gives Verdicts, under the options that units and tests share.
guarded(Options, Module, Subject, Goal, Verdicts) :-
    goal_option(condition(Condition), Options),
    goal_option(setup(Setup), Options),
    goal_option(cleanup(Cleanup), Options),
    (   ( memberchk(blocked(_), Options) ; memberchk(fixme(_), Options) )
    ->  Verdicts = [blocked]
    ;   \+ call(Module:Condition)
    ->  Verdicts = []
    ;   outcome(Module:Setup, Outcome),
        (   Outcome = succeeded(_)
        ->  call_cleanup(once(Goal), Module:Cleanup)
        ;   complain(error, Subject, 'its setup did not succeed: ~p'-[Outcome]),
            Verdicts = [failed]
        )
    ).

% option/3 would take the condition X = 1 for an option.
goal_option(Option, Options) :-
    (   memberchk(Option, Options)
    ->  true
    ;   arg(1, Option, true)
    ).

outcome(Goal, Outcome) :-
    (   catch(call_cleanup(Goal, Exited = true), Ball, true),
        (   nonvar(Ball)
        ->  Result = raised(Ball)
        ;   Exited == true
        ->  Result = succeeded(det)
        ;   Result = succeeded(nondet)
        )
    ->  Outcome = Result
    ;   Outcome = failed
    ).

judge(Options, Module, Call, Test, [Verdict]) :-
    expectation(Options, Module:Call, Goal, Expected),
    outcome(Goal, Outcome),
    (   fault(Expected, Outcome, Module, Fault)
    ->  complain(error, Test, Fault),
        Verdict = failed
    ;   Verdict = passed,
        (   Outcome == succeeded(nondet),
            \+ memberchk(nondet, Options)
        ->  complain(warning, Test, 'it left a choice point'-[])
        ;   true
        )
    ).

expectation(Options, Call, Goal, Expected) :-
    (   member(Option, Options),
        special_expectation(Option, Call, Goal, Expected)
    ->  true
    ;   Goal = Call,
        convlist(condition, Options, Conditions),
        Expected = holds(Conditions)
    ).

special_expectation(fail, Call, Call, failure).
special_expectation(false, Call, Call, failure).
special_expectation(throws(Ball), Call, Call, ball(Ball)).
special_expectation(error(Formal), Call, Call, ball(error(Formal, _))).
special_expectation(error(Formal, Context), Call, Call, ball(error(Formal, Context))).
special_expectation(all(Test), Call, findall(Item, Call, Items), holds([Condition])) :-
    Test =.. [Relation, Item, Wanted],
    Condition =.. [Relation, Items, Wanted].
special_expectation(set(Test), Call, ( findall(Item, Call, Items), sort(Items, Set) ),
                    holds([Condition])) :-
    Test =.. [Relation, Item, Wanted],
    sort(Wanted, WantedSet),
    Condition =.. [Relation, Set, WantedSet].

condition(true(Condition), Condition).
condition(Condition, Condition) :-
    functor(Condition, Name, 2),
    memberchk(Name, [=, ==, =:=, =@=, \=, \==]).

fault(ball(Wanted), raised(Ball), _, Fault) =>
    \+ subsumes_term(Wanted, Ball),
    Fault = 'expected the exception ~p, got ~p'-[Wanted, Ball].
fault(ball(Wanted), _, _, Fault) =>
    Fault = 'expected the exception ~p, got none'-[Wanted].
fault(_, raised(Ball), _, Fault) =>
    message_to_string(Ball, Text),
    Fault = '~w'-[Text].
fault(failure, Outcome, _, Fault) =>
    Outcome \== failed,
    Fault = 'it succeeded, but should fail'-[].
fault(holds(_), failed, _, Fault) =>
    Fault = 'it failed'-[].
fault(holds(Conditions), _, Module, Fault) =>
    member(Condition, Conditions),
    \+ outcome(Module:Condition, succeeded(_)),
    Fault = 'wrong answer: ~p does not hold'-[Condition].

complain(Kind, Subject, Format-Arguments) :-
    format(string(Fault), Format, Arguments),
    (   Subject = test(Name, File:Line)
    ->  format(string(Text), 'test ~p: ~w', [Name, Fault]),
        '$report'(Kind, Text, File, Line)
    ;   print_message(Kind, format('~p: ~w', [Subject, Fault]))
    ).
