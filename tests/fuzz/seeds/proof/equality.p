cnf(s1, axiom, p(f(a)) | f(Y) != Y).
cnf(s2, axiom, f(b) = b).
cnf(s3, axiom, a = b).
cnf(s4, axiom, ~p(b)).
cnf(s5, plain, p(f(b)) | X1 != f(X1), inference(rewriting,[],[s1,s3])).
cnf(s6, plain, p(b) | X1 != f(X1), inference(rewriting,[],[s5,s2])).
cnf(s7, plain, X1 != f(X1), inference(subsumption_resolution,[],[s6,s4])).
cnf(s8, plain, $false, inference(subsumption_resolution,[],[s2,s7])).
