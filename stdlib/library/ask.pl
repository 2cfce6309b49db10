% One question, three methods.

:- module('$ask', [ask/1, ask/2, '$ask_method'/2]).

:- meta_predicate ask(0), ask(0, +).

%!  ask(:Goal) is nondet.
%!  ask(:Goal, +Options) is nondet.
%   Gives each distinct answer to Goal once. The option `by(Method)` is `backward` (the default),
%   `forward`, `refutation`, or `prolog` for plain depth-first search. Other options go to prove/2.

ask(Goal) :-
    ask(Goal, []).

ask(Qualified, Options) :-
    strip_module(Qualified, _, Goal),
    must_be(callable, Goal),
    '$ask_method'(Options, Method),
    answer(Method, Qualified).

'$ask_method'(Options, Method) :-
    must_be(list, Options),
    select_option(by(Name), Options, Others, backward),
    must_be(atom, Name),
    (   \+ memberchk(Name, [backward, forward, refutation, prolog])
    ->  throw(error(domain_error(reasoning_method, Name),
                    context(_, 'the methods are backward, forward, refutation and prolog')))
    ;   Name == refutation
    ->  Method = refutation(Others)
    ;   Others = [Option|_]
    ->  domain_error(ask_option, Option)
    ;   Method = Name
    ).

answer(prolog, Goal) :-
    distinct(Goal).
answer(backward, Goal) :-
    '$refresh_backward',
    (   ground(Goal)
    ->  once('$backward'(Goal))
    ;   distinct(Goal, '$backward'(Goal))
    ).
answer(forward, Goal) :-
    forward_solve(Goal).
answer(refutation(Options), Goal) :-
    '$refute'(Goal, Options).
