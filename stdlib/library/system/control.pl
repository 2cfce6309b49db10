% More control.

:- module('$control', [call_with_depth_limit/3, catch_with_backtrace/3, ($)/1]).

:- meta_predicate call_with_depth_limit(0, +, -), catch_with_backtrace(0, ?, 0), $(0).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Runs Goal, failing every call that is nested deeper than Limit. Result is the deepest level
%   used, or `depth_limit_exceeded` if Goal failed after the limit struck. Goal is interpreted, and
%   a built-in counts as one level.

call_with_depth_limit(Qualified, Limit, Result) :-
    must_be(integer, Limit),
    strip_module(Qualified, Module, Goal),
    State = depth(Limit, _),
    nb_setarg(2, State, 0),
    at_depth(1, State, Leaf),
    (   call_cleanup('$solve'(Goal, Module, Leaf, _, _), Exited = true),
        arg(2, State, Deepest),
        (   Exited == true
        ->  !
        ;   nb_setarg(2, State, 0)
        ),
        Result is max(1, Deepest)
    ;   arg(2, State, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

at_depth(Depth, State, '$control':descend(Depth, State)).

descend(_, _, '$refuted'(_), _, _, _) =>
    true.
descend(Depth, State, \+ Goal, Module, _, _) =>
    at_depth(Depth, State, Leaf),
    \+ '$solve'(Goal, Module, Leaf, _, _).
descend(Depth, State, Goal, Module, _, _) =>
    State = depth(Limit, Deepest),
    (   Depth > Deepest
    ->  nb_setarg(2, State, Depth)
    ;   true
    ),
    Depth =< Limit,
    (   '$program_predicate'(Module:Goal, Home, Head),
        \+ '$predicate_property'(Home:Head, tabled)
    ->  Below is Depth + 1,
        at_depth(Below, State, Leaf),
        '$choice'(Cut),
        clause(Home:Head, Body),
        '$solve_body'(Body, Home, Cut, Leaf, _, _)
    ;   call(Module:Goal)
    ).

%!  catch_with_backtrace(:Goal, ?Ball, :Recovery) is nondet.
%   The same as catch/3.

catch_with_backtrace(Goal, Ball, Recovery) :-
    catch(Goal, Ball, Recovery).

%!  $(:Goal) is det.
%   Runs Goal, and throws a `determinism_error` if it fails or leaves a choice point.

$(Goal) :-
    (   call_cleanup(Goal, Exited = true),
        (   Exited == true
        ->  true
        ;   not_deterministic(Goal, nondet, 'a goal under $ left a choice point')
        )
    ->  true
    ;   not_deterministic(Goal, fail, 'a goal under $ failed')
    ).

not_deterministic(Goal, Found, Message) :-
    throw(error(determinism_error(Goal, det, Found, guard), context(_, Message))).
