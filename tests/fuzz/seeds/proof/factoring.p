cnf(s1, axiom, p(X,Y) | p(Y,X)).
cnf(s2, axiom, ~p(X,Y) | ~p(Y,X)).
cnf(s3, plain, p(X1,X1), inference(factoring,[],[s1])).
cnf(s4, plain, ~p(X1,X1), inference(resolution,[],[s2,s3])).
cnf(s5, plain, $false, inference(subsumption_resolution,[],[s4,s3])).
