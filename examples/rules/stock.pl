% Production rules: fill orders from stock, and reorder what runs low.
%
%   entail -g main -t halt stock.pl

:- use_module(library(production)).

:- dynamic stock/2, order/3.

stock(tea, 12).
stock(rice, 30).

order(ann, tea, 5).
order(bob, rice, 40).

rule fill priority 10
    when O <- order(Customer, Item, Wanted), S <- stock(Item, Held), Held >= Wanted
    then Left is Held - Wanted, modify(S, stock(Item, Left)),
         remove(O), add(sent(Customer, Item)).

rule restock
    when stock(Item, N), N < 10, \+ ordered(Item)
    then add(ordered(Item)).

rule apologise
    when order(Customer, Item, _)
    then format("sorry, ~w: not enough ~w~n", [Customer, Item]).

main :-
    run_rules([trace(true)]),
    forall(added_by(ordered(Item), Rule, Facts),
           format("~w was ordered by ~w because of ~w~n", [Item, Rule, Facts])).
