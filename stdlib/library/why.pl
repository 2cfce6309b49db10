% Why an answer holds, and why there is none.
%
% A goal is run again by an interpreter that leaves a trace: node(Module:Goal, How, Premises).
% system/proofs.pl turns a trace into a proof. Predicates that are tabled, or that backward chaining
% tables, are interpreted through the table justified/4, and stand in the trace as lemmas.

:- module('$why', [why/1, why/2, why_not/1, why_not/2, '$justification'/4]).

:- meta_predicate why(0), why(0, -), why_not(0), why_not(0, -).

%!  why(:Goal) is nondet.
%!  why(:Goal, -Proof) is nondet.
%   Prints or gives a derivation of each distinct answer to Goal. To pick the method, ask
%   `why(ask(Goal, [by(Method)]))`. A proof is `proof(Conclusion, Reason, Premises)`; see
%   docs/explanations.md.

why(Goal) :-
    why(Goal, Proof),
    show(Proof).

show(Proof) :-
    \+ \+ ( copy_term_nat(Proof, Plain),
            term_variables(Plain, Variables),
            foldl(name_unknown, Variables, 0, _),
            print_proof(Plain)
          ).

name_unknown('$VAR'(Name), Number, Next) :-
    format(atom(Name), '_~p', ['$VAR'(Number)]),
    Next is Number + 1.

why(Qualified, Proof) :-
    question(Qualified, Method, Goal),
    (   ground(Goal)
    ->  once(derive(Method, Goal, Trace))
    ;   distinct(Goal, derive(Method, Goal, Trace))
    ),
    '$trace_proof'(Trace, Proof).

question(Qualified, Method, Question) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    '$refresh_backward',
    (   asked(Goal, Module, Inner, Options)
    ->  '$ask_method'(Options, Method),
        strip_module(Module:Inner, Home, Plain),
        Question = Home:Plain
    ;   Question = Module:Goal,
        (   is_datalog([Question], t)
        ->  Method = backward
        ;   Method = either
        )
    ).

asked(Goal, Module, Inner, Options) :-
    (   Goal = ask(Inner)
    ->  Options = []
    ;   Goal = ask(Inner, Options)
    ),
    \+ '$program_predicate'(Module:Goal, _, _).

% Over rules without cuts and functions, backward chaining always ends, and agrees with Prolog.
is_datalog([], _).
is_datalog([Module:Goal|Goals], Seen) :-
    callable(Goal),
    (   parts(Goal, Module, Parts)
    ->  append(Parts, Goals, Next),
        is_datalog(Next, Seen)
    ;   '$program_predicate'(Module:Goal, Home, Called),
        is_flat(Called),
        functor(Called, Name, Arity),
        (   ( get_assoc(Home:Name/Arity, Seen, _) ; '$definition_stamp'(Home:Called, facts) )
        ->  is_datalog(Goals, Seen)
        ;   functor(Head, Name, Arity),
            forall(clause(Home:Head, _), is_flat(Head)),
            findall(Home:Body, ( clause(Home:Head, Body), Body \== true ), Next, Goals),
            put_assoc(Home:Name/Arity, Seen, true, Seen1),
            is_datalog(Next, Seen1)
        )
    ).

parts((A, B), Module, Parts) => Parts = [Module:A, Module:B].
parts((A ; B), Module, Parts) => Parts = [Module:A, Module:B].
parts(\+ Goal, Module, Parts) => Parts = [Module:Goal].
parts(not(Goal), Module, Parts) => Parts = [Module:Goal].
parts(A = B, _, Parts) => is_flat(A = B), Parts = [].
parts(Goal, _, Parts) =>
    functor(Goal, Name, 2),
    memberchk(Name, [\=, ==, \==, <, >, =<, >=, =:=, =\=, @<, @>, @=<, @>=]),
    Parts = [].

is_flat(Goal) :-
    \+ ( compound(Goal), '$argument'(Goal, Argument), compound(Argument), \+ ground(Argument) ).

% Runs Action by Prolog and, should that overflow the stack, by backward chaining.
by_either(Action) :-
    Overflow = error(resource_error(stack_overflow), _),
    catch(call(Action, prolog), Overflow,
          catch(call(Action, backward), error(backward_error(_), _), throw(Overflow))).

derive(either, Goal, Trace) =>
    by_either(derive_by(Goal, Trace)).
derive(forward, Goal, Trace) =>
    forward_derivation(Goal, Steps),
    Trace = node(Goal, forward(Steps), []).
derive(refutation(Options), Goal, Trace) =>
    '$refutation'(Goal, Steps, Options),
    Trace = node(Goal, refutation(Steps), []).
derive(Method, Module:Goal, Trace) =>
    (   Method == backward
    ->  '$backward_call'(Module:Goal, _) % This refuses what backward chaining cannot take.
    ;   true
    ),
    '$solve'(Goal, Module, '$why':premise(Method), Premises, []),
    (   Premises = [Only]
    ->  Trace = Only
    ;   Trace = node(Module:Goal, conjunction, Premises)
    ).

derive_by(Goal, Trace, Method) :-
    derive(Method, Goal, Trace).

run(prolog, Goal) :-
    call(Goal).
run(backward, Goal) :-
    '$backward'(Goal).

% Solves one goal of a body, and describes the list of its trace.
premise(_, '$refuted'(Condition), Module, Trace, Rest) =>
    Trace = [node(Module:(\+ Condition), absent, [])|Rest].
premise(Method, Goal, Module, Trace, Rest), '$program_predicate'(Module:Goal, Home, Head) =>
    Trace = [node(Home:Head, How, Premises)|Rest],
    route(Method, Home:Head, Route),
    follow(Route, Method, Home:Head, How, Premises).
premise(_, Goal, Module, Trace, Rest), asked(Goal, Module, _, _) =>
    Trace = [Node|Rest],
    question(Module:Goal, Method, Question),
    distinct(Question, derive(Method, Question, Node)).
premise(Method, phrase(Body, List), Module, Trace, Rest) =>
    premise(Method, phrase(Body, List, []), Module, Trace, Rest).
premise(Method, phrase(Body, Before, After), Module, Trace, Rest), callable(Body) =>
    '$grammar_goal'(Body, Before, After, Goal),
    '$solve'(Goal, Module, '$why':premise(Method), Trace, Rest).
premise(Method, Goal, Module, Trace, Rest) =>
    run(Method, Module:Goal),
    (   ( Goal = (\+ _) ; Goal = not(_) )
    ->  How = absent
    ;   How = builtin
    ),
    Trace = [node(Module:Goal, How, [])|Rest].

route(Method, Goal, Route) :-
    (   '$forward_holder'(Goal, Holder),
        Holder \== Goal
    ->  Route = forward
    ;   '$is_moded'(Goal)
    ->  Route = moded
    ;   (   '$predicate_property'(Goal, tabled)
        ;   Method == backward,
            '$definition_stamp'(Goal, rules(_))
        )
    ->  Route = (table)
    ;   Route = clauses
    ).

follow(clauses, Method, Goal, clause(Reference, Body), Premises) :-
    Goal = Module:_,
    '$choice'(Cut),
    (   Method == backward
    ->  simplest_clause(Goal, Body, Reference),
        acyclic_term(Goal)
    ;   clause(Goal, Body, Reference)
    ),
    '$solve_body'(Body, Module, Cut, '$why':premise(Method), Premises, []).
follow(forward, _, Goal, forward, []) :-
    call(Goal).
follow(table, Method, Goal, lemma(Method, Call, Answer), []) :-
    copy_term_nat(Goal, Call),
    '$justification'(Method, Goal, _, _),
    copy_term_nat(Goal, Answer).
follow(moded, Method, Goal, best(Method), []) :-
    call(Goal).

% Facts and rules that do not call their own predicate come first, which makes for short proofs.
% A cut fixes the order.
simplest_clause(Goal, Body, Reference) :-
    (   '$definition_stamp'(Goal, rules(_)),
        \+ ( clause(Goal, Any), body_goal(Any, Part), Part == ! )
    ->  Goal = _:Head,
        (   clause(Goal, Body, Reference),
            \+ recurs(Head, Body)
        ;   clause(Goal, Body, Reference),
            recurs(Head, Body)
        )
    ;   clause(Goal, Body, Reference)
    ).

recurs(Head, Body) :-
    body_goal(Body, Goal),
    nonvar(Goal),
    same_functor(Head, Goal),
    !.

body_goal(Body, Goal) :-
    (   nonvar(Body),
        ( Body = (A, B) ; Body = (A ; B) ; Body = (A -> B) ; Body = (A *-> B) )
    ->  ( body_goal(A, Goal) ; body_goal(B, Goal) )
    ;   Goal = Body
    ).

% The first derivation of an answer rests on earlier answers only, so it is not circular.
:- table justified(_, _, _, first).

justified(Method, Module, Head, How-Premises) :-
    follow(clauses, Method, Module:Head, How, Premises),
    (   '$is_moded'(Module:Head)
    ->  justify_best(Premises)
    ;   true
    ).

% The answers of moded tables come from the tables themselves, and are justified afterwards.
justify_best([]).
justify_best([node(Goal, How, Below)|Premises]) :-
    (   How = best(Method)
    ->  '$justification'(Method, Goal, _, _)
    ;   justify_best(Below)
    ),
    justify_best(Premises).

'$justification'(Method, Module:Head, How, Premises) :-
    justified(Method, Module, Head, Found),
    Found = How-Premises.

%!  why_not(:Goal) is semidet.
%!  why_not(:Goal, -Account) is semidet.
%   For each rule that could conclude Goal, prints or gives the premise at which it fails, and in
%   turn the reasons for that, a few levels deep. If Goal holds they fail, and why_not/1 says so.

why_not(Goal) :-
    (   why_not(Goal, Account)
    ->  show(Account)
    ;   strip_module(Goal, _, Plain),
        print_message(informational, format('~p has an answer; why/1 shows it', [Plain])),
        fail
    ).

why_not(Qualified, Account) :-
    question(Qualified, Method, Goal),
    (   Method == either
    ->  by_either(failure(Goal, Trace))
    ;   Method == prolog
    ->  failure(Goal, Trace, prolog)
    ;   failure(Goal, Trace, backward)
    ),
    '$trace_proof'(Trace, Account).

failure(Goal, Trace, Method) :-
    \+ run(Method, Goal),
    explain_failure(Goal, Method, [], Trace).

deepest_account(4).

% Above holds the goals whose failure this one explains.
explain_failure(Module:Goal, Method, Above, Trace) :-
    (   nonvar(Goal),
        Goal = (_, _)
    ->  attempts(Method, Module:Goal, question, [Attempt]),
        attempt_trace(Method, Above, Attempt, Trace)
    ;   '$program_predicate'(Module:Goal, Home, Head)
    ->  explain_predicate(Home:Head, Method, Above, Trace)
    ;   ( Goal = phrase(Body, Before), After = [] ; Goal = phrase(Body, Before, After) ),
        callable(Body)
    ->  '$grammar_goal'(Body, Before, After, Expanded),
        strip_module(Module:Expanded, Owner, Plain),
        explain_failure(Owner:Plain, Method, Above, Trace)
    ;   ( Goal = (\+ Negated) ; Goal = not(Negated) ),
        copy_term(Negated, Instance),
        derive(Method, Module:Instance, Witness)
    ->  Trace = node(Module:Goal, fails(''), [Witness])
    ;   Trace = node(Module:Goal, fails(fails), [])
    ).

explain_predicate(Goal, Method, Above, Trace) :-
    length(Above, Depth),
    (   \+ forward_clause(Goal, _, _)
    ->  Trace = node(Goal, fails('no fact or rule matches'), [])
    ;   member(Earlier, Above),
        copy_term_nat(Earlier-Goal, PlainEarlier-Plain),
        PlainEarlier =@= Plain
    ->  Trace = node(Goal, fails('is the goal above again'), [])
    ;   is_superseded(Goal, Method)
    ->  Trace = node(Goal, fails('is not the answer that its table keeps'), [])
    ;   deepest_account(Depth)
    ->  Trace = node(Goal, fails('fails; why_not/1 can say more'), [])
    ;   attempts(Method, Goal, clauses, Attempts),
        maplist(attempt_trace(Method, [Goal|Above]), Attempts, Traces),
        (   Traces = [Only]
        ->  Trace = Only
        ;   Trace = node(Goal, fails(''), Traces)
        )
    ).

% A clause concludes Goal, but the modes of its table prefer another answer.
is_superseded(Module:Head, Method) :-
    '$is_moded'(Module:Head),
    \+ \+ ( forward_clause(Module:Head, Body, _), run(Method, Module:Body) ).

% For each clause that Prolog would try, the state in which it got furthest:
% attempt(Reference, Goal, Body, the premises that held, the next premise).
attempts(Method, Goal, Source, Attempts) :-
    Goal = _:Head,
    findall(Attempt,
            ( (   Source == clauses
              ->  forward_clause(Goal, Body, Reference)
              ;   Body-Reference = Head-none
              ),
              furthest(attempt(Reference, Goal, Body), Method, log(Attempt, Others)),
              (   Others == cut -> ! ; true )
            ),
            Attempts).

% Log is log(Attempt, Others), where Others is `cut` if the clause cut away those after it.
furthest(Clause, Method, Log) :-
    Clause = attempt(_, Module:_, Body),
    comma_list(Body, Premises),
    duplicate_term(log(none, cut), Notes),
    \+ ( '$choice'(Cut),
         (   advance(Premises, [], Clause, Module, Cut, Method, Notes)
         ;   nb_setarg(2, Notes, kept)
         ),
         fail
       ),
    Log = Notes.

advance([], _, _, _, _, _, _).
advance([Premise|Premises], Held, Clause, Module, Cut, Method, Log) :-
    note(Log, Clause, Held, Premise),
    '$solve_body'(Premise, Module, Cut, '$why':run_premise(Method), _, _),
    advance(Premises, [Premise|Held], Clause, Module, Cut, Method, Log).

run_premise(_, '$refuted'(_), _, _, _) =>
    true.
run_premise(Method, Goal, Module, _, _) =>
    run(Method, Module:Goal).

note(Log, attempt(Reference, Goal, Body), Held, Premise) :-
    (   arg(1, Log, attempt(_, _, _, Furthest, _)),
        \+ ( same_length(Furthest, Fewer), Held = [_|Fewer] )
    ->  true
    ;   nb_setarg(1, Log, attempt(Reference, Goal, Body, Held, Premise))
    ).

attempt_trace(Method, Above, attempt(Reference, Goal, Body, Held, Premise), Trace) :-
    Goal = Module:_,
    exclude(==(!), Held, Newest),
    strip_module(Module:Premise, Home, Plain),
    explain_failure(Home:Plain, Method, Above, Failure),
    foldl(add_held(Module), Newest, [Failure], Premises),
    (   Reference == none
    ->  Trace = node(Goal, fails(''), Premises)
    ;   Trace = node(Goal, failed_clause(Reference, Body), Premises)
    ).

add_held(Module, Premise, Later, [node(Module:Premise, holds, [])|Later]).
