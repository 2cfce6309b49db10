fof(s1, conjecture, ?[X]: (p(X) => ![Y]: p(Y))).
fof(s2, negated_conjecture, ~?[X]: (p(X) => ![Y]: p(Y)), inference(negate_goal,[],[s1])).
fof(s3, plain, ![X]: (p(X) & ?[Y]: ~p(Y)), inference(nnf,[],[s2])).
fof(s4, plain, (![X]: p(X)) & ?[Y]: ~p(Y), inference(miniscope,[],[s3])).
fof(s5, plain, (![X]: p(X)) & ~p(sk1), inference(skolemize,[status(esa),new_symbols(skolem,[sk1])],[s4])).
cnf(s6, plain, p(X), inference(distribute,[],[s5])).
cnf(s7, plain, ~p(sk1), inference(distribute,[],[s5])).
cnf(s8, plain, $false, inference(subsumption_resolution,[],[s7,s6])).
