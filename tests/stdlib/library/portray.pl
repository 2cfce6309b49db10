% portray_clause/1. The expected output is that of SWI-Prolog 9.0.4.

:- style_check(-singleton).

main :- forall(sample(Clause), portray_clause(Clause)).

sample(fact('A b', "s", [1,2|T], X, X, - 1, 1 - -1, {a,b}, a:b:c, (a:-b), (a,b))).
sample(f('$VAR'(1), X, X)).
sample([a,b]).
sample(X).
sample(a = b).
sample((:- dynamic a/1)).
sample((:- a, b)).
sample((a :- true)).
sample((a(X) :- X)).
sample((a(X, Y) :- b(X), !, Y is X + 1 * 2, X \== Y, X =.. [f|_], m:g(X))).
sample((a :- b ; c)).
sample((a :- (b -> c), d)).
sample((a :- (b, c -> d, e ; f *-> g ; h, (i ; j), k))).
sample((a :- ((b ; c) ; d))).
sample((a :- ((b -> c ; d) -> e ; f))).
sample((a :- (b, c), d)).
sample((a :- \+ b, \+ (c, d), \+ (e ; f), \+ \+ g, \+ X = 1)).
sample((a :- findall(X, b(X), L), forall(c(L), (d, e)), catch((f ; g), _, true))).
sample((m:a :- b)).
sample((a --> b, [c], {d})).
sample((a(X), X > 1 => b, c)).
sample(((a, b) :- c)).
sample(long([aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc, ddddddddddddd])).
sample((a :- long(aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc, d))).
sample((a :- long(f(aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb), [cccccccccccccccccccccc, d]))).
sample((a :- long([aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc|_]))).
sample((a :- write('aaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbbbbbbb cccccccccccccccccccccc dddd'))).
sample((a :- X = [aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc, X])).
sample([aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc, ddddddddddddd]).
sample(+).
