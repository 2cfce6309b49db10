% Forward chaining over the knowledge base: from the facts to their consequences.

:- module(forward,
          [ (forward)/1, forward_solve/1, forward_derivation/2, forward_clause/3
          ]).

:- meta_predicate
    forward(:),
    forward_solve(0),
    forward_derivation(0, -),
    forward_clause(:, ?, -).

%!  forward(:Indicators) is det.
%   Keeps the consequences of each predicate as facts, current under assert and retract.
%   Indicators is `Name/Arity`, or a list or conjunction of them.

forward(Module:Indicators) :-
    must_be(acyclic, Indicators),
    declare(Indicators, Module).

declare(Indicators, Module) :-
    (   Indicators == []
    ->  true
    ;   nonvar(Indicators),
        (   Indicators = [First|Rest]
        ;   Indicators = (First, Rest)
        )
    ->  declare(First, Module),
        declare(Rest, Module)
    ;   '$declare_forward'(Module:Indicators)
    ).

%!  forward_solve(:Goal) is nondet.
%   Gives each distinct answer to Goal once, deriving only the facts that its bound arguments call
%   for. A clause that forward chaining cannot take raises `forward_error(Needed)`, where Needed is
%   `pure_clause`, `safe_clause` or `stratified_program`; the message names the clause.

forward_solve(Goal) :-
    '$forward_answers'(Goal, Pattern, Answers),
    member(Pattern, Answers).

%!  forward_derivation(:Goal, -Steps) is nondet.
%   As forward_solve/1, with a derivation of each answer. Steps is a list of
%   `step(Number, Module:Conclusion, Reason, Premises)`, numbered from 1. Premises lists the earlier
%   steps that prove the positive goals of the body, in order. Reason is `fact(Reference)` or
%   `rule(Reference, Body)`, with the body as it was applied; the last step concludes Goal itself,
%   with the reason `goal`. clause_property/2 gives the file and line of a Reference.

forward_derivation(Goal, Steps) :-
    forward_solve(Goal),
    '$forward_derivation'(Goal, Outline),
    maplist(locate_fact, Outline, Steps).

locate_fact(step(Number, Conclusion, Outline, Premises), Step) :-
    (   Outline == fact
    ->  once(forward_clause(Conclusion, true, Reference)),
        Reason = fact(Reference)
    ;   Reason = Outline
    ),
    Step = step(Number, Conclusion, Reason, Premises).

%!  forward_clause(:Head, ?Body, -Reference) is nondet.
%   As clause/3, but for a forward predicate it gives the clauses that the program wrote, where
%   clause/3 gives their consequences.

forward_clause(Head, Body, Reference) :-
    '$forward_holder'(Head, Holder),
    clause(Holder, Body, Reference).
