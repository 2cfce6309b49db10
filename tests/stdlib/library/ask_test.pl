% ask, why and why_not. Every proof is replayed against the program.
% skip modes: gc-stress

:- dynamic link/2.

reaches(X, Z) :- reaches(X, Y), link(Y, Z).
reaches(X, Y) :- link(X, Y).

link(a, b). link(b, c). link(c, a). link(c, d).

dead_end(X) :- reaches(a, X), \+ reaches(X, _).

same(X, X).
wraps(Y) :- same(Y, f(Y)).

larger(X, Y, Z) :- X >= Y, !, Z = X.
larger(_, Y, Y).

grade(Mark, Grade) :- ( Mark >= 50 -> Grade = pass ; Grade = fail ).

first_reached(X) :- reaches(a, X), !.

noisy(X) :- link(X, _), write(X).
formats(X) :- link(X, _), format("~w", [X]).

wins(X) :- link(X, Y), \+ wins(Y).

first_hop(a).
first_hop(Y) :- once(( first_hop(X), link(X, Y) )).

first_hop(_, a).
first_hop(limit, Y) :- limit(1, ( first_hop(limit, X), link(X, Y) )).
first_hop(condition, Y) :- ( maplist(first_hop(condition), [X]), link(X, Y) -> true ).
first_hop(cut, Y) :- maplist(first_hop(cut), [X]), link(X, Y), !.
first_hop(catch, Y) :- catch(first_hop(catch, X), none, true), link(X, Y).

onwards(X, Y) :- once(( reaches(X, Y), Y @> X )).

other(X) :- dif(X, a).

:- dynamic token/1.
:- table held/1.

held(X) :- token(X).

spends(X) :- assertz(token(1)), held(X), retract(token(X)).

own_grammar:phrase(noun, cat).
own_grammar:noun(X) :- own_grammar:phrase(noun, X).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :-
    N > 1, A is N - 1, B is N - 2, fibonacci(A, FA), fibonacci(B, FB), F is FA + FB.

sum(V) --> sum(A), [+], [B], { V is A + B }.
sum(V) --> [V].

:- table distance(_, _, min).

distance(X, Y, 1) :- link(X, Y).
distance(X, Z, N) :- distance(X, Y, M), link(Y, Z), N is M + 1.

:- forward above/2.

above(X, Y) :- link(X, Y), X @< Y.
above(X, Z) :- above(X, Y), above(Y, Z).

:- use_module(library(production)).
:- dynamic stock/2, ordered/1.

stock(nut, 3).

rule restock when stock(Item, N), N < 10 then add(ordered(Item)).

% A proof holds if each step is an instance of a clause whose body its premises make true.
replay(proof(Goal, fact(_), [])) :-
    \+ \+ forward_clause(Goal, true, _).
replay(proof(Goal, builtin, [])) :-
    \+ \+ Goal.
replay(proof(\+ Goal, absent, [])) :-
    \+ ask(Goal).
replay(proof(Goal, rule(Rule, _, Bindings), Premises)) :-
    \+ \+ ( instance_of(Rule, Bindings, Goal, Body),
            maplist(arg(1), Premises, Conclusions),
            phrase(made_true(Body), Conclusions)
          ),
    maplist(replay, Premises).

instance_of('$text'(_), _, Goal, Goal).
instance_of((Head :- Written), Bindings, Goal, Body) :-
    mapsubterms(value_in(Bindings), (Head :- Written), (Goal :- Body)),
    forward_clause(Goal, Body, _).

value_in(Bindings, '$VAR'(Name), Value) :-
    ignore(memberchk(Name = Value, Bindings)).

made_true((A, B)) --> !, made_true(A), made_true(B).
made_true((If -> Then ; Else)) --> !, ( made_true((If, Then)) ; [\+ If], made_true(Else) ).
made_true((A ; B)) --> !, ( made_true(A) ; made_true(B) ).
made_true(!) --> !.
made_true(Goal) --> [Goal].

% A refutation holds if its facts are clauses of the program, its goal is the question, and each
% other line follows from its premises. The programs here give Horn clauses only.
replay_refutation(Goal, Proof) :-
    clause_at(Proof, false-[]),
    line_holds(Goal, Proof).

line_holds(_, Proof) :-
    Proof = proof(_, fact(_), []),
    !,
    clause_at(Proof, Clause),
    Clause = Head-_,
    functor(Head, Name, Arity),
    functor(Stated, Name, Arity),
    clause(Stated, Body),
    ( Body == true -> Premises = [] ; comma_list(Body, Premises) ),
    follows(Clause, [Stated-Premises]),
    !.
line_holds(Goal, Proof) :-
    Proof = proof(_, goal(_), _),
    !,
    clause_at(Proof, false-[Denied]),
    Denied == Goal.
line_holds(Goal, Proof) :-
    Proof = proof(_, rule(_, _, _), Premises),
    maplist(clause_at, [Proof|Premises], [Clause|Clauses]),
    follows(Clause, Clauses),
    maplist(line_holds(Goal), Premises).

follows(Head-Body, Clauses) :-
    \+ \+ ( numbervars(Head-Body, 0, _),
            findall(Fact-[], member(Fact, Body), Facts),
            append(Facts, Clauses, All),
            member(Target, [Head, false]),
            provable(All, 4, Target) ).

provable(Clauses, Depth, Goal) :-
    succ(Less, Depth),
    member(Clause, Clauses),
    copy_term(Clause, Goal-Body),
    maplist(provable(Clauses, Less), Body).

% Reads a line of a refutation as Head-Body.
clause_at(proof('$text'(Text), _, _), Head-Body) :-
    split_string(Text, " ", "", Words),
    exclude([Word]>>string_concat("∀", _, Word), Words, Unquantified),
    atomic_list_concat(Unquantified, ' ', Formula),
    foldl(replace, ['¬'-'\\+', '∨'-';', '∧'-',', '→'-'->', '□'-false, '\''-'_'], Formula, Source),
    term_to_atom(Term, Source),
    (   Term = (If -> Head)
    ->  comma_list(If, Body)
    ;   semicolon_list(Term, Literals),
        partition([Literal]>>(Literal = (\+ _)), Literals, Negative, Positive),
        maplist(arg(1), Negative, Body),
        ( Positive == [] -> Head = false ; Positive = [Head] )
    ).

replace(From-To, Text0, Text) :-
    atomic_list_concat(Parts, From, Text0),
    atomic_list_concat(Parts, To, Text).

explained(Goal) :-
    once(why(Goal, Proof)),
    once(replay(Proof)).

printed(Goal, Text) :-
    with_output_to(string(Text), Goal).

mentions(Text, Parts) :-
    forall(member(Part, Parts), sub_string(Text, _, _, _, Part)).

% Random programs over three derived and two base predicates.

:- dynamic p/2, q/2, r/1, e/2, f/1.

random_program(Seed) :-
    set_random(seed(Seed)),
    maplist(retractall, [p(_, _), q(_, _), r(_), e(_, _), f(_)]),
    forall(between(1, 7, _), ( random_atom([e/2, e/2, f/1], [a, b, c, d], Fact), assertz(Fact) )),
    forall(between(1, 6, _), ( random_rule(Rule), assertz(Rule) )).

random_rule((Head :- Body)) :-
    random_between(1, 3, Length),
    length(Goals, Length),
    maplist(random_atom([p/2, q/2, r/1, e/2, e/2, f/1], [X, X, Y, Y, _, a]), Goals),
    term_variables(Goals, Bound),
    random_atom([p/2, q/2, r/1], [b|Bound], Head),
    comma_list(Body, Goals).

random_atom(Indicators, Terms, Atom) :-
    random_member(Name/Arity, Indicators),
    length(Arguments, Arity),
    maplist(random_term(Terms), Arguments),
    Atom =.. [Name|Arguments].

random_term(Terms, Term) :-
    random_member(Term, Terms).

answers(Goal, Method, Answers) :-
    findall(Goal, ask(Goal, [by(Method)]), Found),
    msort(Found, Answers).

:- table lowest(min).
lowest(3). lowest(1).

:- begin_tests(ask).

test(left_recursion, set(X == [a, b, c, d])) :- ask(reaches(a, X)).
test(each_answer_once, all(X == [a, b])) :- ask(member(X, [a, b, a])).
test(negation, all(X == [d])) :- ask(dead_end(X)).
test(occurs_check_in_a_fact, fail) :- ask(wraps(_)).
test(occurs_check_in_a_library, fail) :- ask(member(X, [f(X)])).
test(grammar, all(V == [6])) :- ask(phrase(sum(V), [1, +, 2, +, 3])).
test(closure, all(N == [4])) :- ask(aggregate_all(count, maplist(reaches(a), [_]), N)).
test(cut_after_a_test, all(Z == [3])) :- ask(larger(3, 2, Z)).
test(cut_after_a_rule, error(backward_error(_))) :- ask(first_reached(_)).
test(format_is_a_side_effect, error(backward_error(_))) :- ask(formats(_)).
test(constraint_in_an_answer, error(backward_error(_))) :- ask(other(_)).
test(a_cycle_is_named_as_written, Cycle == "[wins/1]") :-
    catch(ask(wins(a)), error(backward_error(stratified_program), context(_, Message)), true),
    sub_string(Message, _, 8, 0, Cycle).
test(once_in_a_cycle, error(backward_error(stratified_program))) :- ask(first_hop(_)).
test(pruning_in_a_cycle, [forall(member(How, [limit, condition, cut])),
                          error(backward_error(stratified_program))]) :-
    ask(first_hop(How, _)).
test(catch_in_a_cycle, set(X == [a, b, c, d])) :- ask(first_hop(catch, X)).
test(once_outside_a_cycle, all(X == [d])) :- ask(onwards(c, X)).
test(once_gives_one_answer, Count == 1) :- aggregate_all(count, ask(onwards(a, _)), Count).
test(a_goal_that_changes_its_own_premises, Shown == held(1)) :-
    once(why(spends(_), proof(_, _, [_, proof(Shown, _, []), _]))).
test(own_phrase, all(X == [cat])) :- ask(own_grammar:noun(X)).
test(side_effect, error(backward_error(_))) :- ask(noisy(_)).
test(moded_table, all(N == [3])) :- ask(distance(a, d, N)).
test(unknown_method, error(domain_error(_, sideways))) :- ask(true, [by(sideways)]).

test(follows_facts, cleanup(retract(user:link(d, e)))) :-
    \+ ask(reaches(a, e)),
    \+ why(reaches(a, e), _),
    assertz(user:link(d, e)),
    ask(reaches(a, e)),
    explained(reaches(a, e)).

test(follows_rules, cleanup(retract(user:(link(d, _) :- _ = _)))) :-
    \+ ask(reaches(a, f)),
    assertz(user:(link(d, X) :- X = f)),
    ask(reaches(a, f)).

test(survives_a_question_between_answers, set(X == [a, b])) :-
    ask(( member(X, [a, b]), reaches(X, d) )),
    catch(ask(noisy(_)), error(backward_error(_), _), true).

test(inside_a_rule, [setup(assertz(user:(r(X) :- ask(reaches(X, d))))), set(Y == [a, b, c])]) :-
    ask(r(Y)).

test(three_methods_agree, forall(between(1, 40, Seed))) :-
    random_program(Seed),
    forall(member(Goal, [p(_, _), q(a, _), r(_), (p(X, _), r(X))]),
           ( answers(Goal, backward, Answers),
             answers(Goal, forward, Answers),
             answers(Goal, refutation, Answers) )).

:- end_tests(ask).

:- begin_tests(why).

test(replays, forall(member(Goal, [ reaches(a, d), dead_end(_), larger(1, 2, _), larger(2, 1, _),
                                    grade(10, _), grade(90, _), fibonacci(6, _), distance(a, d, _),
                                    above(a, d),
                                    (link(a, X), link(X, _)), ask(fibonacci(9, _)),
                                    ask(dead_end(_), [by(forward)]) ]))) :-
    explained(Goal).

test(random_proofs_replay, forall(between(1, 40, Seed))) :-
    random_program(Seed),
    forall(( member(Method, [backward, forward]), member(Goal, [p(_, _), q(_, _), r(_)]) ),
           ( findall(Goal, ( why(ask(Goal, [by(Method)]), Proof), once(replay(Proof)) ), Found),
             msort(Found, Answers),
             answers(Goal, backward, Answers) )).

test(random_refutations_replay, forall(between(1, 40, Seed))) :-
    random_program(Seed),
    forall(( member(Goal, [p(_, _), q(_, _), r(_)]), ask(Goal) ),
           ( once(why(ask(Goal, [by(refutation)]), Proof)),
             replay_refutation(Goal, Proof) )).

test(replay_rejects_a_refutation_of_another_goal, fail) :-
    once(why(ask(reaches(a, c), [by(refutation)]), Proof)),
    replay_refutation(reaches(a, b), Proof).

test(replay_rejects_a_refutation_with_a_missing_premise, fail) :-
    once(why(ask(reaches(a, c), [by(refutation)]), proof(Empty, Rule, [_|Premises]))),
    replay_refutation(reaches(a, c), proof(Empty, Rule, Premises)).

test(replay_rejects_a_wrong_premise, fail) :-
    why(reaches(a, b), proof(Goal, Reason, _)),
    replay(proof(Goal, Reason, [proof(link(b, c), fact(none), [])])).

test(names_rule_place_and_bindings) :-
    printed(why(reaches(a, c)), Text),
    mentions(Text, ["reaches(X, Y)", "ask_test.pl:6", "X = a, Z = c, Y = b", "link(b, c)"]).

test(shares_subproofs, true(Length < 40000)) :-
    printed(why(ask(fibonacci(40, _))), Text),
    string_length(Text, Length).

test(refutation) :-
    printed(why(ask(reaches(a, c), [by(refutation)])), Text),
    mentions(Text, ["link(b, c)", "resolution"]).

test(prefers_the_base_case, Premises = [proof(link(a, b), _, [])]) :-
    why(reaches(a, b), proof(_, _, Premises)).

test(production_rule, Why = proof(_, rule('$text'('rule restock'), _:_, _), [Matched])) :-
    run_rules,
    why(ordered(nut), Why),
    Why = proof(_, _, [Matched]),
    once(replay(Matched)).

test(no_answer, fail) :- why(reaches(d, _), _).

test(why_not_finds_the_premise, Failed == [link(a, e), link(a, e)]) :-
    why_not(reaches(a, e), proof(_, _, Rules)),
    findall(link(a, To), ( member(proof(_, _, Premises), Rules),
                           last(Premises, proof(link(_, To), failed(_, _, _), [])) ), Failed).

test(why_not_looks_inside_phrase) :-
    with_output_to(string(Text), why_not(phrase(([a], reaches), [a, b]))),
    sub_string(Text, _, _, _, "reaches([b], [])").

test(why_not_blames_the_modes_of_a_table) :-
    with_output_to(string(Text), why_not(lowest(3))),
    once(sub_string(Text, _, _, _, "not the answer that its table keeps")).
test(why_not_respects_a_cut, Premise == (2 = 3)) :-
    why_not(larger(3, 2, 2), proof(_, failed(_, _, _), [_, proof(Premise, _, _)])).

test(why_not_proves_a_negated_goal) :-
    why_not(dead_end(b), proof(_, _, [_, proof(\+ _, _, [Witness])])),
    once(replay(Witness)).

test(why_not_of_what_holds, fail) :- why_not(reaches(a, d), _).

:- end_tests(why).
