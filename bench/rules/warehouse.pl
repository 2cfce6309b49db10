% Order fulfilment: one order arrives per tick and is priced, reserved, then shipped or lapses.
% README.md describes every rule. Run as: entail -g main -t halt warehouse.pl -- 100000

:- use_module(library(production)).

rule stock_up priority 100
    when F <- stocking(P), P < 1000
    then K is P mod 50, Price is 100 + P * 37 mod 900,
         add(product(P, K, Price)), add(stock(P, K, 20)),
         Next is P + 1, modify(F, stocking(Next)).

rule fill priority 95
    when F <- basket(O, N, S), N \== 0
    then T is S * 48271 mod 2147483647,
         Id is 4 * O + N,
         P is (T mod 1000) * (T // 1000 mod 1000) // 1000,
         Units is 1 + T // 1000000 mod 8,
         add(line(Id, O, P, none, Units, 0, raw)),
         Left is N - 1, modify(F, basket(O, Left, T)).

rule filled priority 95
    when F <- basket(_, 0, _)
    then remove(F).

rule look_up priority 90
    when L <- line(Id, O, P, _, Units, _, raw), product(P, K, Price)
    then Value is Units * Price, modify(L, line(Id, O, P, K, Units, Value, new)).

rule receive priority 70
    when clock(T, _), D <- delivery(P, T, N), S <- stock(P, K, U)
    then remove(D), More is U + N, modify(S, stock(P, K, More)).

rule forgive priority 70
    when clock(T, _), G <- grudge(_, T)
    then remove(G).

rule expire priority 65
    when clock(T, _), F <- order(O, C, Tier, T, open)
    then modify(F, order(O, C, Tier, T, lapsed)), Until is T + 1000, add(grudge(C, Until)).

rule release priority 60
    when order(O, _, _, _, lapsed), L <- line(_, O, P, _, N, _, reserved), S <- stock(P, K, U)
    then remove(L), More is U + N, modify(S, stock(P, K, More)).

rule drop priority 60
    when order(O, _, _, _, lapsed), L <- line(_, O, _, _, _, _, waiting)
    then remove(L).

rule reserve priority 50
    when L <- line(Id, O, P, Category, N, Value, waiting),
         \+ ( line(Other, _, P, _, _, _, waiting), Other < Id ),
         S <- stock(P, K, U), U >= N
    then modify(L, line(Id, O, P, Category, N, Value, reserved)),
         Fewer is U - N, modify(S, stock(P, K, Fewer)).

rule ship priority 40
    when F <- order(O, C, Tier, Deadline, open), \+ line(_, O, _, _, _, _, waiting)
    then modify(F, order(O, C, Tier, Deadline, shipped)).

rule bill priority 35
    when order(O, _, _, _, shipped), L <- line(_, O, _, _, _, Value, _), Sum <- total(revenue, R)
    then remove(L), More is R + Value, modify(Sum, total(revenue, More)).

rule redeem priority 35
    when order(O, _, _, _, shipped), V <- voucher(O, K), Sum <- total(vouchers, N)
    then remove(V), More is N + K + 1, modify(Sum, total(vouchers, More)).

rule void priority 35
    when order(O, _, _, _, lapsed), V <- voucher(O, _)
    then remove(V).

rule archive priority 30
    when F <- order(_, _, _, _, State), State \== open, Sum <- total(State, N)
    then remove(F), More is N + 1, modify(Sum, total(State, More)).

rule tick
    when size(Last), F <- clock(T, S), T < Last
    then Now is T + 1, R is S * 48271 mod 2147483647,
         modify(F, clock(Now, R)),
         Customer is R mod 3000, Tier is R mod 3, Deadline is Now + 200,
         add(order(Now, Customer, Tier, Deadline, open)),
         Lines is 1 + R // 3000 mod 4, Seed is 1 + R // 2,
         add(basket(Now, Lines, Seed)).

rule report priority -10
    when total(shipped, Shipped), total(lapsed, Lapsed),
         total(revenue, Revenue), total(vouchers, Vouchers)
    then format("shipped ~d~nlapsed ~d~nrevenue ~d~nvouchers ~d~n",
                [Shipped, Lapsed, Revenue, Vouchers]).

% Five more rules for each of the 50 categories, with that category's constants written in.

category_rule(K, ( bundle-K priority 85
    when line(_, O, _, K, _, _, new), line(_, O, _, Next, _, _, new), \+ voucher(O, K)
    then add(voucher(O, K)) )) :-
    Next is (K + 1) mod 50.

category_rule(K, ( bulk-K priority 82
    when L <- line(Id, O, P, K, N, V, new), N >= Least
    then Value is V * Percent // 100, modify(L, line(Id, O, P, K, N, Value, waiting)) )) :-
    Least is 5 + K mod 4,
    Percent is 90 - K mod 10.

category_rule(K, ( loyal-K priority 81
    when L <- line(Id, O, P, K, N, V, new), order(O, C, Tier, _, open), \+ grudge(C, _)
    then Value is V - Rebate, modify(L, line(Id, O, P, K, N, Value, waiting)) )) :-
    Tier is K mod 3,
    Rebate is 10 + K.

category_rule(K, ( plain-K priority 80
    when L <- line(Id, O, P, K, N, V, new)
    then Value is V + Fee, modify(L, line(Id, O, P, K, N, Value, waiting)) )) :-
    Fee is K mod 7.

category_rule(K, ( restock-K priority 20
    when stock(P, K, U), U < Least, \+ delivery(P, _, _), clock(T, _)
    then Due is T + Delay, add(delivery(P, Due, Units)) )) :-
    Least is 8 + K mod 5,
    Delay is 150 + 6 * K,
    Units is 12 + K mod 9.

:- forall(( between(0, 49, K), category_rule(K, Rule) ), assertz((rule Rule))).

main :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, Text),
    atom_number(Text, Ticks),
    maplist(add, [clock(0, 1984), stocking(0), total(shipped, 0), total(lapsed, 0),
                  total(revenue, 0), total(vouchers, 0), size(Ticks)]),
    run_rules([fired(Fired)]),
    format("~d rules fired~n", [Fired]).
