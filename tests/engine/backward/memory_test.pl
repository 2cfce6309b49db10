:- use_module(library(plunit)).

churn :- numlist(1, 2000, List), sum_list(List, _), garbage_collect.

:- begin_tests(collector).

test(keeps_variables_in_order) :-
    length(Variables, 50),
    msort(Variables, Before),
    churn,
    msort(Variables, After),
    Before == After.
test(keeps_boxes, T == t(1.5, "text", 100000000000000000000)) :-
    F is 3 / 2.0, string_concat(te, xt, S), B is 10 ** 20, T = t(F, S, B),
    churn.
test(undoes_bindings_made_before_it, Xs == [1, 2, 3]) :-
    T = f(X),
    findall(X, ( member(N, [1, 2, 3]), T = f(N), churn ), Xs).
test(undoes_assignments, T == f(old(1))) :-
    T = f(old(1)),
    ( setarg(1, T, new(1)), churn, setarg(1, T, new(2)), churn, fail ; true ).
test(follows_an_old_cell_to_a_young_term, V == young([1, 2, 3])) :-
    T = f(V),
    churn,
    numlist(1, 3, L), T = f(young(L)),
    forall(between(1, 3, _), numlist(1, 200000, _)).
test(keeps_what_outlives_backtracking, Seen == [3, 2, 1]) :-
    State = state([]),
    forall(between(1, 3, N), ( arg(1, State, Old), nb_setarg(1, State, [N|Old]), churn )),
    arg(1, State, Seen).
test(keeps_attributes, fail) :-
    dif(X, f(Y)), churn, X = f(a), churn, Y = a.
test(frees_garbage) :-
    \+ \+ true,
    make_garbage,
    garbage_collect,
    statistics(globalused, Bytes),
    Bytes < 1000000.
test(keeps_one_trail_entry_for_many_assignments) :-
    b_setval(counter, 0),
    count_to(100000),
    garbage_collect,
    statistics(trailused, Bytes),
    Bytes < 100000.

:- end_tests(collector).

make_garbage :- numlist(1, 200000, _).

count_to(0) :- !.
count_to(N) :- b_setval(counter, N), M is N - 1, count_to(M).

:- dynamic kept/1, running/0.

:- begin_tests(sweep).

test(frees_unused_atoms) :-
    forall(between(1, 5000, N), atom_concat(short_lived_, N, _)),
    statistics(atoms, Before),
    garbage_collect_atoms,
    statistics(atoms, After),
    After < Before.
test(keeps_used_atoms, Texts == ["in_a_1", "in_b_2", "in_c_3"]) :-
    \+ \+ ( atom_concat(in_a_, 1, A), assertz(kept(f(A))), atom_concat(in_b_, 2, B), nb_setval(kept, B) ),
    findall(C, ( atom_concat(in_c_, 3, C) ; garbage_collect_atoms, fail ), [Third]),
    forall(between(1, 100, N), atom_concat(filler_, N, _)),
    kept(f(First)),
    nb_getval(kept, Second),
    maplist(atom_string, [First, Second, Third], Texts).
test(an_erased_clause_runs_to_its_end, V == "only_here_1") :-
    \+ \+ ( atom_concat(only_here_, 1, Atom),
            assertz((running :- retract((running :- _)), replace_code, nb_setval(result, Atom))) ),
    running,
    nb_getval(result, Found),
    atom_string(Found, V).

:- end_tests(sweep).

replace_code :-
    forall(between(1, 600, N), ( assertz((running :- N > 0)), running, retract((running :- _)) )),
    garbage_collect_atoms,
    forall(between(1, 100, N), atom_concat(filler_, N, _)).
