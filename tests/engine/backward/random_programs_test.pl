:- use_module(library(plunit)).
:- use_module(random_programs).

:- begin_tests(random_programs).

test(agree_with_the_reference_interpreter, Seeds == []) :-
    disagreements(1, 150, Seeds).

:- end_tests(random_programs).
