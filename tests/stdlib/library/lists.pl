% Lists, pairs, ordered sets and higher-order predicates.

:- include(transcript).

small(X) :- X < 3.
add(X, Y, Z) :- Z is X + Y.
by_length(Order, A, B) :- atom_length(A, M), atom_length(B, N), compare(Order, M, N).

query((member(X, [a,b|T]))).
query((once_only(member(b, [a,b])))).
query((memberchk(f(X), [g(1), f(2), f(3)]))).
query((memberchk(a, L))).
query((memberchk(z, [a|b]))).
query((memberchk(1.0, [1, 1.0]))).
query((dif(X, a), memberchk(X, [a,b]))).
query((append(X, Y, [1,2]))).
query((append([[1],[],[2,3]], L))).
query((append([A,[x],B], [1,x,x]))).
query((append(_, _))).
query((prefix(P, [a,b]))).
query((select(X, [a,b,c], R))).
query((select(x, L, [a,b]))).
query((selectchk(b, [a,b,c,b], R))).
query((select(b, [a,b,c,b], x, R))).
query((selectchk(b, [a,b,c,b], x, R))).
query((nextto(X, Y, [1,2,3]))).
query((delete([a,f(1),b,f(Y)], f(_), R))).
query((nth0(I, [a,b], X))).
query((once_only(nth1(2, [a,b,c], X)))).
query((nth1(0, [a], X))).
query((nth0(-1, [a], X))).
query((nth0(a, [a], X))).
query((nth0(2, L, x))).
query((nth1(I, [a,b,c], X, R))).
query((nth0(1, L, x, [a,b]))).
query((once_only(last([1,2,3], X)))).
query((last(L, x))).
query((reverse(L, [1,2]))).
query((once_only(reverse([1,2,3], L)))).
query((permutation([1,2,3], P))).
query((permutation(P, [1,2,3]))).
query((permutation([1|a], P))).
query((flatten([a,[[b],X,[]],c|d], F))).
query((flatten(a, F))).
query((clumped([a,a,b,a], C))).
query((max_member(M, [1,a,f(x),2.0]))).
query((min_member(M, [3,1,2]))).
query((max_member(M, []))).
query((max_member(@=<, M, [1,3,2]))).
query((min_member(@=<, M, [2,1,3]))).
query((sum_list([1,2.5], S))).
query((sumlist([a], S))).
query((max_list([1,3.0,2], M))).
query((min_list([], M))).
query((numlist(1, 4, L))).
query((numlist(3, 2, L))).
query((numlist(a, 2, L))).
query((is_set([a,B,C]))).
query((is_set([a,b,a]))).
query((list_to_set([b,a,B,b,1,1.0,B,a], S))).
query((intersection([a,b,c], [c,a], I))).
query((union([a,b,c], [d,a], U))).
query((subtract([a,b,c,a], [a], R))).
query((subset([a,c], [c,b,a]))).
query((proper_length([a|_], N))).
query((same_length([a,b], L))).
query((maplist(succ, [1,2], L))).
query((maplist(succ, L, [1,2]))).
query((once_only(maplist(add, [1,2], [3,4], L)))).
query((maplist(=(x), L))).
query((maplist([A,B,C,D]>>(D = A-B-C), [1], [2], [3], L))).
query((include(small, [1,5,2], L))).
query((exclude(small, [1,5,2], L))).
query((partition(small, [1,5,2], I, E))).
query((partition(compare, [], L, E, G))).
query((partition([X,O]>>compare(O, X, 2), [1,2,3], L, E, G))).
query((convlist([X,Y]>>(X > 1, Y is -X), [1,2,3], L))).
query((foldl(add, [1,2,3], 0, S))).
query((foldl([X,Y,A,B]>>(B is A + X*Y), [1,2], [3,4], 0, S))).
query((scanl(add, [1,2,3], 0, L))).
query((apply(add(1), [2, S]))).
query((predsort(by_length, [ccc,a,bb,d,ee], L))).
query((predsort(by_length, [], L))).
query((predsort([_,_,_]>>fail, [a,b], L))).
query((once_only(pairs_keys_values(P, [a,b], [1,2])))).
query((pairs_keys_values([a-1], K, V))).
query((pairs_keys_values(P, K, [1]))).
query((group_pairs_by_key([a-1,a-2,b-3,a-4], G))).
query((transpose_pairs([a-2,b-1], T))).
query((map_list_to_pairs(atom_length, [ab,c], P))).
query((ord_union([a,c], [b,c,d], U))).
query((ord_union([[a,c],[b],[a]], U))).
query((ord_union([a,c], [b,c], U, N))).
query((ord_intersection([a,b,d], [b,c,d], I))).
query((ord_intersection([[a,b],[b,c]], I))).
query((ord_intersection([a,b], [b,c], I, D))).
query((ord_subtract([a,b,c,d], [b,d,e], R))).
query((ord_symdiff([a,b], [b,c], D))).
query((ord_add_element([a,c], b, S))).
query((ord_del_element([a,b,c], b, S))).
query((ord_memberchk(b, [a,b]))).
query((ord_memberchk(B, [a,b]))).
query((ord_selectchk(b, [a,b,c], R))).
query((ord_selectchk(b, S, [a,c]))).
query((ord_subset([a,c], [a,b,c]))).
query((ord_subset([a,d], [a,b,c]))).
query((ord_disjoint([a], [b]))).
query((ord_intersect([a,b], [b]))).
query((is_ordset([b,a]))).
