fof(g, question, 3 = 1).
fof(s1, axiom, (![X]: (X = 1 | X = 2)) & $true).
fof(s2, plain, ![X]: (X = 1 | X = 2), inference(remove_constants,[],[s1])).
cnf(s3, plain, X = 1 | X = 2, inference(distribute,[],[s2])).
cnf(s4, plain, 2 != 3, inference(distinct_objects,[],[])).
cnf(s5, plain, 1 = 3, inference(superposition,[],[s4,s3])).
cnf(s6, plain, $false, inference(distinct_objects,[],[s5])).
