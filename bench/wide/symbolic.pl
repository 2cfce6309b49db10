% Symbolic differentiation and simplification through =../2, copy_term/2 and asserted rules.
% no-gprolog: maplist/3 with a lambda
:- use_module(library(yall)).
:- use_module(library(apply)).
:- dynamic rewrite/2.

main :-
    forall(member(Rule, [(0+X)-X, (X+0)-X, (0*_)-0, (_*0)-0, (1*X)-X, (X*1)-X]),
           ( Rule = From-To, assertz(rewrite(From, To)) )),
    assertz((rewrite(A+B, C) :- number(A), number(B), C is A + B)),
    aggregate_all(sum(Size), ( between(1, 60, K), nth_derivative(7, sin(x*x+K)*x, D), size(D, Size) ), Total),
    writeln(Total).

nth_derivative(0, E, E) :- !.
nth_derivative(N, E, D) :- d(E, E1), simplify(E1, E2), copy_term(E2, E3), M is N - 1, nth_derivative(M, E3, D).

d(x, 1) :- !.
d(N, 0) :- number(N), !.
d(U+V, DU+DV) :- d(U, DU), d(V, DV).
d(U*V, DU*V+U*DV) :- d(U, DU), d(V, DV).
d(sin(U), cos(U)*DU) :- d(U, DU).
d(cos(U), -1*sin(U)*DU) :- d(U, DU).

simplify(E, S) :-
    E =.. [F|Arguments],
    maplist(simplify, Arguments, Simpler),
    E1 =.. [F|Simpler],
    ( rewrite(E1, S) -> true ; S = E1 ).

size(E, Size) :- E =.. [_|Arguments], foldl([A, S0, S]>>( size(A, N), S is S0 + N ), Arguments, 1, Size).
