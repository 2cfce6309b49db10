% Correct uses of the predicates that take elaborate terms, for the test to spoil in one place.

:- use_module(library(fol)).
:- use_module(library(production)).

:- dynamic link/2, stock/2, ordered/1, derived/2, plain/2.
:- forward above/2.

link(a, b).
link(b, c).

stock(tea, 7).
stock(nut, 2.5).

reaches(X, Y) :- link(X, Y).
reaches(X, Z) :- reaches(X, Y), link(Y, Z), \+ link(Z, Z).

above(X, Y) :- link(X, Y).
above(X, Z) :- above(X, Y), link(Y, Z).

parts(N, [Half, Rest], 1) :- Half is N // 2, Rest is N - Half.
turn(N, take, M) :- N > 0, ( M is N - 1 ; M is N - 2 ).

% Runs a sample with one of its subterms replaced. The numbers may be of any size.
spoiled(Choice, Place, Term) :-
    aggregate_all(count, sample(_, _, _), Samples),
    Index is Choice mod Samples + 1,
    call_nth(sample(Before, Goal, After), Index),
    once(Before),
    aggregate_all(count, sub_term(_, Goal), Places),
    Skipped is Place mod Places,
    replaced(Term, Goal, Spoiled, Skipped, _),
    Spoiled,
    After.

replaced(Term, Old, New, Skipped, Left) :-
    Next is Skipped - 1,
    (   Skipped =:= 0
    ->  New = Term, Left = Next
    ;   compound(Old)
    ->  compound_name_arguments(Old, Name, Arguments),
        foldl(replaced(Term), Arguments, Replaced, Next, Left),
        compound_name_arguments(New, Name, Replaced)
    ;   New = Old, Left = Next
    ).

formula((all(X, (p(X), ~q(X, 1) -> exists(Y, (r(f(Y)) ; X = Y)))) <-> s("t"))).

body(X, Y, (link(X, Z), \+ stock(Z, _), aggregate_all(sum(N), stock(_, N), S), Y is S * 2 + 1)).
body(X, Y, (( link(X, _) ; X = f([a]) ), between(1, 3, Y), Y > 1, forall(link(X, Z), Z \== a))).
body(X, Y, (findall(Z, link(X, Z), L), ( L = [Y|_] -> true ; catch(arg(1, f(L), Y), _, !) ))).
body(X, Y, (maplist([A, B]>>(B is A / 2.0), [1], X), setof(P, Q^link(P, Q), Y), functor(X, _, 2))).

% sample(-Before, -Goal, -After)

sample(formula(F), clausify(F, _, [method(definitional)]), true).
sample(formula(F), show_clause_form(F), true).
sample(formula(F), axiom(one, F), ( current_axiom(one, _), retract_axiom(one) )).
sample(true, prove((link(a, X), ~q(X) ; q(X)), [time_limit(1), explain(true), jobs(1)]), true).
sample(true, counter_model(exists(X, p(X)), _), true).
sample(fol:question(user:link(a, _), formula, [], Q), '$fol_ask'(Q, 2, report, _, _, _, _), true).
sample(true, resolvent([p(X), ~q(X)], [q(a), r], _), true).
sample(( retractall(rule(_)), retractall(ordered(_)), assertz(stock(nut, 1)) ),
       assertz(rule((restock priority 1
                     when F <- stock(Item, N), N < 10, \+ ( stock(_, M), M < N ), K is N + 1,
                          member(Item, [tea, nut]), Item \== f(K)
                     then add(ordered(Item)), modify(F, stock(Item, 99)), write(K)))),
       ( run_rules([trace(true)]), why(ordered(_)) )).
sample(( retractall(rule(_)), dynamic(plain/2), retractall(plain(_, _)),
         assertz(rule((uses when plain(_, _) then true))) ),
       assertz((plain(a, b) :- link(a, b), true)), run_rules).
sample(true, '$run_rules'(recency, 3, true, _), true).
sample(( body(X, Y, Body), retractall(derived(_, _)) ), assertz((derived(X, Y) :- Body)), Use) :-
    member(Use, [ ask(derived(_, _), [by(forward)]), ask(derived(a, _)), why(derived(_, _)),
                  why_not(derived(z, z)), listing(derived/2),
                  catch(prove(derived(_, _)), error(undecided(_), _), true) ]).
sample(( body(X, Y, Body), dynamic(plain/2), retractall(plain(_, _)) ),
       assertz((plain(X, Y) :- Body)), ( compile_predicates([plain/2]), plain(_, _) )) :-
    between(1, 3, _).
sample(true, ( assertz(link(c, f(1.5, "d"))), above(a, _) ), true).
sample(true, ask(( above(a, X), link(X, f(_)) ; X = b ), [by(Method)]), true) :-
    member(Method, [forward, backward, refutation]).
sample(true, '$forward_derivation'(user:above(a, c), _), true).
sample(why(reaches(a, c), Proof), print_proof(Proof, Format), true) :-
    member(Format, [text, json, dot]).
sample(why_not(link(c, a), Account), print_proof(Account), true).
sample(true, print_proof(solved(2, [solved(1, []), solved(1, [])]), dot), true).
sample(true, search(0, ==(3), driver:move, _, [strategy(beam(2)), trace(true), max_cost(9)]), true).
sample(true, and_or_search(4, >(2), parts, _, [max_depth(4), trace(true), cost(_)]), true).
sample(true, game_search(3, turn, =, _, [depth(2), transpositions(true), trace(true)]), true).
sample(true, constraint_search([X-[1, 2], Y-[1, 2]], [X < Y], [trace(true), names([x, y])]), true).
sample(true, '$search_open'(constraints([x-[1, 2], y-[1]], [[1, 2], [2, 2]]), [trace(true)], S),
       forall(between(1, 9, _), '$search_next'(S, _, _))).
sample(true, '$csv_rows'(name, "a;1\nb;2", [separator(0';), functor(r), arity(2), case(up)], _),
       true).
sample(true, '$answer_text'(['X' = f(Y, [1]), 'Y' = Y], 20, _, _), true).
sample(true, print_message(error, error(Formal, context(user:rule/1, "why"))), true) :-
    member(Formal, [ type_error(list, f(a)), existence_error(procedure, user:rule/2),
                     permission_error(modify, static_procedure, rule/1), syntax_error(what),
                     resource_error(stack_overflow), tabling_error(negation_cycle([rule/1])) ]).
sample(true, format("~w~t~*|~q ~2f~s~c~8r~D~p~e~i~@~W", [a, 9, 'B', 1.5, `s`, 65, 8, 1000, x, 2.0,
                                                        y, true, f(_), [quoted(true)]]), true).
sample(true, write_term(f(X, '$VAR'(1), [-(1)|{a}]), [max_depth(3), variable_names(['X' = X]),
                                                      numbervars(true), priority(999)]), true).
sample(true, term_string(_, "f(X, 0'a)", [variable_names(_), subterm_positions(_), module(user)]),
       true).
sample(true, expand_term((a(X), [b] --> [X], "c", \+ d, { e }, !, call(f, X) ; m:g), _), true).
sample(true, expand_term((a(X), X > 0 => b), _), true).
sample(true, table((moded(_, min, lattice(user:plus/3), po((<)/2)), other//1)), true).
sample(true, meta_predicate((user:takes(0, :, ^, //, +), gives(-))), true).
sample(true, op(700, xfx, user:[likes, loves]), true).
sample(true, _ is max(2 ** 70, 3) mod truncate(1.5e3) << msb(9) + gcd(4, -6) - cot(0.5), true).
sample(true, sort(1, @>=, [f(g(2)), f(g(1.0))], _), true).
sample(true, format_time(atom(_), "%Y %3f", date(2000, 1, 2, 3, 4, 5.0, 0, -, -)), true).
sample(( open_string("a.\nb.", In), stream_property(In, position(Position)) ),
       set_stream_position(In, Position), read(In, _)).
sample(open_string(":- module(m, [p/1, op(200, xfy, of)]).\np(1).", In),
       load_files(text, [stream(In), imports([p/1 as q]), if(true)]), true).
