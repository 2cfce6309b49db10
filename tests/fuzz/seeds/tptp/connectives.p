% Every connective.
fof(a, axiom, ![X,Y]: ((p(X) <=> ~q(Y)) <~> ?[Z]: (r(X,Z) ~| (s <= f(Z) != a)))).
fof('b c', hypothesis, ($true ~& 'P q'("o", -1, 2/4, 1.5e3)) & $distinct(a, b), file('x.p', b), [note]).
cnf(3, negated_conjecture, ~p(X) | X = g(X, a) | $false). /* comment */
fof(g, conjecture, ?[X]: (p(X) => ![X]: p(X))).
