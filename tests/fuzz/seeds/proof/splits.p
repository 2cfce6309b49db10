cnf(c, axiom, p(X) | q(Y)).
cnf(np, axiom, ~p(a)).
cnf(nq, axiom, ~q(f(a))).
fof(t, definition, ![X]: f(f(X)) = g(X), introduced(term_definition,[],[])).
fof(d1, definition, s1 <=> ![X]: p(X), introduced(split_definition,[],[])).
fof(d2, definition, s2 <=> ![X]: q(X), introduced(split_definition,[],[])).
cnf(p1, plain, p(Y) | ~s1, inference(split_component,[],[d1])).
cnf(p2, plain, q(Y) | ~s2, inference(split_component,[],[d2])).
cnf(split, plain, s1 | s2, inference(split_clause,[],[c,d1,d2])).
cnf(n1, plain, ~s1, inference(resolution,[],[p1,np])).
cnf(n2, plain, ~s2, inference(resolution,[],[p2,nq])).
cnf(end, plain, $false, inference(sat_refutation,[],[split,n1,n2])).
