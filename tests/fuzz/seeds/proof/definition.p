fof(s1, axiom, ![X]: (d(X) <=> (p(X) & ?[Y]: r(X,Y)))).
fof(s2, plain, ![X]: ((p(X) & ?[Y]: r(X,Y)) => d(X)), inference(one_direction,[],[s1])).
fof(s3, plain, ![X]: (~p(X) | (![Y]: ~r(X,Y)) | d(X)), inference(nnf,[],[s2])).
fof(s4, axiom, p(a) & r(a,b)).
fof(s5, conjecture, d(a)).
fof(s6, negated_conjecture, ~d(a), inference(negate_goal,[],[s5])).
cnf(s7, plain, ~p(X) | ~r(X,Y) | d(X), inference(distribute,[],[s3])).
cnf(s8, plain, p(a), inference(distribute,[],[s4])).
cnf(s9, plain, r(a,b), inference(distribute,[],[s4])).
cnf(s10, plain, ~d(a), inference(distribute,[],[s6])).
cnf(s11, plain, ~p(a) | d(a), inference(resolution,[],[s7,s9])).
cnf(s12, plain, d(a), inference(subsumption_resolution,[],[s11,s8])).
cnf(s13, plain, $false, inference(subsumption_resolution,[],[s12,s10])).
