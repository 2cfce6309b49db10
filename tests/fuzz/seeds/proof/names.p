fof(a, axiom, ![X]: (~p(X) & (p(X) & q(X)))).
fof(d, definition, ![X]: (def1(X) <=> (p(X) & q(X))), introduced(definition,[],[])).
fof(n, plain, ![X]: (~p(X) & def1(X)), inference(name_parts,[],[a,d])).
fof(o, plain, ![X]: (def1(X) => (p(X) & q(X))), inference(one_direction,[],[d])).
fof(f, plain, ![X]: (~def1(X) | (p(X) & q(X))), inference(nnf,[],[o])).
cnf(c1, plain, ~def1(X) | p(X), inference(distribute,[],[f])).
cnf(c2, plain, def1(X), inference(distribute,[],[n])).
cnf(c3, plain, ~p(X), inference(distribute,[],[n])).
cnf(c4, plain, p(X), inference(resolution,[],[c1,c2])).
cnf(end, plain, $false, inference(resolution,[],[c3,c4])).
