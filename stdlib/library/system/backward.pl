% Backward chaining with a closed list and the occurs check.
%
% Each predicate with rules that a question reaches gets a tabled copy in the module '$copies'.
% Facts stay where they are. A unification needs the occurs check exactly when it makes a cyclic
% term, so the copies check for cycles wherever a variable may have met a term that holds it.

:- module('$backward', ['$backward'/1, '$refresh_backward'/0, '$backward_call'/2]).

:- dynamic known/4.   % Head, Module, Stamp, the name of the copy or []
:- dynamic pending/3. % Head, Module, the name of a copy that has no clauses yet

% Solves Module:Goal.
'$backward'(Goal) :-
    '$backward_call'(Goal, Call),
    call(Call).

'$backward_call'(Module:Goal, Call) :-
    copying(translate(Goal, Module, question, Call)).

copying(Goal) :-
    catch(( Goal, copy_pending ), Ball, ( forget_copies, throw(Ball) )).

% The copies may be dropped between two answers to a question, so its goals look them up each time.
call_copy(Module, Head) :-
    copying(copy_name(Module, Head, Copy)),
    (   Copy == []
    ->  call(Module:Head)
    ;   renamed(Head, Copy, Call),
        call_tabled('$copies':Call)
    ).

% The errors of tabling would speak of the copies.
call_tabled(Call) :-
    catch(catch(Call, error(tabling_error(negation_cycle(Tabled)), _), refuse_cycle(Tabled)),
          error(type_error(free_of_attvar, _), _),
          refuse(question, 'an answer is left with a constraint, such as dif/2'-[])).

refuse_cycle(Tabled) :-
    maplist(original, Tabled, Cycle),
    format(string(Message),
           'backward chaining cannot take negation, once/1 or a condition through a cycle: ~q',
           [Cycle]),
    throw(error(backward_error(stratified_program), context(_, Message))).

original(Indicator, Original) :-
    (   Indicator = '$copies':Copy/Arity,
        known(Head, Module, _, Copy)
    ->  functor(Head, Name, _),
        (   Module == user -> Original = Name/Arity ; Original = Module:Name/Arity )
    ;   Original = Indicator
    ).

renamed(Head, Name, Renamed) :-
    Head =.. [_|Arguments],
    Renamed =.. [Name|Arguments].

% Drops the copies if the rules have changed.
'$refresh_backward' :-
    (   known(Head, Module, Stamp, _),
        \+ stamp(Module, Head, Stamp)
    ->  forget_copies
    ;   true
    ).

forget_copies :-
    retractall(pending(_, _, _)),
    forall(( retract(known(Head, _, _, Copy)), Copy \== [] ),
           ( open_copy(Head, Copy), renamed(Head, Copy, Call), retractall('$copies':Call) )),
    abolish_all_tables.

open_copy(Head, Copy) :-
    functor(Head, _, Arity),
    dynamic('$copies':Copy/Arity).

% A moded table is no set of answers, so it is consulted as facts are.
stamp(Module, Head, Stamp) :-
    '$definition_stamp'(Module:Head, Found),
    (   Found = rules(_),
        '$is_moded'(Module:Head)
    ->  Stamp = facts
    ;   Stamp = Found
    ).

% The name of the copy of the predicate that Goal calls, or [] if it has none.
copy_name(Module, Goal, Copy) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    (   known(Head, Module, _, Known)
    ->  Copy = Known
    ;   stamp(Module, Head, Stamp),
        (   Stamp = rules(_)
        ->  format(atom(Copy), '~q', [Module:Name]),
            assertz(pending(Head, Module, Copy))
        ;   Copy = []
        ),
        assertz(known(Head, Module, Stamp, Copy))
    ).

copy_pending :-
    (   retract(pending(Head, Module, Copy))
    ->  functor(Head, _, Arity),
        open_copy(Head, Copy),
        forall(clause(Module:Head, Body, Reference),
               copy_clause(Head, Body, Module, Reference, Copy)),
        compile_predicates(['$copies':Copy/Arity]),
        table('$copies':Copy/Arity),
        copy_pending
    ;   true
    ).

copy_clause(Head, Body, Module, Reference, Copy) :-
    Place = clause(Reference, (Head :- Body)),
    translate(Body, Module, Place, Call),
    check_cuts(Call, Place, false, _),
    renamed(Head, Copy, CopyHead),
    (   is_linear(Head)
    ->  assertz('$copies':(CopyHead :- Call))
    ;   assertz('$copies':(CopyHead :- acyclic_term(CopyHead), Call))
    ).

is_linear(Head) :-
    term_variables(Head, Variables),
    length(Variables, Count),
    aggregate_all(count, ( sub_term(Part, Head), var(Part) ), Count).

% Call is Goal with copies for predicates. Place is where Goal stands, for messages.
translate(Goal, Module, _, Call), \+ callable(Goal) =>
    Call = '$backward':late_call(Module, call(Goal)).
translate(Module:Goal, _, Place, Call), atom(Module) =>
    translate(Goal, Module, Place, Call).
translate(Goal, Module, Place, Call), '$called_goal'(Goal, Called) =>
    translate(Called, Module, Place, Inner),
    Call = call(Inner).
translate(Goal, Module, _, Call), is_late_call(Goal), \+ '$program_predicate'(Module:Goal, _, _) =>
    Call = '$backward':late_call(Module, Goal).
translate(Left = Right, _, _, Call) =>
    Call = unify_with_occurs_check(Left, Right).
translate(Left \= Right, _, _, Call) =>
    Call = (\+ unify_with_occurs_check(Left, Right)).
translate((If -> Then), Module, Place, Call) =>
    translate(If, Module, Place, Inner),
    from_complete_tables(Inner, Test),
    translate(Then, Module, Place, Action),
    Call = (Test -> Action).
translate((First, Rest), Module, Place, Call), has_cut(Rest), \+ has_cut(First) =>
    translate(First, Module, Place, Inner),
    from_complete_tables(Inner, Test),
    translate(Rest, Module, Place, Action),
    Call = (Test, Action).
translate(Goal, Module, Place, Call), is_connective(Goal) =>
    mapargs(translate_part(Module, Place), Goal, Call).
translate(Goal, _, _, Call), is_test(Goal) =>
    Call = Goal.
translate(Goal, Module, Place, Call), '$program_predicate'(Module:Goal, Home, Head) =>
    copy_name(Home, Head, Copy),
    (   Copy == []
    ->  checked(Home:Head, Call)
    ;   Place == question
    ->  Call = '$backward':call_copy(Home, Head)
    ;   renamed(Head, Copy, CopyHead),
        Call = '$copies':CopyHead
    ).
translate(Goal, _, Place, _), has_side_effects(Goal) =>
    functor(Goal, Name, Arity),
    refuse(Place, '~q has a side effect'-[Name/Arity]).
translate(Goal, Module, Place, Call), '$meta_arguments'(Module, Goal, Marks) =>
    Goal =.. [Name|Arguments],
    maplist(translate_argument(Module, Place), Marks, Arguments, Translated),
    Meta =.. [Name|Translated],
    checked(Module:Meta, Inner),
    (   memberchk(0, Marks), \+ passes_answers_on(Goal)
    ->  from_complete_tables(Inner, Call)
    ;   Call = Inner
    ).
translate(Goal, Module, _, Call) =>
    copy_name(Module, Goal, _),
    checked(Module:Goal, Call).

translate_part(Module, Place, Goal, Call) :-
    translate(Goal, Module, Place, Call).

translate_argument(Module, Place, Mark, Argument, Translated) :-
    (   Mark == 0
    ->  translate(Argument, Module, Place, Translated)
    ;   Mark == (^)
    ->  translate_quantified(Argument, Module, Place, Translated)
    ;   integer(Mark)
    ->  Translated = '$backward':closure(Module:Argument)
    ;   Translated = Argument
    ).

translate_quantified(Variables^Goal, Module, Place, Call) =>
    Call = Variables^Inner,
    translate_quantified(Goal, Module, Place, Inner).
translate_quantified(Goal, Module, Place, Call) =>
    translate(Goal, Module, Place, Call).

% A table that is still being filled resumes its caller once for each answer, whatever that caller
% has cut or counted since. Tabling refuses to do so inside a condition that has an else branch.
from_complete_tables(Goal, Call) :-
    (   is_test(Goal) -> Call = Goal ; Call = ( Goal *-> true ; fail ) ).

passes_answers_on(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [catch, catch_with_backtrace, distinct]).

has_cut(Goal), Goal == ! => true.
has_cut(Goal), nonvar(Goal), ( Goal = (Left ; Right) ; in_sequence(Goal, Left, Right) ) =>
    (   has_cut(Left) -> true ; has_cut(Right) ).
has_cut(_) => fail.

checked(Goal, Call) :-
    term_variables(Goal, Variables),
    foldl(and_acyclic, Variables, Goal, Call).

and_acyclic(Variable, Goal, (Goal, ( compound(Variable) -> acyclic_term(Variable) ; true ))).

is_connective((_, _)).
is_connective((_ ; _)).
is_connective((_ *-> _)).
is_connective(\+ _).

is_test(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity,
              [ true/0, fail/0, !/0, (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2,
                (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2
              ]).

has_side_effects(format(_)).
has_side_effects(format(_, _)).
has_side_effects(format(Sink, _, _)) :-
    atom(Sink).
has_side_effects(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name,
              [ assert, asserta, assertz, retract, retractall, abolish, recorda, recordz, erase,
                flag, nb_setval, b_setval, setarg, nb_setarg, gensym, consult, halt, write, writeq,
                writeln, write_term, write_canonical, print, nl, tab, put_char, read, read_term,
                get_char, open, close, see, tell, print_message, portray_clause, shell, delete_file
              ]).

% Goals that are known only when they run.

is_late_call(_:_).
is_late_call(phrase(_, _)).
is_late_call(phrase(_, _, _)).
is_late_call(Goal) :-
    compound(Goal),
    functor(Goal, call, _).

late_call(Module, phrase(Body, List)) =>
    late_call(Module, phrase(Body, List, [])).
late_call(Module, phrase(Body, List, Rest)) =>
    must_be(callable, Body),
    '$grammar_goal'(Body, List, Rest, Goal),
    '$backward'(Module:Goal).
late_call(_, Module:Goal) =>
    must_be(atom, Module),
    '$backward'(Module:Goal).
late_call(Module, Call), '$called_goal'(Call, Goal) =>
    '$backward'(Module:Goal).
late_call(Module, Call) =>
    call(Module:Call). % It raises the fitting error.

closure(Goal, A) :- late_call(user, call(Goal, A)).
closure(Goal, A, B) :- late_call(user, call(Goal, A, B)).
closure(Goal, A, B, C) :- late_call(user, call(Goal, A, B, C)).
closure(Goal, A, B, C, D) :- late_call(user, call(Goal, A, B, C, D)).
closure(Goal, A, B, C, D, E) :- late_call(user, call(Goal, A, B, C, D, E)).
closure(Goal, A, B, C, D, E, F) :- late_call(user, call(Goal, A, B, C, D, E, F)).

% A cut may follow tests and facts. After a rule it would depend on the order of the answers.
check_cuts(!, Place, true, _) =>
    refuse(Place, 'a cut follows a goal that is proved by rules'-[]).
check_cuts((Left ; Right), Place, Before, After) =>
    check_cuts(Left, Place, Before, AfterLeft),
    check_cuts(Right, Place, Before, AfterRight),
    (   AfterLeft == true
    ->  After = true
    ;   After = AfterRight
    ).
check_cuts(Goal, Place, Before, After), in_sequence(Goal, First, Second) =>
    check_cuts(First, Place, Before, Between),
    check_cuts(Second, Place, Between, After).
check_cuts(Goal, _, Before, After) =>
    (   calls_copy(Goal)
    ->  After = true
    ;   After = Before
    ).

in_sequence((First, Second), First, Second).
in_sequence((First -> Second), First, Second).
in_sequence((First *-> Second), First, Second).

% True if the goal may take answers from a table.
calls_copy(Module:_) => memberchk(Module, ['$copies', '$backward']).
calls_copy(call(Goal)) => calls_copy(Goal).
calls_copy((Left ; Right)) => ( calls_copy(Left) -> true ; calls_copy(Right) ).
calls_copy(Goal), in_sequence(Goal, First, Second) => calls_copy((First ; Second)).
calls_copy(_) => fail.

refuse(Place, Format-Arguments) :-
    format(string(Reason), Format, Arguments),
    place_text(Place, Where),
    format(string(Message), 'backward chaining cannot take ~w: ~w', [Where, Reason]),
    throw(error(backward_error(pure_clause), context(_, Message))).

place_text(question, "the question").
place_text(clause(Reference, (Head :- _)), Text) :-
    functor(Head, Name, Arity),
    (   '$clause_origin'(Reference, File, Line)
    ->  '$display_path'(File, Shown),
        format(string(Text), 'the clause for ~q at ~w:~d', [Name/Arity, Shown, Line])
    ;   format(string(Text), 'an asserted clause for ~q', [Name/Arity])
    ).
