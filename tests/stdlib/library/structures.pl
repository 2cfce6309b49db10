% Association lists, heaps, red-black trees, graphs, options and terms.

:- include(transcript).

assoc(A) :- list_to_assoc([b-2,a-1,c-3], A).
heap(H) :- list_to_heap([3-c,1-a,2-b,1-z], H).
tree(T) :- list_to_rbtree([b-2,a-1,c-3], T).
graph(G) :- vertices_edges_to_ugraph([9], [1-3,1-2,2-4,3-4,4-5], G).

query((findall(V, (assoc(A), get_assoc(b, A, V)), L))).
query((findall(V, (assoc(A), get_assoc(z, A, V)), L))).
query((get_assoc(k, _, V))).
query((list_to_assoc([a-1,a-2], A))).
query((ord_list_to_assoc([b-1,a-2], A))).
query((findall(P, (assoc(A), put_assoc(b, A, x, B), put_assoc(d, B, y, C), assoc_to_list(C, P)), L))).
query((findall(K-V, (assoc(A), gen_assoc(K, A, V)), L))).
query((findall(K-V-J-W, (assoc(A), min_assoc(A, K, V), max_assoc(A, J, W)), L))).
query((findall(V-Ks, (assoc(A), del_assoc(b, A, V, B), assoc_to_keys(B, Ks)), L))).
query((findall(K-Vs, (assoc(A), del_min_assoc(A, K, _, B), assoc_to_values(B, Vs)), L))).
query((findall(K, (assoc(A), del_max_assoc(A, K, _, _)), L))).
query((findall(Vs, (assoc(A), map_assoc(succ, A, B), assoc_to_values(B, Vs)), L))).
query((findall(O-Vs, (assoc(A), get_assoc(a, A, O, B, n), assoc_to_values(B, Vs)), L))).
query((findall(P, (heap(H), heap_to_list(H, P)), L))).
query((findall(P-K-N, (heap(H), get_from_heap(H, P, K, G), heap_size(G, N)), L))).
query((findall(P-Q, (heap(H), delete_from_heap(H, P, b, G), heap_to_list(G, Q)), L))).
query((findall(N, (heap(H), merge_heaps(H, H, G), is_heap(G), heap_size(G, N)), L))).
query((findall(P-Q, (heap(H), min_of_heap(H, P, _, Q, _)), L))).
query((findall(K-V, (tree(T), rb_in(K, V, T)), L))).
query((findall(K-N, (tree(T), member(K, [a,b,c,z]), rb_next(T, K, N, _)), L))).
query((findall(K-N, (tree(T), member(K, [a,b,c,z]), rb_previous(T, K, N, _)), L))).
query((findall(x, (tree(T), rb_insert_new(T, a, 0, _)), L))).
query((findall(P, (tree(T), rb_apply(T, a, succ, U), rb_delete(U, b, V), rb_visit(V, P)), L))).
query((findall(S, (tree(T), rb_fold([_-V,A,B]>>(B is A + V), T, 0, S)), L))).
query((findall(K-N, (tree(T), rb_del_max(T, K, _, U), rb_size(U, N)), L))).
query((graph(G), edges(G, E), vertices(G, V))).
query((graph(G), neighbours(1, G, N), reachable(2, G, R))).
query((graph(G), transitive_closure(G, C))).
query((graph(G), transpose_ugraph(G, T))).
query((graph(G), top_sort(G, S))).
query((top_sort([a-[b],b-[a]], S))).
query((graph(G), del_vertices(G, [4], A), del_edges(G, [1-2], B), add_edges(G, [5-6], C))).
query((compose([1-[2],2-[3]], [2-[4],3-[1,2,4]], C))).
query((complement([1-[2],2-[],3-[1]], C))).
query((ugraph_union([1-[2],2-[3]], [2-[4],3-[1,2,4]], U))).
query((option(a(X), [b(1), a = 2]))).
query((option(a(1), [a(2), a(1)]))).
query((option(a(X), [], d))).
query((select_option(a(X), [b(1), a(2)], R))).
query((select_option(a(X), [b(1)], R, d))).
query((merge_options([b(1), a(2)], [a(3), c = 4], M))).
query((sub_term(X, f(a, g(b))))).
query((occurrences_of_var(X, f(X, Y, g(X)), N))).
query((mapargs(succ, f(1, 2), T))).
query((mapsubterms([a,b]>>true, f(a, [a,c]), T))).
query((varnumbers(f('$VAR'(1), '$VAR'(0), '$VAR'(1)), T))).
query((comma_list((a,(b,c),d), L))).
query((comma_list(C, [a,b]))).
query((findall(L, (empty_nb_set(S), forall(member(X, [c,a,c,b]), add_nb_set(X, S)), nb_set_to_list(S, L)), R))).
query((must_be(integer, a))).
query((must_be(positive_integer, 0))).
query((must_be(nonneg, a))).
query((must_be(list(integer), [1,a]))).
query((must_be(list, [a|_]))).
query((must_be(list, a))).
query((must_be(oneof([a]), b))).
query((must_be(between(1, 3), 4))).
query((must_be(boolean, 1))).
query((must_be(var, a))).
query((must_be(ground, f(_)))).
query((must_be(callable, 3))).
query((must_be(nonsense, 3))).
query((is_of_type(chars, [a,b]))).
query((divmod(-7, 2, Q, R))).
query((member(N-I, [2-99, 3-(-28), 2-0, 5-1]), nth_integer_root_and_remainder(N, I, R, M))).
query((string_lines("a\n\nb\n", L), string_lines(S, L))).
query((pi_head(m:f/2, H), pi_head(I, g(1)))).
query((format_to_chars('~w', [a], C), read_from_chars(`f(x).`, T))).
