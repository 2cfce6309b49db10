% First-order logic: axioms, proofs by refutation, and clause form.
%
% A formula is all(X, F), exists(X, F), ~F, (F, G), (F ; G), (F -> G), (F <-> G), S = T or an
% atom, or a string in textbook notation.

:- module(fol,
          [ axiom/1, axiom/2, retract_axiom/1, current_axiom/2, stated_goal/2,
            prove/1, prove/2, show_proof/1, counter_model/2,
            clausify/2, clausify/3, show_clause_form/1, resolvent/3, factor/2,
            '$load_logic'/2, '$refute'/2, '$refutation'/3,
            op(200, fy, ~), op(1110, xfx, <->)
          ]).

:- meta_predicate
    prove(:), prove(:, +), show_proof(:), counter_model(:, -),
    '$load_logic'(:, +), '$refute'(:, +), '$refutation'(:, -, +).

%!  axiom(+Formula) is det.
%!  axiom(+Name, +Formula) is det.
%   Adds Formula to the axioms, in place of any that was added under the same Name.
%   Its free variables are universal.
axiom(Formula) :-
    '$fol_tell'('', Formula).
axiom(Name, Formula) :-
    name_atom(Name, Atom),
    '$fol_tell'(Atom, Formula).

name_atom(Name, Atom) :-
    must_be(ground, Name),
    format(atom(Atom), "~w", [Name]).

%!  retract_axiom(+Name) is semidet.
%   Removes the axioms called Name, and fails if there are none.
retract_axiom(Name) :-
    name_atom(Name, Atom),
    '$fol_forget'(Atom).

%!  current_axiom(?Name, -Formula) is nondet.
%   Formula is an axiom that was added or consulted. Name is an atom.
current_axiom(Name, Formula) :-
    '$fol_statements'(Statements),
    member(axiom(Name, Formula), Statements).

%!  stated_goal(?Name, -Formula) is nondet.
%   Formula is a conjecture or a question of a consulted TPTP or .fol file.
stated_goal(Name, Formula) :-
    '$fol_statements'(Statements),
    member(goal(Name, Formula), Statements).

'$load_logic'(Module:Path, _Options) :-
    '$fol_consult'(Module, Path, Goals),
    (   Goals =:= 0
    ->  true
    ;   '$display_path'(Path, Shown),
        print_message(informational,
                      format("~w: only the axioms are loaded; 'entail prove' proves the goal",
                             [Shown]))
    ).

%!  prove(:Formula) is nondet.
%!  prove(:Formula, +Options) is nondet.
%   Formula follows from the axioms and the pure clauses of the program. Each answer binds its
%   free variables, to one_of(Values) where the proof does not tell which value it is. Fails only
%   when there is no further answer, and otherwise raises undecided(Reason). Options are
%   time_limit(Seconds), by default 60, memory_limit(Bytes), jobs(N), and explain(true), which
%   prints the proof or the counter-model.
prove(Formula) :-
    prove(Formula, []).
prove(Formula, Options) :-
    question(Formula, formula, Options, Question),
    (   memberchk(explain(true), Options) -> Want = report ; Want = nothing ),
    answer(Question, Want, Variables, Rows, _),
    bind(Rows, Variables).

%!  show_proof(:Formula) is nondet.
%   As prove/1, and prints the proof or the counter-model.
show_proof(Formula) :-
    prove(Formula, [explain(true)]).

%!  counter_model(:Formula, -Model) is semidet.
%   Model is model(Elements, Facts), a finite world in which what prove/1 knows is true and
%   Formula is false. Facts has the true atoms, and Term = Element for the functions. Fails if
%   Formula follows; Model is none if it does not, but no finite model was found.
counter_model(Formula, Model) :-
    question(Formula, formula, [], Question),
    '$fol_ask'(Question, 1, model, _, Answers, Ending, Found),
    Answers == [],
    (   Ending = raise(Ball) -> throw(Ball) ; Model = Found ).

% Each definite answer to a Prolog goal, once.
'$refute'(Goal, Options) :-
    question(Goal, body, Options, Question),
    answer(Question, nothing, Variables, Rows, _),
    bind_definite(Rows, Variables).

% The same, with its proof: a list of step(Conclusion, Role, Rule, Source, Premises, Bindings),
% where premises are positions in the list.
'$refutation'(Goal, Steps, Options) :-
    question(Goal, body, Options, Question),
    answer(Question, steps, Variables, Rows, Steps),
    bind_definite(Rows, Variables).

question(Qualified, Syntax, Options, question(Module, Goal, Syntax, Seconds, Bytes, Jobs)) :-
    strip_module(Qualified, Module, Goal),
    must_be(list, Options),
    maplist(must_be_prove_option, Options),
    option(time_limit(Seconds), Options, 60),
    option(memory_limit(Bytes), Options, 0),
    option(jobs(Jobs), Options, 1).

must_be_prove_option(Option) :-
    must_be(nonvar, Option),
    (   prove_option(Option, Type, Value)
    ->  must_be(Type, Value)
    ;   domain_error(prove_option, Option)
    ).

prove_option(time_limit(Seconds), number, Seconds).
prove_option(memory_limit(Bytes), positive_integer, Bytes).
prove_option(jobs(Jobs), between(1, 256), Jobs).
prove_option(explain(Flag), boolean, Flag).

% The prover is asked for one answer, and on backtracking for many times more. Given holds the
% answers that earlier rounds gave.
answer(Question, Want, Variables, Rows, Steps) :-
    empty_assoc(Given),
    answer(Question, Want, 1, Given, Variables, Rows, Steps).

answer(Question, Want, Most, Given0, Variables, Rows, Steps) :-
    '$fol_ask'(Question, Most, Want, Variables, Answers, Ending, Report),
    new_answers(Answers, New, Given0, Given),
    (   string(Report), ( Most =:= 1 ; New \== [] ) -> write(Report) ; true ),
    (   Ending == contradiction
    ->  print_message(warning, format("the axioms contradict each other, so anything follows", [])),
        last(Answers, Rows-Steps)
    ;   Ending == all
    ->  member(Rows-Steps, New)
    ;   member(Rows-Steps, New)
    ;   Ending = raise(Ball)
    ->  throw(Ball)
    ;   More is 8 * Most,
        answer(Question, Want, More, Given, Variables, Rows, Steps)
    ).

new_answers([], [], Given, Given).
new_answers([Rows-Steps|Answers], New, Given0, Given) :-
    copy_term(Rows, Copy),
    numbervars(Copy, 0, _),
    sort(Copy, Key),
    (   get_assoc(Key, Given0, _)
    ->  New = Rest,
        Given1 = Given0
    ;   New = [Rows-Steps|Rest],
        put_assoc(Key, Given0, true, Given1)
    ),
    new_answers(Answers, Rest, Given1, Given).

bind(Rows, Variables) :-
    (   Rows = [_, _|_]
    ->  columns(Variables, Rows)
    ;   bind_definite(Rows, Variables)
    ).

bind_definite([], _).
bind_definite([Values], Values).

columns([], _).
columns([Variable|Variables], Rows) :-
    maplist(first_and_rest, Rows, Values, Rests),
    (   sort(Values, [Only]) -> Variable = Only ; Variable = one_of(Values) ),
    columns(Variables, Rests).

first_and_rest([First|Rest], First, Rest).

%!  clausify(+Formula, -Clauses) is det.
%!  clausify(+Formula, -Clauses, +Options) is det.
%   Clauses is the clause form of Formula: lists of literals, renamed apart. The option
%   method(textbook) takes the nine steps of the book. The default, method(definitional), names
%   subformulas where distribution would multiply them.
clausify(Formula, Clauses) :-
    clausify(Formula, Clauses, []).
clausify(Formula, Clauses, Options) :-
    must_be(list, Options),
    forall(member(Option, Options), must_be_clausify_option(Option)),
    option(method(Method), Options, definitional),
    '$fol_clausify'(Formula, Method, Clauses).

must_be_clausify_option(Option) :-
    must_be(ground, Option),
    (   memberchk(Option, [method(textbook), method(definitional)])
    ->  true
    ;   domain_error(clausify_option, Option)
    ).

%!  show_clause_form(+Formula) is det.
%   Prints Formula after each of the nine steps of the book.
show_clause_form(Formula) :-
    '$fol_steps'(Formula, Text),
    write(Text).

%!  resolvent(+Clause1, +Clause2, -Resolvent) is nondet.
%   Resolvent is a binary resolvent of the two lists of literals. They are renamed apart first,
%   and stay unbound.
resolvent(Clause1, Clause2, Resolvent) :-
    fresh_clause(Clause1, Left),
    fresh_clause(Clause2, Right),
    select(Literal, Left, LeftRest),
    (   Literal = ~Atom -> Opposite = Atom ; Opposite = ~Literal ),
    select(Other, Right, RightRest),
    unify_with_occurs_check(Opposite, Other),
    append(LeftRest, RightRest, Literals),
    list_to_set(Literals, Resolvent).

%!  factor(+Clause, -Factor) is nondet.
%   Factor is Clause with two of its literals unified and merged.
factor(Clause, Factor) :-
    fresh_clause(Clause, Literals),
    append(_, [Literal|Later], Literals),
    member(Other, Later),
    unify_with_occurs_check(Literal, Other),
    list_to_set(Literals, Factor).

fresh_clause(Clause, Copy) :-
    must_be(list(callable), Clause),
    copy_term(Clause, Copy).
