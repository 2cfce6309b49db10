% Aggregation, solution sequences, coroutines and control.

:- include(transcript).

age(ann, 7). age(bob, 9). age(cy, 7).
down(0).
down(N) :- N > 0, M is N - 1, down(M).
size([], N) => N = 0.
size([_|T], N) => size(T, M), N is M + 1.
sign_of(X, S), X < 0 => S = minus.
sign_of(0, S) => S = zero.
twins(f(X), X) => true.

query((aggregate_all(count, age(_, _), N))).
query((aggregate_all(count, fail, N))).
query((aggregate_all(sum(A * 2), age(_, A), S))).
query((aggregate_all(max(A + 1), age(_, A), M))).
query((aggregate_all(max(A), fail, M))).
query((aggregate_all(min(A, P), age(P, A), M))).
query((aggregate_all(max(A, P), age(P, A), M))).
query((aggregate_all(bag(A), age(_, A), B))).
query((aggregate_all(set(A), age(_, A), B))).
query((aggregate_all(r(count, sum(A), max(A)), age(_, A), R))).
query((aggregate_all(count, A, age(_, A), N))).
query((aggregate(count, P^age(P, A), N))).
query((aggregate(bag(P), age(P, A), B))).
query((aggregate(max(A, P), age(P, A), M))).
query((aggregate(r(count, set(P)), age(P, A), R))).
query((aggregate(sum(A), P, age(P, A), S))).
query((foreach(member(X, [1,2]), dif(X, Y)), member(Y, [1,2,3]))).
query((distinct(A, age(P, A)))).
query((distinct(member(X, [a,b,a,Y,Y])))).
query((limit(2, age(P, _)))).
query((limit(0, true))).
query((offset(1, age(P, _)))).
query((call_nth(age(P, _), N))).
query((call_nth(age(P, _), 2))).
query((order_by([desc(A), asc(P)], age(P, A)))).
query((group_by(A, P, age(P, A), B))).
query((findnsols(2, X, between(1, 5, X), L))).
query((findnsols(2, X, between(1, 4, X), L))).
query((findnsols(2, X, fail, L))).
query((dif(X, a))).
query((dif(a, X))).
query((dif(X, Y), X = 1)).
query((dif(X, Y), X = Y)).
query((dif(f(X, Y), f(1, 2)), X = 1)).
query((dif(f(X, Y), f(1, 2)), X = 3)).
query((dif(X, f(X)))).
query((dif([A,B], [B,A]), A = B)).
query((freeze(X, Y = 1), X = a)).
query((freeze(X, true), freeze(X, fail))).
query((freeze(X, fail), X = a)).
query((freeze(X, member(Y, [1,2])), X = a)).
query((freeze(X, atom(X)), frozen(X, G))).
query((frozen(X, G))).
query((when(ground(X + Y), Z is X + Y), X = 1, Y = 2)).
query((when(ground(X + Y), Z is X + Y), X = 1)).
query((when((nonvar(X) ; nonvar(Y)), Z = 1), Y = a, X = b)).
query((when((nonvar(X), nonvar(Y)), Z = 1), Y = a, X = b)).
query((when(?=(X, Y), Z = 1), X = Y)).
query((when(?=(f(X, Y), f(1, 2)), Z = 1), Y = 3)).
query((when(foo, true))).
query((when(_, true))).
query((put_attr(X, colour, red))).
query((call_with_depth_limit(true, 10, R))).
query((call_with_depth_limit(down(20), 10, R))).
query((call_with_depth_limit(fail, 10, R))).
query((setup_call_catcher_cleanup(true, true, exit, X = 1))).
query((size([a,b], N))).
query((size(_, N))).
query((sign_of(-1, S))).
query((sign_of(1, S))).
query((twins(f(A), A))).
query((twins(f(A), B))).
query((flag(counter, A, A + 2), flag(counter, B, B))).
query((gensym(g, A), gensym(g, B))).
query((recordz(k, 1), recorda(k, 0), recordz(j, 2), findall(X, recorded(k, X), L))).
query((forall(recorded(k, 0, R), erase(R)), findall(X, recorded(k, X), L))).
query((recordz(f(a), x), recorded(f(b), X))).
query((swritef(S, '%w and %q%5R|%5L|\\n', [a, 'B', c, d]))).
query((random_between(3, 3, X), random_member(Y, [a]), random_permutation([z], P), randset(3, 3, S))).
query((random_between(3, 2, X))).
