% Debug messages and assertions.

:- module(debug, [debug/1, nodebug/1, debugging/1, debug/3, assertion/1]).

:- meta_predicate debug(+, +, :), assertion(0).

:- dynamic enabled/1.

%!  debug(+Topic) is det.
%!  nodebug(+Topic) is det.
%!  debugging(?Topic) is nondet.
%   Switch the messages on a topic on and off, and ask which are on.

debug(Topic) :-
    nodebug(Topic),
    assertz(enabled(Topic)).

nodebug(Topic) :-
    retractall(enabled(Topic)).

debugging(Topic) :-
    enabled(Topic).

%!  debug(+Topic, +Format, :Arguments) is det.
%   Prints a line on user_error if Topic is on.

debug(Topic, Format, Module:Arguments) :-
    (   \+ enabled(Topic)
    ->  true
    ;   Module:format(string(Text), Format, Arguments),
        print_message(debug(Topic), format('~w', [Text]))
    ).

%!  assertion(:Goal) is det.
%   Throws `error(assertion_failed(Goal), _)` unless Goal succeeds. It binds nothing.

assertion(Goal) :-
    (   \+ catch(Goal, error(_, _), fail)
    ->  throw(error(assertion_failed(Goal), _))
    ;   true
    ).
