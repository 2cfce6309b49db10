:- begin_tests(pprint).

printed(Term, Options, Text) :-
    with_output_to(string(Text), print_term(Term, Options)).

random_term(0, Leaf) =>
    random_member(Leaf, [a, 'B c', "s", -1, 2.5, [], -, \+, (:-), '|', _]).
random_term(Depth, Term) =>
    Below is random(Depth),
    random_member(Name/Arity, [f/3, '[|]'/2, {}/1, (-)/1, (\+)/1, (-)/2, (^)/2, (=)/2, (',')/2,
                               (;)/2, (:-)/2, '|'/2, mod/2]),
    length(Arguments, Arity),
    maplist(random_term(Below), Arguments),
    Term =.. [Name|Arguments].

test(a_small_term_takes_one_line, Text == "f(A,A,_,'B')") :-
    printed(f(X, X, _, 'B'), [], Text).

test(a_large_term_is_broken, Text == "tree(key - [ alpha,\n             beta\n           ],\n     leaf).\n") :-
    printed(tree(key-[alpha, beta], leaf), [right_margin(20), fullstop(true), nl(true)], Text).

test(it_reads_back, [setup(set_random(seed(1))), forall(between(1, 200, _)), Read =@= Term]) :-
    random_term(8, Term),
    random_between(5, 30, Margin),
    printed(Term, [right_margin(Margin), fullstop(true)], Text),
    term_string(Read, Text).

:- end_tests(pprint).
