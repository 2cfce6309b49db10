% Timing goals.

:- module(timing, [time/1, statistics/0]).

:- meta_predicate time(0).

%!  time(:Goal) is nondet.
%   Runs Goal, and prints on user_error the inferences and the time that each solution took.

time(Goal) :-
    usage(Start),
    State = since(Start),
    (   catch(call_cleanup(Goal, Exited = true), Ball, ( report(State), throw(Ball) )),
        report(State),
        (   Exited == true
        ->  !
        ;   restart_on_redo(State)
        )
    ;   report(State),
        fail
    ).

restart_on_redo(_).
restart_on_redo(State) :-
    usage(Now),
    nb_setarg(1, State, Now),
    fail.

usage(usage(Inferences, Cpu, Wall)) :-
    statistics(inferences, Inferences),
    statistics(cputime, Cpu),
    get_time(Wall).

report(since(usage(Inferences0, Cpu0, Wall0))) :-
    usage(usage(Inferences1, Cpu1, Wall1)),
    Inferences is Inferences1 - Inferences0,
    Cpu is Cpu1 - Cpu0,
    Wall is Wall1 - Wall0,
    Share is min(100, round(100 * Cpu / max(Wall, 1.0e-6))),
    Lips is round(Inferences / max(Cpu, 1.0e-6)),
    print_message(information,
                  format('~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~D Lips)',
                         [Inferences, Cpu, Wall, Share, Lips])).

%!  statistics is det.
%   Prints on user_error the inferences and the time so far.

statistics :-
    usage(usage(Inferences, Cpu, _)),
    print_message(information, format('~3f seconds of CPU for ~D inferences', [Cpu, Inferences])).
