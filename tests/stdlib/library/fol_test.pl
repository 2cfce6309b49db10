:- use_module(library(plunit)).
:- use_module(library(fol)).

:- dynamic link/2.

link(a, b). link(b, c). link(c, a). link(e, a).

reaches(X, Z) :- reaches(X, Y), link(Y, Z).
reaches(X, Y) :- link(X, Y).

natural(z).
natural(s(N)) :- natural(N).

small(0).
small(N) :- N < 3.

kind(b, early).
kind(X, first) :- ( X = a -> ! ; fail ).
kind(_, other).

:- table cheapest(min).
cheapest(3). cheapest(1).

value(1.5). value("text"). value(-123456789012345678901234567890). value([a, 'B c', '1']).

sum(z, N, N).
sum(s(M), N, s(K)) :- sum(M, N, K).
times(z, _, z).
times(s(M), N, K) :- times(M, N, J), sum(N, J, K).

misspelt(X) :- ( link(a, X) ; lnik(a, X) ).

cut(Front, Back) :- append(Front, Back, [a, b]).
same(X, Y) :- X = Y.
listed(X) :- ( member(X, [a, b]) ; X = c ).

% Runs Goal once with these axioms, and removes them again.
given(Axioms, Goal) :-
    setup_call_cleanup(forall(nth1(N, Axioms, Axiom), axiom(given(N), Axiom)),
                       once(Goal),
                       forall(nth1(N, Axioms, _), retract_axiom(given(N)))).

consult_sample(Name) :-
    atom_concat('tests/stdlib/library/fol/', Name, File),
    consult(File).

:- begin_tests(prove).

test(quantifiers_swap_one_way) :-
    prove((exists(Y, all(X, r(X, Y))) -> all(X, exists(Y, r(X, Y))))),
    \+ prove((all(X, exists(Y, r(X, Y))) -> exists(Y, all(X, r(X, Y))))).
test(axioms_and_clauses_together, Where == b) :-
    given([all(X, (link(a, X) -> at(fido, X)))], prove(at(fido, Where))).
test(cases) :-
    given([(p ; q), (p -> r), (~r -> ~q)], ( prove(r), \+ prove(p), \+ prove(~p) )).
test(equality) :-
    given([f(a) = b, all([X, Y], (f(X) = f(Y) -> X = Y)), a \= c], prove(~(f(c) = b))).
test(every_answer_once, Sorted == [a, b, c]) :-
    findall(To, prove(reaches(a, To)), All),
    msort(All, Sorted).
test(endless_answers_come_lazily, Count == 30) :-
    findall(N, limit(30, prove(natural(N))), All),
    sort(All, Distinct),
    length(Distinct, Count).
test(a_disjunctive_answer_is_marked, Sorted == [a, b]) :-
    given([(p(a) ; p(b))], prove(p(X))),
    X = one_of(Values),
    msort(Values, Sorted).
test(constants_come_back_as_they_were, Found == Stated) :-
    setof(V, prove(value(V)), Found),
    setof(V, value(V), Stated).
test(unification_has_the_occurs_check, fail) :-
    prove(same(X, f(X))).
test(clauses_may_call_pure_libraries, All == [a, b, c]) :-
    setof(X, prove(listed(X)), All).
test(recursion_over_terms_ends, Sorted == [[]-[a, b], [a]-[b], [a, b]-[]]) :-
    findall(Front-Back, prove(cut(Front, Back)), All),
    msort(All, Sorted).
test(so_does_recursion_with_variables_of_its_own, All == [s(s(s(s(z))))]) :-
    findall(N, prove(times(s(s(z)), s(s(z)), N)), All).
test(changes_to_the_program_are_seen) :-
    \+ prove(reaches(a, e)),
    assertz(user:link(c, e)),
    prove(reaches(a, e)),
    retract(user:link(c, e)),
    \+ prove(reaches(a, e)).
test(a_name_is_replaced) :-
    given([p], ( axiom(given(1), q), \+ prove(p), prove(q), current_axiom('given(1)', q) )).
test(a_later_name_never_means_a_skolem_constant) :-
    given([exists(X, man(X))], ( \+ prove(p), \+ prove(man(sk1)), prove(exists(Y, man(Y))) )).
test(only_the_numbers_in_use_need_elements) :-
    given([p(1, 2)], true),
    given([all([X, Y], X = Y)], ( \+ prove(q), prove(p(3, 4)), \+ prove(q(3)) )).
test(a_prolog_goal_must_be_known, error(existence_error(procedure, _))) :-
    ask(nowhere(_), [by(refutation)]).
test(an_unknown_predicate_spoils_only_the_end, [Found, Missing] == [b, lnik/2]) :-
    once(ask(misspelt(Found), [by(refutation)])),
    catch(ask(misspelt(c), [by(refutation)]), error(existence_error(_, Missing), _), true).
test(an_axiom_makes_a_predicate_known) :-
    given([(here ; there)], \+ ask(here, [by(refutation)])).
test(textbook_strings) :-
    given(["∀x (Man(x) → Mortal(x))", 'Man'('Socrates')],
          ( prove("Mortal(Socrates)"), prove('Mortal'(Who)), Who == 'Socrates' )).
test(a_clause_before_a_cut_holds) :-
    prove(kind(b, early)).
test(a_clause_after_a_cut_is_no_axiom, error(undecided(impure))) :-
    prove(kind(a, other)).
test(nor_is_a_clause_of_a_moded_table, error(undecided(impure))) :-
    prove(cheapest(3)).
test(a_pure_proof_needs_no_impure_clause) :-
    prove(small(0)).
test(an_impure_clause_is_never_read_as_false, error(undecided(impure))) :-
    prove(small(1)).
test(nor_is_arithmetic, error(undecided(impure))) :-
    prove(1 < 2).
test(nor_is_running_out_of_time, error(undecided(time_limit))) :-
    given([all([X, Y], (s(X) = s(Y) -> X = Y)), all(X, s(X) \= a),
           all([X, Y, Z], m(m(X, Y), Z) = m(X, m(Y, Z))), m(a, m(b, a)) = m(b, m(a, b))],
          prove(m(a, b) = m(b, a), [time_limit(0.05)])).
test(negation_as_failure_is_no_connective, error(type_error(formula, _))) :-
    prove(\+ p).
test(a_quantifier_needs_a_variable, error(uninstantiation_error(x))) :-
    prove(all(x, p(x))).
test(unknown_option, error(domain_error(prove_option, speed(9)))) :-
    prove(p, [speed(9)]).
test(the_proof_can_be_shown) :-
    with_output_to(string(Text), given([p, (p -> q)], show_proof(q))),
    once(sub_string(Text, _, _, _, "resolution")).
test(counter_model, Model == model([e1], [q])) :-
    given([q, (p -> q)], counter_model(p, Model)).

:- end_tests(prove).

:- begin_tests(consulting).

test(definite_clauses_serve_prolog_too) :-
    consult_sample('pets.fol'),
    consult_sample('pets.fol'),
    findall(Pet, user:pet(Pet), [rex]),
    setof(Pet, prove(pet(Pet)), [rex, tom]).
test(two_files_may_select_from_one) :-
    consult_sample('snow.p'),
    consult_sample('wind.p'),
    prove(((snow ; sleet), (wind ; gale))).
test(a_goal_is_not_assumed) :-
    consult_sample('goals.p'),
    once(stated_goal(g, rain)),
    \+ prove(rain).

:- end_tests(consulting).

:- begin_tests(clause_form).

test(textbook, true(Clauses =@= [[~p(X), r(X, S)], [~q(Y), r(Y, T)]])) :-
    clausify(all(A, exists(B, ((p(A) ; q(A)) -> r(A, B)))), Clauses, [method(textbook)]),
    Clauses = [[_, r(_, Witness)]|_],
    functor(Witness, Skolem, 1),
    S =.. [Skolem, X],
    T =.. [Skolem, Y].
test(skolem_symbols_are_never_reused, true(First \== Second)) :-
    clausify(exists(X, p(X)), First),
    clausify(exists(X, p(X)), Second).
test(explosion, error(resource_error(clause_form))) :-
    numlist(1, 40, Numbers),
    foldl([N, F, ((p(N), q(N)) ; F)]>>true, Numbers, false, Formula),
    clausify(Formula, Small),
    length(Small, Count),
    Count < 400,
    clausify(Formula, _, [method(textbook)]).
test(resolvents, All =@= [[q(f(X)), r(X)]]) :-
    findall(R, resolvent([p(Y), q(Y)], [~p(f(Y)), r(Y)], R), All).
test(resolution_has_the_occurs_check, fail) :-
    resolvent([p(X, X)], [~p(Y, f(Y))], _).
test(factors, All == [[p(a), q(a)]]) :-
    findall(F, factor([p(X), p(a), q(X)], F), All).

:- end_tests(clause_form).
