% The four-port debugger.
%
% It interprets the program's own clauses and hands everything else to the machine, so compiled
% code holds no trace of it. Each goal is a box with the ports Call, Exit, Redo and Fail (Byrd,
% 1980). The global '$debug_mode' says which ports stop: creep, leap, skip(Depth) or off.

:- module(debugger, [trace/0, notrace/0, tracing/0, debug/0, nodebug/0, debugging/0,
                     spy/1, nospy/1, nospyall/0, '$debug'/1]).

:- dynamic spied/2, queries_creep/0.
:- initialization(nb_setval('$debug_mode', off)).

%!  trace is det.
%!  notrace is det.
%   Starts or stops showing every port, in this query and the next ones. At a port, Enter creeps
%   to the next, s skips over the goal, l leaps to a spy point, r retries, f fails, and h lists all
%   the keys. Inside a clause, trace/0 needs debug mode to stop at once.

trace :-
    debug,
    assertz(queries_creep),
    set_mode(creep).

notrace :-
    ( spied(_, _) -> debug ; nodebug ).

%!  tracing is semidet.
%   Every port is being shown.

tracing :-
    mode(creep).

%!  debug is det.
%!  nodebug is det.
%   Turns debug mode on or off. In it, queries at the prompt run slowly and stop at spy points.

debug :-
    set_prolog_flag(debug, true),
    retractall(queries_creep),
    set_mode(leap).

nodebug :-
    set_prolog_flag(debug, false),
    retractall(queries_creep),
    set_mode(off).

%!  debugging is det.
%   Says whether debug mode is on, and lists the spy points.

debugging :-
    ( mode(off) -> State = off ; State = on ),
    format(user_error, "% Debug mode is ~w.~n", [State]),
    forall(spied(Name, Arity), announce_spy(Name/Arity)).

%!  spy(+Predicate) is det.
%!  nospy(+Predicate) is det.
%!  nospyall is det.
%   Sets or removes spy points on Name, Name/Arity or a list of these. spy/1 turns on debug mode.

spy(Predicates) :-
    forall(named(Predicates, Indicator), add_spy(Indicator)),
    ( mode(off) -> debug ; true ).

add_spy(Name/Arity) :-
    ( \+ current_predicate(_:Name/Arity) -> existence_error(predicate, Name) ; true ),
    forall(( current_predicate(_:Name/Arity), \+ spied(Name, Arity) ),
           ( assertz(spied(Name, Arity)), announce_spy(Name/Arity) )).

announce_spy(Indicator) :-
    format(user_error, "% Spy point on ~q.~n", [Indicator]).

nospy(Predicates) :-
    forall(named(Predicates, Name/Arity), retractall(spied(Name, Arity))).

nospyall :-
    retractall(spied(_, _)).

named(Predicates, Name/Arity) :-
    must_be(nonvar, Predicates),
    (   is_list(Predicates)
    ->  member(Predicate, Predicates),
        named(Predicate, Name/Arity)
    ;   Predicates = _:Predicate
    ->  named(Predicate, Name/Arity)
    ;   ( Predicates = Name/Arity -> true ; Name = Predicates ),
        must_be(atom, Name)
    ).

mode(Mode) :-
    nb_getval('$debug_mode', Mode).

set_mode(Mode) :-
    nb_setval('$debug_mode', Mode).

% '$debug'(:Goal) is nondet.
% Runs a query. What the keys do to the mode lasts for that query only.

'$debug'(Module:Goal) :-
    ( queries_creep -> set_mode(creep) ; set_mode(leap) ),
    b_setval('$debug_goals', []),
    opaque([Goal], Module, 1).

% Control

% opaque(+Goals, +Module, +Depth) proves a list of goals, and keeps their cuts to itself.
opaque(Goals, Module, Depth) :-
    prove(Goals, Module, Depth, Rest),
    (   Rest = after_cut(More)
    ->  !,
        opaque(More, Module, Depth)
    ;   true
    ).

% prove(+Goals, +Module, +Depth, -Rest) stops at a cut, for the owner of the cut to carry it out.
prove([], _, _, done).
prove([Goal|Goals], Module, Depth, Rest) :-
    (   Goal == !
    ->  Rest = after_cut(Goals)
    ;   nonvar(Goal),
        is_control(Goal)
    ->  choose(Goal, Goals, Module, Depth, Next),
        prove(Next, Module, Depth, Rest)
    ;   compound(Goal),
        Goal =.. [call, Closure|Extra],
        callable(Closure)
    ->  apply_watched(Module:Closure, Extra, Depth),
        prove(Goals, Module, Depth, Rest)
    ;   box(Goal, Module, Depth),
        prove(Goals, Module, Depth, Rest)
    ).

is_control(true).
is_control((_, _)).
is_control((_ ; _)).
is_control((_ -> _)).
is_control((_ *-> _)).
is_control(\+ _).
is_control(Module:_) :- atom(Module).

% choose(+Control, +Goals, +Module, +Depth, -Next) gives the goals to go on with, for each branch.
choose(true, Goals, _, _, Goals).
choose((First, Second), Goals, _, _, [First, Second|Goals]).
choose((Either ; Or), Goals, Module, Depth, [Branch|Goals]) :-
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        ( opaque([If], Module, Depth) -> Branch = Then ; Branch = Or )
    ;   subsumes_term((_ *-> _), Either)
    ->  Either = (If *-> Then),
        ( opaque([If], Module, Depth) *-> Branch = Then ; Branch = Or )
    ;   ( Branch = Either ; Branch = Or )
    ).
choose((If -> Then), Goals, Module, Depth, [Then|Goals]) :-
    once(opaque([If], Module, Depth)).
choose((If *-> Then), Goals, Module, Depth, [Then|Goals]) :-
    opaque([If], Module, Depth).
choose(\+ Goal, Goals, Module, Depth, Goals) :-
    \+ opaque([Goal], Module, Depth).
choose(Module:Goal, Goals, _, Depth, Goals) :-
    opaque([Goal], Module, Depth).

% Boxes

box(Goal, Module, Depth) :-
    (   ( mode(off) ; \+ callable(Goal) ; controls_debugger(Goal) )
    ->  call(Module:Goal)
    ;   catch(ports(Goal, Module, Depth), '$debug'(Action), resume(Action, Goal, Module, Depth))
    ).

controls_debugger(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [trace, notrace, tracing, debug, nodebug, debugging, spy, nospy, nospyall]),
    \+ '$traceable'(user:Goal, _).

resume(retry, Goal, Module, Depth) :-
    box(Goal, Module, Depth).
resume(fail, Goal, _, Depth) :-
    show_port('Fail', Goal, Depth),
    nl(user_error),
    fail.

ports(Goal, Module, Depth) :-
    b_getval('$debug_goals', Ancestors),
    port('Call', Goal, Depth),
    (   b_setval('$debug_goals', [Goal|Ancestors]),
        call_cleanup(guarded(Goal, Module, Depth), Last = true),
        b_setval('$debug_goals', Ancestors),
        (   Last == true
        ->  !,
            port('Exit', Goal, Depth)
        ;   port('Exit', Goal, Depth)
        ;   port('Redo', Goal, Depth),
            fail
        )
    ;   port('Fail', Goal, Depth),
        fail
    ).

guarded(Goal, Module, Depth) :-
    catch(reduce(Goal, Module, Depth), Ball, ( port('Exception', Goal, Depth), throw(Ball) )).

reduce(Goal, Module, Depth) :-
    Deeper is Depth + 1,
    (   mode(skip(_))
    ->  call(Module:Goal)
    ;   '$traceable'(Module:Goal, Home)
    ->  map_meta_arguments(qualify(Module), Module:Goal, Qualified),
        resolve(Qualified, Home, Deeper)
    ;   map_meta_arguments(watch(Module, Deeper), Module:Goal, Watched),
        call(Module:Watched)
    ).

resolve(Goal, Module, Depth) :-
    clause(Module:Goal, Body),
    prove([Body], Module, Depth, Rest),
    (   Rest = after_cut(More)
    ->  !,
        opaque(More, Module, Depth)
    ;   true
    ).

map_meta_arguments(Map, Module:Goal, Mapped) :-
    (   compound(Goal),
        meta_declaration(Module:Goal, Declaration)
    ->  Goal =.. [Name|Arguments],
        Declaration =.. [_|Kinds],
        maplist(Map, Kinds, Arguments, NewArguments),
        Mapped =.. [Name|NewArguments]
    ;   Mapped = Goal
    ).

meta_declaration(Module:Goal, Declaration) :-
    (   predicate_property(Module:Goal, meta_predicate(Declaration))
    ->  true
    ;   \+ '$traceable'(Module:Goal, _),
        functor(Goal, Name, Arity),
        functor(Declaration, Name, Arity),
        calls_goals(Declaration)
    ).

% Built-ins need no declaration to run, and so have none.
calls_goals(not(0)).
calls_goals(once(0)).
calls_goals(ignore(0)).
calls_goals(forall(0, 0)).
calls_goals(catch(0, ?, 0)).
calls_goals(call_cleanup(0, ?)).
calls_goals(setup_call_cleanup(0, 0, ?)).
calls_goals(findall(?, 0, ?)).
calls_goals(findall(?, 0, ?, ?)).
calls_goals(bagof(?, ^, ?)).
calls_goals(setof(?, ^, ?)).
calls_goals(phrase(//, ?)).
calls_goals(phrase(//, ?, ?)).

qualify(Module, Kind, Argument, Qualified) :-
    (   ( integer(Kind) ; memberchk(Kind, [:, ^, //]) ),
        \+ subsumes_term(_:_, Argument)
    ->  Qualified = Module:Argument
    ;   Qualified = Argument
    ).

% Makes a goal that is passed to a built-in come back to the interpreter.
watch(Module, Depth, Kind, Argument, Watched) :-
    (   \+ callable(Argument)
    ->  Watched = Argument
    ;   Kind == (^),
        Argument = Variables^Goal
    ->  Watched = Variables^Inner,
        watch(Module, Depth, Kind, Goal, Inner)
    ;   ( Kind == (^) ; Kind == (//) ; integer(Kind), Kind =< 4 )
    ->  Watched = debugger:watched(Kind, Module, Depth, Argument)
    ;   Watched = Argument
    ).

watched(_, Module, Depth, Goal) :-
    opaque([Goal], Module, Depth).
watched(_, Module, Depth, Closure, A) :-
    apply_watched(Module:Closure, [A], Depth).
watched(Kind, Module, Depth, Closure, A, B) :-
    (   Kind == (//)
    ->  dcg_translate_rule((body --> Closure), (body(A, B) :- Goal)),
        opaque([Goal], Module, Depth)
    ;   apply_watched(Module:Closure, [A, B], Depth)
    ).
watched(_, Module, Depth, Closure, A, B, C) :-
    apply_watched(Module:Closure, [A, B, C], Depth).
watched(_, Module, Depth, Closure, A, B, C, D) :-
    apply_watched(Module:Closure, [A, B, C, D], Depth).

apply_watched(Qualified, Extra, Depth) :-
    strip_module(Qualified, Module, Closure),
    Closure =.. Parts,
    append(Parts, Extra, AllParts),
    Goal =.. AllParts,
    opaque([Goal], Module, Depth).

% Ports

port(Port, Goal, Depth) :-
    mode(Mode),
    (   stops(Mode, Goal, Depth)
    ->  set_mode(creep),
        interact(Port, Goal, Depth)
    ;   true
    ).

stops(creep, _, _).
stops(leap, Goal, _) :- is_spied(Goal).
stops(skip(Skipped), _, Depth) :- Depth =< Skipped.

is_spied(Goal) :-
    functor(Goal, Name, Arity),
    spied(Name, Arity).

interact(Port, Goal, Depth) :-
    show_port(Port, Goal, Depth),
    (   '$has_terminal'
    ->  format(user_error, " ? ", []),
        get_single_char(Code),
        char_code(Key, Code),
        ( key(Keys, Action, _), memberchk(Key, Keys) -> true ; Action = help ),
        format(user_error, "~w~n", [Action]),
        ( act(Action, Port, Goal, Depth) -> true ; interact(Port, Goal, Depth) )
    ;   nl(user_error)
    ).

show_port(Port, Goal, Depth) :-
    format(user_output, "~N", []),
    flush_output(user_output),
    ( is_spied(Goal) -> Mark = (*) ; Mark = ' ' ),
    format(user_error, " ~w ~w: (~d) ", [Mark, Port, Depth]),
    show_goal(Goal).

show_goal(Goal) :-
    write_term(user_error, Goal, [quoted(true), spacing(next_argument), max_depth(12)]).

key([c, ' ', '\n', '\r'], creep,   "go on to the next port (also Enter or space)").
key([s],                  skip,    "run this goal without showing its insides").
key([l],                  leap,    "run to the next spy point").
key([r],                  retry,   "undo this goal's bindings and call it again").
key([f],                  fail,    "make this goal fail").
key([g],                  goals,   "show the goals that are waiting for this one").
key([w],                  write,   "write this goal in full").
key([+],                  spy,     "set a spy point on this predicate").
key([-],                  nospy,   "remove it").
key([n],                  nodebug, "finish the query without the debugger").
key([a, '\x3\', '\x4\'],  abort,   "give up the query").

% act(+Action, +Port, +Goal, +Depth) fails to ask again at the same port.
act(creep, _, _, _).
act(skip, Port, _, Depth) :-
    ( memberchk(Port, ['Call', 'Redo']) -> set_mode(skip(Depth)) ; true ).
act(leap, _, _, _) :-
    set_mode(leap).
act(retry, _, _, _) :-
    throw('$debug'(retry)).
act(fail, Port, _, _) :-
    ( Port == 'Fail' -> true ; throw('$debug'(fail)) ).
act(goals, _, _, _) :-
    b_getval('$debug_goals', Ancestors),
    length(Ancestors, Count),
    nth0(Index, Ancestors, Ancestor),
    Depth is Count - Index,
    format(user_error, "     (~d) ", [Depth]),
    show_goal(Ancestor),
    nl(user_error),
    fail.
act(write, _, Goal, _) :-
    format(user_error, "     ~q~n", [Goal]),
    fail.
act(spy, _, Goal, _) :-
    functor(Goal, Name, Arity),
    \+ spied(Name, Arity),
    assertz(spied(Name, Arity)),
    fail.
act(nospy, _, Goal, _) :-
    functor(Goal, Name, Arity),
    nospy(Name/Arity),
    fail.
act(nodebug, _, _, _) :-
    set_mode(off).
act(abort, _, _, _) :-
    throw(unwind(abort)).
act(help, _, _, _) :-
    key([Key|_], Action, Meaning),
    format(user_error, "     ~w  ~w~t~17|~w~n", [Key, Action, Meaning]),
    fail.
