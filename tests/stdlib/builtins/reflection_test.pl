:- use_module(library(plunit)).

greeting(_) --> [hello].

:- begin_tests(reflection).

test(built_ins_are_enumerated_once_each) :-
    findall(Name/Arity, ( predicate_property(Head, built_in), functor(Head, Name, Arity) ), Found),
    subset([atom_length/2, copy_term/3], Found),
    \+ memberchk(greeting/3, Found),
    is_set(Found).
test(grammar_rules_are_enumerated, all(Arity == [1])) :-
    current_predicate(user:greeting//Arity).

:- end_tests(reflection).
