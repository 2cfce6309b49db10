% A slow, obvious interpreter, for comparing the machine with.
%
% It never backtracks or cuts on behalf of the program. Its state is a list of goals to run, a
% stack of copied alternatives, the dynamic facts and a log, and step/2 rewrites that state.

:- module(reference_interpreter, [reference_run/4]).

%!  reference_run(+Clauses, +Template, +Goal, -Log) is det.
%   Log lists, in order, answer(Template) for each solution, note(Term) for each call of note/1,
%   and uncaught(Ball). The one dynamic predicate is fact/1.

reference_run(Clauses, Template, Goal, Log) :-
    copy_term(Template-Goal, Answer-Copy),
    run([call(Copy)-0, record(answer(Answer))-0, fail-0], [], world(Clauses, [], 0, [], []), Log).

% A goal is paired with the height of the stack that a cut in it returns to. The world is
% world(Clauses, Facts, NextId, Bags, ReversedLog), and backtracking leaves it alone.
run(stopped, _, world(_, _, _, _, Reversed), Log) :-
    !,
    reverse(Reversed, Log).
run([Goal-Cut|Goals], Stack0, World0, Log) :-
    catch(once(step(Goal, Cut, s(Goals, Stack0, World0), s(Next, Stack, World))),
          error(Formal, _),
          s(Next, Stack, World) = s([throw(error(Formal, _))-Cut|Goals], Stack0, World0)),
    run(Next, Stack, World, Log).

step(true, _, S, S).
step(fail, _, s(_, [], W), s(stopped, [], W)).
step(fail, _, s(_, [alternative(Goals)|Stack], W), s(Goals, Stack, W)).
step(fail, _, s(_, [_|Stack], W), s([fail-0], Stack, W)).
step(!, Cut, s(Goals, Stack0, W), s(Goals, Stack, W)) :-
    lowest(Cut, Stack0, Stack).
step((A, B), Cut, s(Goals, Stack, W), s([A-Cut, B-Cut|Goals], Stack, W)).
step((If -> Then ; Else), Cut, s(Goals, Stack0, W), s([call(If)-0, !-Height, Then-Cut|Goals], Stack, W)) :-
    length(Stack0, Height),
    push([Else-Cut|Goals], Stack0, Stack).
step((If *-> Then ; Else), Cut, s(Goals, Stack0, W), s([call(If)-0, disable-Height, Then-Cut|Goals], Stack, W)) :-
    length(Stack0, Height),
    push([Else-Cut|Goals], Stack0, Stack).
step(disable, Height, s(Goals, Stack0, W), s(Goals, Stack, W)) :-
    lowest(Height, Stack0, Below),
    append(Above, [_|Rest], Stack0),
    same_length(Rest, Below),
    append(Above, [disabled|Below], Stack).
step((A ; B), Cut, s(Goals, Stack0, W), s([A-Cut|Goals], Stack, W)) :-
    push([B-Cut|Goals], Stack0, Stack).
step(call(Goal), _, s(Goals, Stack, W), s([Goal-Height|Goals], Stack, W)) :-
    length(Stack, Height).
step(Goal, Cut, s(Goals, Stack, W), s([Meaning-Cut|Goals], Stack, W)) :-
    means(Goal, Meaning).
step(catch(Goal, Catcher, Recovery), _, s(Goals, Stack, W),
     s([call(Goal)-0, leave_catch-Height|Goals], [catcher(Saved)|Stack], W)) :-
    length(Stack, Height),
    copy_term(Catcher-[call(Recovery)-0|Goals], Saved).
step(leave_catch, _, S, S).
step(throw(Ball), _, s(Goals, Stack, W0), S) :-
    copy_term(Ball, Copy),
    unwind(Goals, Copy, Stack, W0, S).
step(findall(Template, Goal, List), _, s(Goals, Stack0, world(P, F, N, Bags, L)),
     s([call(Goal)-0, gather(Template)-0, fail-0|Goals], Stack, world(P, F, N, [[]|Bags], L))) :-
    push([gathered(List)-0|Goals], Stack0, Stack).
step(gather(Term), _, s(Goals, Stack, world(P, F, N, [Bag|Bags], L)),
     s(Goals, Stack, world(P, F, N, [[Copy|Bag]|Bags], L))) :-
    copy_term(Term, Copy).
step(gathered(List), _, s(Goals, Stack, world(P, F, N, [Bag|Bags], L)),
     s([(List = Found)-0|Goals], Stack, world(P, F, N, Bags, L))) :-
    reverse(Bag, Found).
step(record(Entry), _, s(Goals, Stack, world(P, F, N, B, Log)), s(Goals, Stack, world(P, F, N, B, [Copy|Log]))) :-
    copy_term_nat(Entry, Copy).
step(Assert, _, s(Goals, Stack, world(P, Facts0, Id, B, L)), s(Goals, Stack, world(P, Facts, Next, B, L))) :-
    ( Assert = asserta(fact(Term)), Facts = [Id-Copy|Facts0]
    ; Assert = assertz(fact(Term)), append(Facts0, [Id-Copy], Facts)
    ),
    ( acyclic_term(Term) -> true ; throw(error(representation_error(cyclic_term), _)) ),
    copy_term_nat(Term, Copy),
    Next is Id + 1.
step(fact(Term), _, s(Goals, Stack, W), s([Choices-0|Goals], Stack, W)) :-
    W = world(_, Facts, _, _, _),
    findall(X-(X = Value), member(_-Value, Facts), Branches),
    disjunction(Branches, Term, Choices).
step(retract(fact(Term)), _, s(Goals, Stack, W), s([Choices-0|Goals], Stack, W)) :-
    W = world(_, Facts, _, _, _),
    findall(X-(present(Id), X = Value, erase(Id)), member(Id-Value, Facts), Branches),
    disjunction(Branches, Term, Choices).
step(present(Id), _, s(Goals, Stack, W), s([Result-0|Goals], Stack, W)) :-
    W = world(_, Facts, _, _, _),
    ( memberchk(Id-_, Facts) -> Result = true ; Result = fail ).
step(erase(Id), _, s(Goals, Stack, world(P, Facts0, N, B, L)), s(Goals, Stack, world(P, Facts, N, B, L))) :-
    selectchk(Id-_, Facts0, Facts).
step(Goal, _, s(Goals, Stack, W), s([call(Choices)-0|Goals], Stack, W)) :-
    W = world(Clauses, _, _, _, _),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    findall(X-(X = Head, Body), member((Head :- Body), Clauses), Branches),
    Branches \== [],
    disjunction(Branches, Goal, Choices).
% What is left are built-ins with at most one solution.
step(Goal, _, s(Goals, Stack, W), s([Result-0|Goals], Stack, W)) :-
    ( call(Goal) -> Result = true ; Result = fail ).

means((If -> Then), (If -> Then ; fail)).
means(\+ Goal, (Goal -> fail ; true)).
means(once(Goal), (Goal -> true ; fail)).
means(ignore(Goal), (Goal -> true ; true)).
means(forall(Condition, Action), \+ (call(Condition), \+ Action)).
means(note(Term), record(note(Term))).
means(arg(N, Term, Argument), Choices) :-
    var(N),
    compound(Term),
    findall(a(I, T, A)-(I = Position, arg(Position, T, A)), arg(Position, Term, _), Branches),
    disjunction(Branches, a(N, Term, Argument), Choices).

disjunction([], _, fail).
disjunction([Shared-Goal|Branches], Shared, (Goal ; Others)) :-
    disjunction(Branches, Shared, Others).

push(Goals, Stack, [alternative(Copy)|Stack]) :-
    copy_term(Goals, Copy).

lowest(Height, Stack, Kept) :-
    length(Kept, Height),
    append(_, Kept, Stack).

% The active catches are those that the remaining goals would leave.
unwind([], Ball, _, World, s([record(uncaught(Ball))-0, fail-0], [], World)).
unwind([leave_catch-Height|Goals], Ball, Stack0, World, S) :-
    !,
    Level is Height + 1,
    lowest(Level, Stack0, [catcher(Catcher-Recovery)|Stack]),
    (   Catcher = Ball
    ->  S = s(Recovery, Stack, World)
    ;   unwind(Goals, Ball, Stack, World, S)
    ).
unwind([gather(_)-_|Goals], Ball, Stack, world(P, F, N, [_|Bags], L), S) :-
    !,
    unwind(Goals, Ball, Stack, world(P, F, N, Bags, L), S).
unwind([_|Goals], Ball, Stack, World, S) :-
    unwind(Goals, Ball, Stack, World, S).
