% Seeded random programs, and their comparison with the reference interpreter.
%
% A predicate calls only those with a higher number, so every program ends.

:- module(random_programs, [disagreements/3]).

:- use_module(reference_interpreter).

:- dynamic fact/1.

%!  disagreements(+FirstSeed, +LastSeed, -Seeds) is det.
%   Seeds are those whose program the machine gets wrong, compiled whole, clause by clause or not
%   at all. Each is printed.

disagreements(First, Last, Seeds) :-
    findall(Seed, (between(First, Last, Seed), \+ agrees(Seed)), Seeds).

agrees(Seed) :-
    set_random(seed(Seed)),
    program(Predicates, Clauses),
    length(Queries, 4),
    maplist(query(Predicates), Queries),
    maplist(expectation(Clauses), Queries, Expectations),
    forall(member(Form, [static, dynamic, called]),
           ( install(Form, Predicates, Clauses),
             % Enough rounds for a part of the code to be translated, and the rest later.
             ( Seed mod 16 =:= 0 -> Rounds = 200 ; Rounds = 1 ),
             forall(( member(Query-Expected, Expectations), between(1, Rounds, _) ),
                    check(Seed, Form, Clauses, Query, Expected)),
             forall(member(Predicate, Predicates), abolish(Predicate)) )).

expectation(Clauses, Query, Query-Expected) :-
    reference_run(Clauses, Query, Query, Expected).

check(Seed, Form, Clauses, Query, Expected) :-
    machine_run(Query, Log),
    (   maplist(=@=, Log, Expected)
    ->  true
    ;   format(user_error, "seed ~d, ~w:~n", [Seed, Form]),
        forall(member(Clause, Clauses), portray_clause(user_error, Clause)),
        format(user_error, "?- ~q.~nexpected ~q~n     got ~q~n", [Query, Expected, Log]),
        fail
    ).

machine_run(Query, Log) :-
    retractall(fact(_)),
    nb_setval(log, []),
    catch(forall(Query, record(answer(Query))), Ball, record_uncaught(Ball)),
    nb_getval(log, Reversed),
    reverse(Reversed, Log).

record_uncaught(error(Formal, _)) :- !, record(uncaught(error(Formal, _))).
record_uncaught(Ball) :- record(uncaught(Ball)).

note(Term) :- record(note(Term)).

record(Entry) :-
    copy_term_nat(Entry, Copy),
    nb_getval(log, Log),
    nb_setval(log, [Copy|Log]).

install(Form, Predicates, Clauses) :-
    forall(member(Clause, Clauses), ( in_form(Form, Clause, Stored), assertz(Stored) )),
    ( Form == static -> compile_predicates(Predicates) ; true ).

% A clause with so many variables is too large to compile, so its body is run as a term.
in_form(called, (Head :- Body), (Head :- _ = Many, Body)) :- !, length(Many, 300).
in_form(_, Clause, Clause).

program(Predicates, Clauses) :-
    findall(Name/Arity, ( member(Name, [p0, p1, p2, p3]), random_member(Arity, [1, 2, 2, 3, 3, 8]) ), Predicates),
    findall(Clause,
            ( append(_, [Predicate|Later], Predicates),
              random_between(1, 4, Count),
              between(1, Count, _),
              clause_of(Predicate, Later, Clause) ),
            Clauses).

query(Predicates, (Setup, Goal)) :-
    length(Variables, 3),
    ( maybe(0.3) -> constraint(Variables, Setup) ; Setup = true ),
    random_member(Predicate, Predicates),
    call_of(Predicate, Variables, Goal).

clause_of(Predicate, Later, (Head :- Body)) :-
    random_between(2, 9, Count),
    length(Variables, Count),
    call_of(Predicate, Variables, Head),
    body(3, scope(Variables, Later), Body).

call_of(Name/Arity, Variables, Goal) :-
    length(Arguments, Arity),
    maplist(term(2, Variables), Arguments),
    Goal =.. [Name|Arguments].

% Picks one of the Weight-Item pairs.
weighted(Pairs, Item) :-
    pairs_keys(Pairs, Weights),
    sum_list(Weights, Total),
    random_between(1, Total, Point),
    at_weight(Pairs, Point, Item).

at_weight([Weight-First|Pairs], Point, Item) :-
    ( Point =< Weight -> Item = First ; Rest is Point - Weight, at_weight(Pairs, Rest, Item) ).

term(Depth, Variables, Term) :-
    Inner is Depth - 1,
    weighted([12-variable, 3-number, 1-atom, Depth-f(_), Depth-g(_, _), Depth-[_|_]], Shape),
    (   Shape == variable -> random_member(Term, Variables)
    ;   Shape == number -> number_term(Term)
    ;   Shape == atom -> random_member(Term, [a, b, [], "s"])
    ;   Shape =.. [_|Arguments], maplist(term(Inner, Variables), Arguments), Term = Shape
    ).

number_term(Number) :-
    weighted([8-0, 8-1, 8-2, 3-(-3), 1-61, 2-0.5, 1-(-2.0), 1-1.0e308, 1-1152921504606846975,
              1-(-1152921504606846976), 1-18446744073709551616], Number).

expression(Depth, Variables, Expression) :-
    Inner is Depth - 1,
    weighted([2-variable, 2-number, Depth-operation], Kind),
    (   Kind == variable -> random_member(Expression, Variables)
    ;   Kind == number -> number_term(Expression)
    ;   random_member(Expression, [_+_, _+_, _-_, _-_, _*_, _/_, _//_, _ mod _, _ rem _, -(_), abs(_), sqrt(_),
                                   min(_, _), max(_, _), _/\_, _\/_, _ xor _, _>>(_ rem 70), _<<(_ rem 70), sign(_)]),
        term_variables(Expression, Operands),
        maplist(expression(Inner, Variables), Operands)
    ).

constraint(Variables, Goal) :-
    maplist(term(1, Variables), [A, B, C]),
    random_member(V, Variables),
    random_member(Goal, [dif(V, A), freeze(V, B = C), freeze(V, V \== A)]).

body(Depth, Scope, Body) :-
    random_between(1, 3, Count),
    length(Goals, Count),
    maplist(goal(Depth, Scope), Goals),
    foldl([Goal, Rest, (Goal, Rest)]>>true, Goals, true, Body).

goal(Depth, Scope, Goal) :-
    Control is 2 * Depth,
    weighted([5-unify, 3-test, 3-arithmetic, 2-cut, 5-call, 2-effect, 1-inspect, 1-constraint, Control-control], Kind),
    goal(Kind, Depth, Scope, Goal).

goal(unify, _, scope(Variables, _), Left = Right) :-
    term(1, Variables, Left),
    term(2, Variables, Right).
% The order of two variables is not defined, so one side of an ordering is ground.
goal(test, _, scope(Variables, _), Goal) :-
    maplist(term(1, Variables), [A, B]),
    term(1, [1, b], Ground),
    random_member(Goal, [var(A), nonvar(A), nonvar(A), atom(A), number(A), integer(A), float(A), atomic(A),
                         compound(A), callable(A), A == B, A \== B, A \== B, A \= B, A @< Ground, Ground @=< A,
                         compare(_, A, Ground), (compare(Order, Ground, A), note(Order))]).
goal(arithmetic, _, scope(Variables, _), Goal) :-
    maplist(random_member, [V, W, X], [Variables, Variables, Variables]),
    maplist(number_term, [M, N]),
    weighted([1-([V, W]-Test), 1-([V, W]-(number(V), number(W), Test)), 3-([P, Q]-(P = M, Q = N, Test))], Operands-Goal),
    maplist(expression(2, Operands), [A, B]),
    random_member(Test, [X is A, X is A, (Y is A, note(Y)), A < B, A >= B, A =:= B, A =\= B, V > W, V =< W, V > 1]).
goal(cut, _, _, !).
goal(call, _, scope(Variables, Later), Goal) :-
    (   Later == []
    ->  term(1, Variables, Term),
        Goal = (Term = 1 ; Term = f(_) ; true)
    ;   random_member(Predicate, Later),
        call_of(Predicate, Variables, Goal)
    ).
goal(effect, _, scope(Variables, _), Goal) :-
    term(1, Variables, T),
    weighted([4-note(T), 2-assertz(fact(T)), 1-asserta(fact(T)), 2-retract(fact(T)), 2-fact(T), 1-throw(ball(T)), 1-fail], Goal).
goal(inspect, _, scope(Variables, _), Goal) :-
    maplist(term(1, Variables), [A, B]),
    random_member(N, [0, 1, 2|Variables]),
    random_member(Goal, [arg(N, g(A, 1), B), (compound(A), arg(N, A, B)), (nonvar(A), functor(A, F, K), note(F/K)),
                         functor(A, g, 2), f(A) =.. [_, B]]).
goal(constraint, _, scope(Variables, _), Goal) :-
    constraint(Variables, Goal).
goal(control, Depth, Scope, Goal) :-
    Inner is Depth - 1,
    Scope = scope(Variables, _),
    term(1, Variables, T),
    random_member(V, Variables),
    random_member(Parts-Goal,
                  [ [A, B]-(A ; B), [A, B, C]-(A -> B ; C), [A, B, C]-(A -> B ; C), [A, B]-(A -> B),
                    [A, B, C]-(A *-> B ; C), [A]-(\+ A), [A]-once(A), [A]-ignore(A), [A]-call(A),
                    [A, B]-forall(A, B), [A]-findall(T, A, V), [A, B]-catch(A, ball(T), B),
                    [A]-catch(A, error(E, _), note(E)) ]),
    maplist(body(Inner, Scope), Parts).
