% Unification, ordering, copying and sorting, against definitions written in Prolog.

:- use_module(library(plunit)).

random_term(0, Variables, Term) :-
    !,
    random_member(Term, [a, ab, '', 'é', [], 0, 1, -1, 1.0, -0.5, 100000000000000000000, "a"|Variables]).
random_term(Depth, Variables, Term) :-
    random_member(Term, [f(_), f(_, _), g(_, _), [_|_]]),
    Term =.. [_|Arguments],
    maplist(smaller_term(Depth, Variables), Arguments).

smaller_term(Depth, Variables, Term) :-
    Inner is random(Depth),
    random_term(Inner, Variables, Term).

plain_unify(A, B) :-
    (   compound(A), compound(B)
    ->  A =.. [Name|As], B =.. [Name|Bs], maplist(plain_unify, As, Bs)
    ;   A == B
    ->  true
    ;   var(A)
    ->  \+ ( sub_term(Part, B), Part == A ), A = B
    ;   var(B), plain_unify(B, A)
    ).

% Keys whose order is the standard order of ground terms.
order_key(T, [1, Value, Kind]) :- number(T), !, Value is float(T), ( float(T) -> Kind = 0 ; Kind = 1 ).
order_key(T, [2, Codes]) :- string(T), !, string_codes(T, Codes).
order_key(T, [3, Codes]) :- atomic(T), !, atom_codes(T, Codes).
order_key(T, [4, Arity, Codes|Keys]) :-
    T =.. [Name|Arguments], length(Arguments, Arity), atom_codes(Name, Codes), maplist(order_key, Arguments, Keys).

key_order(Order, A, B) :- number(A), !, ( A < B -> Order = (<) ; A > B -> Order = (>) ; Order = (=) ).
key_order(=, [], []) :- !.
key_order(<, [], _) :- !.
key_order(>, _, []) :- !.
key_order(Order, [A|As], [B|Bs]) :- key_order(First, A, B), ( First == (=) -> key_order(Order, As, Bs) ; Order = First ).

doubled(0, Term, Term) :- !.
doubled(N, Term, Result) :- M is N - 1, doubled(M, f(Term, Term), Result).

:- begin_tests(terms).

test(unification) :-
    set_random(seed(1)),
    forall(( between(1, 1000, _), maplist(random_term(3, [_, _, _, _]), [A, B]), copy_term(A-B, C-D) ),
           (   plain_unify(A, B)
           ->  \+ \+ ( C = D, C =@= A ), unify_with_occurs_check(C, D), C =@= A
           ;   \+ unify_with_occurs_check(C, D)
           )).
test(ordering) :-
    set_random(seed(2)),
    forall(( between(1, 1000, _), maplist(smaller_term(3, []), [A, B]), maplist(order_key, [A, B], [KA, KB]) ),
           ( compare(Order, A, B), key_order(Order, KA, KB) )).
test(sorting_integers_is_stable, forall(member(Order, [@=<, @>=, @<]))) :-
    set_random(seed(3)),
    findall(Key-N, ( between(1, 1000, N), Key is (random(200) - 100) * 10 ^ random(17) ), Pairs),
    findall(k(Key)-N, member(Key-N, Pairs), Wrapped),
    sort(1, Order, Pairs, Fast),
    sort(1, Order, Wrapped, Slow),
    pairs_values(Fast, Values),
    pairs_values(Slow, Values).
test(sharing_is_not_unfolded) :-
    doubled(200, X, A),
    doubled(200, leaf, B),
    copy_term(A, C),
    term_variables(A, [_]),
    acyclic_term(A),
    A =@= C,
    A = B,
    X == leaf,
    A == B.
test(a_shared_string_is_not_unfolded, Count == 100000) :-
    format(string(Text), "~*c", [1000000, 0'a]),
    length(Texts, 100000),
    maplist(=(Text), Texts),
    copy_term(Texts, Copies),
    last(Copies, Text),
    length(Copies, Count).
test(long_cycles) :-
    numlist(1, 10000, Items),
    append(Items, A, A),
    append(Items, Items, Twice),
    append(Twice, B, B),
    A == B,
    cyclic_term(A),
    copy_term(A, C),
    C = B.

:- end_tests(terms).

:- begin_tests(attributes).

test(subsumption_asks_the_hooks) :-
    dif(X, 1),
    \+ subsumes_term(f(X), f(1)),
    subsumes_term(f(X), f(2)),
    var(X).
test(a_hook_may_not_bind_the_specific_term, fail) :-
    freeze(X, Y = 1), subsumes_term(f(X, _), f(a, Y)).
test(variants_have_variant_attributes) :-
    dif(X, 1), dif(Y, 1), dif(Z, 2),
    X =@= Y,
    X \=@= Z,
    X \=@= _.
test(residue_that_cannot_be_reached, Goals = [dif(_, a)]) :-
    call_residue_vars(( hidden_constraint, garbage_collect ), Variables),
    copy_term(Variables, _, Goals).
test(residue_leaves_out_the_old_and_the_solved, Variables == [New]) :-
    dif(Old, a),
    call_residue_vars(( dif(New, b), dif(Solved, c), Solved = d, var(Old) ), Variables).
test(residue_of_a_copy, Variables == [Copy]) :-
    dif(Old, a),
    call_residue_vars(copy_term(Old, Copy), Variables).
test(residue_nests, Outer-Inner == [X, Y]-[Y]) :-
    call_residue_vars(( dif(X, a), call_residue_vars(dif(Y, b), Inner) ), Outer).
test(residue_for_each_solution, all(Count == [1, 0])) :-
    call_residue_vars(( dif(_, a) ; true ), Variables),
    length(Variables, Count).

:- end_tests(attributes).

hidden_constraint :- dif(_, a).
