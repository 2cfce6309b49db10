fof(a, axiom, wet).
fof(g, conjecture, rain).
cnf(n, negated_conjecture, ~wet).
