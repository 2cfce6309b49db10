% Running a goal under a limit of time or inferences.

:- module(time, [call_with_time_limit/2, call_with_inference_limit/3]).

:- meta_predicate
    call_with_time_limit(+, 0),
    call_with_inference_limit(0, +, -).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   As once/1, but throws time_limit_exceeded after Seconds of wall time.

call_with_time_limit(Seconds, Goal) :-
    (   Seconds > 0
    ->  setup_call_cleanup('$alarm'(Seconds, inf, time_limit_exceeded, Alarm),
                           once(Goal),
                           '$clear_alarm'(Alarm))
    ;   throw(time_limit_exceeded)
    ).

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, allowing Limit inferences for each solution. Result is ! for the last solution,
%   true for any other, and inference_limit_exceeded if the limit stopped it.

call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    '$choice'(Level),
    Ball = inference_limit_exceeded(Level),
    catch(counted(Goal, Limit, Ball, Outcome), Ball, Outcome = inference_limit_exceeded),
    Result = Outcome.

counted(Goal, Limit, Ball, Outcome) :-
    Armed = armed(none),
    call_cleanup(each_solution(Goal, Limit, Ball, Armed, Outcome), disarm(Armed)).

each_solution(Goal, Limit, Ball, Armed, Outcome) :-
    '$choice'(Before),
    arm(Armed, Limit, Ball),
    call(Goal),
    '$choice'(After),
    disarm(Armed),
    (   Before == After
    ->  Outcome = !
    ;   Outcome = true,
        ( true ; arm(Armed, Limit, Ball), fail )
    ).

% The allowance covers the few calls that it takes to get to Goal and back.
arm(Armed, Limit, Ball) :-
    Allowed is Limit + 6,
    '$alarm'(inf, Allowed, Ball, Alarm),
    nb_setarg(1, Armed, Alarm).

disarm(armed(Alarm)) :-
    '$clear_alarm'(Alarm).
