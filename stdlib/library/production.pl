% Production rules over the dynamic facts of the knowledge base.
%
% Not autoloaded.

:- module(production,
          [ (rule)/1, run_rules/0, run_rules/1, reset_rules/0,
            add/1, remove/1, modify/2, added_by/3,
            op(1190, fx, rule), op(1180, xfx, when), op(1170, xfx, then),
            op(700, xfx, priority), op(700, xfx, <-)
          ]).

:- meta_predicate add(:), remove(:), modify(:, :), added_by(:, -, -).

%!  rule(?Rule) is nondet.
%   The production rules, written `rule Name when Conditions then Actions`, with `priority N` after
%   the name if it is not 0. They may be asserted and retracted. See docs/production-rules.md.

:- dynamic (rule)/1.
:- multifile (rule)/1, system:term_expansion/2.
:- dynamic system:term_expansion/2.

system:term_expansion(rule(Rule), production:rule(Qualified)) :-
    nonvar(Rule),
    prolog_load_context(module, Module),
    predicate_property(Module:rule(_), imported_from(production)),
    '$check_rule'(Rule),
    (   Module == user -> Qualified = Rule ; Qualified = Module:Rule ).

%!  run_rules is det.
%!  run_rules(+Options) is det.
%   Fires rules until none can fire or one halts. A later run goes on from there. Options are
%   strategy(recency, specificity, order or breadth), limit(Firings), fired(-Count) and trace(true).

run_rules :-
    run_rules([]).

run_rules(Options) :-
    must_be(list, Options),
    maplist(check_option, Options),
    (   memberchk(strategy(Strategy), Options) -> true ; Strategy = recency ),
    (   memberchk(limit(Limit), Options) -> true ; Limit = inf ),
    (   memberchk(trace(Trace), Options) -> true ; Trace = false ),
    '$run_rules'(Strategy, Limit, Trace, Fired),
    (   memberchk(fired(Count), Options) -> Count = Fired ; true ).

check_option(Option) :-
    must_be(nonvar, Option),
    (   Option = strategy(Strategy)
    ->  must_be(atom, Strategy)
    ;   Option = limit(Limit)
    ->  (   Limit == inf -> true ; must_be(nonneg, Limit) )
    ;   Option = trace(Trace)
    ->  must_be(boolean, Trace)
    ;   Option = fired(_)
    ->  true
    ;   throw(error(domain_error(run_rules_option, Option),
                    context(_, 'the options are strategy, limit, fired and trace')))
    ).

%!  reset_rules is det.
%   Forgets which matches have fired, so that the next run fires them again. The facts stay.

reset_rules :-
    '$reset_rules'.

%!  add(:Fact) is det.
%   Adds the ground Fact to working memory, unless it is there.

add(Qualified) :-
    strip_module(Qualified, Module, Fact),
    (   ground(Fact)
    ->  (   clause(Module:Fact, true) -> true ; assertz(Module:Fact) )
    ;   format(string(Message), "cannot add ~q, which is not ground", [Fact]),
        throw(error(instantiation_error, context(_, Message)))
    ).

%!  remove(:Fact) is det.
%   Removes every fact that unifies with Fact from working memory.

remove(Fact) :-
    forall(retract(Fact), true).

%!  modify(:Old, :New) is det.
%   Removes Old and adds New.

modify(Old, New) :-
    remove(Old),
    add(New).

%!  added_by(:Fact, -Name, -Premises) is nondet.
%   The rule called Name added Fact, when its patterns had matched the facts Premises.

added_by(Fact, Name, Premises) :-
    clause(Fact, true),
    '$added_by'(Fact, added(rule(Rule), _, Matched)),
    strip_module(Rule, _, when(Title, _)),
    (   Title = priority(Named, _) -> Name = Named ; Name = Title ),
    Premises = Matched.
