% Finding subterms.

:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, '$argument'/2
          ]).

%!  sub_term(?Part, +Term) is nondet.
%!  contains_term(+Part, +Term) is semidet.
%!  free_of_term(+Part, +Term) is semidet.
%!  occurrences_of_term(+Part, +Term, -Count) is det.
%   Look for subterms that unify with Part, Term itself included.

sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    '$argument'(Term, Argument),
    sub_term(Part, Argument).

% Gives each argument. ISO mode does not let arg/3 do that.
'$argument'(Term, Argument) :-
    functor(Term, _, Arity),
    between(1, Arity, Place),
    arg(Place, Term, Argument).

contains_term(Part, Term) :-
    once(sub_term(Part, Term)).

free_of_term(Part, Term) :-
    \+ sub_term(Part, Term).

occurrences_of_term(Part, Term, Count) :-
    aggregate_all(count, sub_term(Part, Term), Count).

%!  sub_var(+Part, +Term) is semidet.
%!  contains_var(+Part, +Term) is semidet.
%!  free_of_var(+Part, +Term) is semidet.
%!  occurrences_of_var(+Part, +Term, -Count) is det.
%   Look for subterms that are identical to Part.

sub_var(Part, Term) :-
    once(identical_part(Part, Term)).

contains_var(Part, Term) :-
    sub_var(Part, Term).

free_of_var(Part, Term) :-
    \+ identical_part(Part, Term).

occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, identical_part(Part, Term), Count).

identical_part(Part, Term) :-
    sub_term(Found, Term),
    Found == Part.
