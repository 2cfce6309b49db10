% From the traces of why.pl to proofs.
%
% The rules here thread a memo of what has been converted, so that a lemma that is used twice is one
% shared term.

:- module('$proofs', ['$trace_proof'/2]).

'$trace_proof'(Trace, Proof) :-
    empty_assoc(Memo),
    proof(Trace, Converted, Memo, _),
    !,
    Proof = Converted.

% Tables and forward predicates are explained afterwards, and by then the goal may have changed them.
proof(node(Goal, How, Premises), Proof) -->
    (   by(How, Goal, Premises, Proof)
    ->  []
    ;   step(Goal, rule('$text'('held, by facts that have changed since'), none, []), [], Proof)
    ).

step(Goal, Reason, Premises, proof(Conclusion, Reason, Proofs)) -->
    { conclusion(Goal, Conclusion) },
    foldl(proof, Premises, Proofs).

conclusion(Qualified, Conclusion) :-
    strip_module(Qualified, Module, Goal),
    (   Module \== user,
        '$program_predicate'(Module:Goal, Home, Head),
        \+ '$program_predicate'(user:Head, Home, _)
    ->  Conclusion = Module:Goal
    ;   Conclusion = Goal
    ).

by(builtin, Goal, _, Proof) -->
    step(Goal, builtin, [], Proof).
by(absent, Goal, _, Proof) -->
    step(Goal, absent, [], Proof).
by(conjunction, Goal, Premises, Proof) -->
    step(Goal, rule('$text'('its parts'), none, []), Premises, Proof).
by(holds, Goal, _, Proof) -->
    step(Goal, rule('$text'(holds), none, []), [], Proof).
by(fails(Words), Goal, Premises, Proof) -->
    step(Goal, failed('$text'(Words), none, []), Premises, Proof).
by(failed_clause(Reference, Body), Goal, Premises, Proof) -->
    applied_rule(Reference, Goal, Body, rule(Rule, Source, Bindings)),
    step(Goal, failed(Rule, Source, Bindings), Premises, Proof).
by(clause(Reference, Body), Goal, Premises, Proof) -->
    (   { Body \== true }
    ->  applied_rule(Reference, Goal, Body, Reason),
        step(Goal, Reason, Premises, Proof)
    ;   { source(Reference, Source) },
        fact(Source, Goal, Proof)
    ).
by(lemma(Method, Call, Answer), _, _, Proof) -->
    lemma(Method, Call, Answer, Proof).
by(best(Method), Goal, _, Proof) -->
    (   lemma(Method, Goal, Goal, Proof)
    ->  []
    ;   step(Goal, rule('$text'('combining the answers of its table'), none, []), [], Proof)
    ).
by(forward, Goal, _, Proof) -->
    { copy_term(Goal, Instance),
      forward_derivation(Instance, Steps)
    },
    by(forward(Steps), Goal, [], Proof).
by(forward(Steps), _, _, Proof) -->
    { same_length(Steps, Proofs),
      Numbered =.. [proofs|Proofs],
      last(Proofs, Proof)
    },
    foldl(forward_step(Numbered), Steps, Proofs).
by(refutation(Steps), _, _, Proof) -->
    { same_length(Steps, Proofs),
      Numbered =.. [proofs|Proofs],
      last(Proofs, Proof),
      maplist(refutation_step(Numbered), Steps, Proofs)
    }.

source(Reference, Source) :-
    (   '$clause_origin'(Reference, Path, Line)
    ->  '$display_path'(Path, File),
        Source = File:Line
    ;   Source = none
    ).

% Rules.

applied_rule(Reference, _:Head, Body, rule(Rule, Source, Bindings)) -->
    (   recall(rule(Reference), Written)
    ->  []
    ;   { written_rule(Reference, Head, Written) },
        remember(rule(Reference), Written)
    ),
    { Written = written(Rule, Source, Template),
      copy_term(Template, (Head :- Body)-Values),
      exclude(is_unbound, Values, Bindings)
    }.

is_unbound(_ = Value) :-
    var(Value).

% Rule has '$VAR'(Name) for its variables. The template pairs the clause with its named variables.
written_rule(Reference, Instance, written(Rule, Source, (Head :- Body)-Names)) :-
    Reference = '$clause'(Module, Name, Arity, _),
    functor(Stored, Name, Arity),
    clause(Module:Stored, Body, Reference),
    !,
    Stored =.. [_|Arguments],
    functor(Instance, ShownName, _),
    Head =.. [ShownName|Arguments],
    source(Reference, Source),
    '$named_clause'(Reference, Module, (Head :- Body), Written),
    '$name_variables'((Head :- Body), Written, All),
    exclude(is_anonymous, All, Names),
    copy_term((Head :- Body)-All, Rule-Copies),
    maplist(bind_name, Copies).
written_rule(_, Head, written('$text'('a clause that is gone'), none, (General :- _)-[])) :-
    same_functor(Head, General).

is_anonymous('_' = _).

bind_name(Name = '$VAR'(Name)).

% Facts, which production rules may have added.

fact(Source, Goal, Proof) -->
    (   { Source == none, ground(Goal) },
        recall(added(Goal), Known)
    ->  (   { var(Known) } % It was removed, and added again on the strength of itself.
        ->  step(Goal, fact(none), [], Proof)
        ;   { Proof = Known }
        )
    ;   { Source == none, production(Goal, Name, Where, Matched) }
    ->  remember(added(Goal), Shared),
        { conclusion(Goal, Conclusion),
          format(atom(Rule), 'rule ~q', [Name])
        },
        foldl(matched_fact, Matched, Proofs),
        { Shared = proof(Conclusion, rule('$text'(Rule), Where, []), Proofs),
          Proof = Shared
        }
    ;   step(Goal, fact(Source), [], Proof)
    ).

production(Goal, Name, Source, Matched) :-
    current_module(production),
    ground(Goal),
    '$added_by'(Goal, added(rule(Rule), Place, Facts)),
    strip_module(Rule, _, when(Title, _)),
    (   Title = priority(Name, _)
    ->  true
    ;   Name = Title
    ),
    (   Place = Path:Line
    ->  '$display_path'(Path, File),
        Source = File:Line
    ;   Source = none
    ),
    Goal = Module:_,
    findall(Home:Fact, ( member(Each, Facts), strip_module(Module:Each, Home, Fact) ), Matched).

matched_fact(Goal, Proof) -->
    (   { clause(Goal, true, Reference) }
    ->  { source(Reference, Source) }
    ;   { Source = none }
    ),
    fact(Source, Goal, Proof).

% Lemmas. The memo maps each call to its answers, and each answer to entry(Trace, Proof).

lemma(Method, Call, Answer, Proof) -->
    { variant_key(Call, CallKey),
      variant_key(Answer, AnswerKey)
    },
    (   recall(table(Method, CallKey), Entries)
    ->  []
    ;   { findall(Key-entry(node(Call, How, Premises), _),
                  ( '$justification'(Method, Call, How, Premises), variant_key(Call, Key) ),
                  Pairs),
          list_to_assoc(Pairs, Entries)
        },
        remember(table(Method, CallKey), Entries)
    ),
    { get_assoc(AnswerKey, Entries, entry(Trace, Shared)) },
    (   { var(Shared) }
    ->  proof(Trace, Shared)
    ;   []
    ),
    { Proof = Shared }.

variant_key(Term, Key) :-
    copy_term_nat(Term, Key),
    term_variables(Key, Variables),
    foldl(number_variable, Variables, 0, _).

number_variable('$variable'(Number), Number, Next) :-
    Next is Number + 1.

recall(Key, Value, Memo, Memo) :-
    get_assoc(Key, Memo, Value).

remember(Key, Value, Memo0, Memo) :-
    put_assoc(Key, Memo0, Value, Memo).

% The numbered steps of the other methods.

forward_step(Numbered, step(_, Goal, Reason, Places), Proof) -->
    { maplist(nth_proof(Numbered), Places, Proved) },
    forward_reason(Reason, Goal, Proved, Proof).

nth_proof(Numbered, Place, Proof) :-
    arg(Place, Numbered, Proof).

forward_reason(fact(Reference), Goal, _, Proof) -->
    by(clause(Reference, true), Goal, [], Proof).
forward_reason(rule(Reference, Body), Module:Head, Proved, proof(Conclusion, Reason, Proofs)) -->
    applied_rule(Reference, Module:Head, Body, Reason),
    { conclusion(Module:Head, Conclusion),
      with_tests(Module, Body, Proved, Proofs)
    }.
forward_reason(goal, Module:Goal, Proved, Proof) -->
    { with_tests(Module, Goal, Proved, Proofs),
      (   Proofs = [Only]
      ->  Proof = Only
      ;   Proof = proof(Goal, rule('$text'('its parts'), none, []), Proofs)
      )
    }.

% Puts the tests and negations of a body among the proofs of its other goals.
with_tests(Module, Body, Proved, Proofs) :-
    (   '$solve'(Body, Module, '$proofs':replay, Proved-All, []-[])
    ->  Proofs = All
    ;   Proofs = Proved
    ).

replay('$refuted'(Condition), _, Proved-[proof(\+ Condition, absent, [])|Rest], Proved-Rest) :-
    !.
replay(Goal, Module, Proved0-[Proof|Rest], Proved-Rest) :-
    (   '$program_predicate'(Module:Goal, _, Head)
    ->  Proved0 = [Proof|Proved],
        Proof = proof(Conclusion, _, _),
        strip_module(Conclusion, _, Head)
    ;   ( Goal = (\+ Negated) ; Goal = not(Negated) )
    ->  \+ forward_solve(Module:Negated),
        Proved = Proved0,
        Proof = proof(Goal, absent, [])
    ;   forward_solve(Module:Goal),
        Proved = Proved0,
        Proof = proof(Goal, builtin, [])
    ).

refutation_step(Numbered, step(Text, Role, Rule, Place, Premises, Written), Proof) :-
    maplist(nth_proof(Numbered), Premises, Proofs),
    maplist(text_binding, Written, Bindings),
    text_source(Place, Source),
    (   atom_string(goal, Role)
    ->  Reason = goal('$text'(Rule))
    ;   atom_string(given, Role)
    ->  Reason = fact(Source)
    ;   Reason = rule('$text'(Rule), Source, Bindings)
    ),
    Proof = proof('$text'(Text), Reason, Proofs).

text_binding(Text = Value, Name = '$text'(Value)) :-
    atom_string(Name, Text).

text_source(Text, Source) :-
    atom_string(Place, Text),
    (   sub_atom(Place, Before, _, After, :),
        sub_atom(Place, _, After, 0, Digits),
        atom_number(Digits, Line)
    ->  sub_atom(Place, 0, Before, _, Path),
        '$display_path'(Path, File),
        Source = File:Line
    ;   Source = none
    ).
