cnf(s1, axiom, X = a | X = b).
cnf(s2, axiom, c != d).
cnf(s3, axiom, d != e).
cnf(s4, axiom, c != e).
cnf(s5, plain, X1 = X2 | X1 = a | a = X2, inference(superposition,[],[s1,s1])).
cnf(s6, plain, X1 = X2 | X1 = X3 | X3 = X2 | X3 = X4 | a = X4, inference(superposition,[],[s5,s5])).
cnf(s7, plain, X1 = X2 | X3 = X2 | X1 = X3 | X1 = a, inference(equality_factoring,[],[s6])).
cnf(s8, plain, X1 != c | X1 = X2 | X2 = d | a = d, inference(superposition,[],[s2,s7])).
cnf(s9, plain, X1 = d | a = d | X1 = c, inference(equality_resolution,[],[s8])).
cnf(s10, plain, a = d | a = c, inference(equality_factoring,[],[s9])).
cnf(s11, plain, X1 != d | X1 = X2 | X2 = e | a = e, inference(superposition,[],[s3,s7])).
cnf(s12, plain, X1 = e | a = e | X1 = d, inference(equality_resolution,[],[s11])).
cnf(s13, plain, X1 != c | a = e | X1 = d, inference(superposition,[],[s4,s12])).
cnf(s14, plain, a = e | c = d, inference(equality_resolution,[],[s13])).
cnf(s15, plain, a = e, inference(subsumption_resolution,[],[s14,s2])).
cnf(s16, plain, d = e | c = e, inference(rewriting,[],[s10,s15])).
cnf(s17, plain, c = e, inference(subsumption_resolution,[],[s16,s3])).
cnf(s18, plain, $false, inference(subsumption_resolution,[],[s17,s4])).
