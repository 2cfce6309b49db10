% The prompt.

:- module(toplevel, [prolog/0, '$completion'/2]).

%!  prolog is det.
%   Reads queries from user_input and answers them, until the input ends. At a terminal, answers
%   come one at a time; piped queries get all of theirs.

prolog :-
    create_prolog_flag(answer_limit, 5000, [keep(true)]),
    repeat,
    '$catch_abort'(answer_next_input(Status), aborted),
    Status == end_of_input,
    !.

guarded(Goal) :-
    catch(Goal, Ball, report(Ball)).

% Without a terminal, Ctrl-C is meant for the whole run.
aborted :-
    ( '$has_terminal' -> true ; throw(unwind(abort)) ).

interrupted :-
    nl(user_output),
    note("% Interrupted.", []).

report(Ball) :-
    format(user_output, "~N", []),
    '$report_uncaught'(Ball).

note(Format, Arguments) :-
    flush_output(user_output),
    format(user_error, Format, Arguments),
    nl(user_error).

% Reading

% An error of the prompt's own streams is not caught, since it would come again and again.
answer_next_input(Status) :-
    ( current_prolog_flag(debug, true) -> Prompt = '[debug] ?- ' ; Prompt = '?- ' ),
    read_line(Prompt, Line),
    (   Line == end_of_file
    ->  Status = end_of_input
    ;   guarded(answer_line(Line))
    ).

read_line(Prompt, Line) :-
    (   '$has_terminal'
    ->  format(user_output, "~N", []),
        prompt1(Prompt)
    ;   true
    ),
    flush_output(user_output),
    read_line_to_string(user_input, Line).

answer_line(Line) :-
    split_string(Line, "", " \t", [Text]),
    (   memberchk(Text, [";", "."])    % a reply to an answer that did not wait for one
    ->  true
    ;   formula_command(Text, Command)
    ->  '$remember_query'(Text),
        guarded(answer(system:Command, []))
    ;   complete_input(Line, Input),
        answer_queries(Input)
    ).

% Adds lines until every query in the text has its full stop.
complete_input(Text, Input) :-
    (   is_unfinished(Text),
        continuation_lines(Lines),
        Lines \== []
    ->  atomics_to_string([Text|Lines], Longer),
        complete_input(Longer, Input)
    ;   Input = Text,
        ( '$scan_query'(Text, blank) -> true ; '$remember_query'(Text) )
    ).

% The lines up to one that may end a query or a comment, each after a line end. Scanning after
% every line would take quadratic time.
continuation_lines(Lines) :-
    read_line('|    ', Line),
    (   Line == end_of_file
    ->  Lines = []
    ;   Lines = ["\n", Line|Rest],
        ( may_finish(Line) -> Rest = [] ; continuation_lines(Rest) )
    ).

may_finish(Line) :-
    (   '$has_terminal'
    ;   sub_string(Line, _, _, _, "*/")
    ;   split_string(Line, ".", "", [_|Parts]),
        member(Part, Parts),
        \+ ( string_code(1, Part, Code), code_type(Code, alnum) )
    ),
    !.

is_unfinished(Text) :-
    '$scan_query'(Text, Scan),
    (   Scan = complete(_, Rest)
    ->  is_unfinished(Rest)
    ;   Scan == unfinished
    ).

answer_queries(Text) :-
    '$scan_query'(Text, Scan),
    (   Scan = complete(Query, Rest)
    ->  guarded(answer_text(Query)),
        answer_queries(Rest)
    ;   Scan == unfinished
    ->  guarded(answer_text(Text))
    ;   true
    ).

answer_text(Text) :-
    term_string(Query, Text, [variable_names(Bindings)]),
    (   nonvar(Query),
        ( Query = (?- Goal) ; Query = (:- Goal) )
    ->  answer(Goal, Bindings)
    ;   nonvar(Query),
        ( Query = (_ :- _) ; Query = (_ --> _) )
    ->  explain_adding(rule, Query, Bindings)
    ;   answer(Query, Bindings)
    ).

% A line such as "prove ∃x P(x)" holds a formula in textbook notation, unless the program has made
% the verb an operator.
formula_command(Text, Command) :-
    once(sub_string(Text, Before, 1, After, " ")),
    sub_atom(Text, 0, Before, _, Verb),
    sub_string(Text, _, After, 0, Formula),
    formula_goal(Verb, Formula, Command),
    \+ current_op(_, _, user:Verb).

formula_goal(tell, Formula, axiom(Formula)).
formula_goal(prove, Formula, show_proof(Formula)).
formula_goal(clausify, Formula, show_clause_form(Formula)).

% Answering

answer(Goal, Bindings) :-
    (   '$has_terminal'
    ->  '$catch_abort'(solve(Goal, Bindings), interrupted),
        nl(user_output)
    ;   solve(Goal, Bindings)
    ).

solve(Goal, Bindings) :-
    catch(show_answers(Goal, Bindings, asking(true)), Ball, failed(Ball, Goal, Bindings)).

failed(Ball, Goal, Bindings) :-
    report(Ball),
    (   subsumes_term(error(existence_error(procedure, _/_), _), Ball),
        Ball = error(existence_error(_, Name/Arity), _),
        Arity > 0,
        ground(Goal),
        functor(Goal, Name, Arity)
    ->  explain_adding(fact, Goal, Bindings)
    ;   true
    ).

explain_adding(Kind, Clause, Bindings) :-
    Options = [quoted(true), spacing(next_argument), priority(999), variable_names(Bindings)],
    note("% The prompt asks questions. To add this ~w, type", [Kind]),
    (   Clause = (_ --> _)
    ->  note("%     [user].~n% then the rule, then Ctrl-D.", [])
    ;   note("%     assertz(~W).~n% or type [user]. to enter several, or put them in a file.",
             [Clause, Options])
    ).

show_answers(Goal, Bindings, Asking) :-
    (   call_cleanup(run(Goal), Last = true),
        show_answer(Bindings, Text),
        \+ wants_more(Last, Text, Asking)
    ->  end_answer(Text)
    ;   format(user_output, "~N", []),
        show("1;31", "false."),
        nl(user_output)
    ).

% The debugger is not even loaded until somebody asks for it. After "trace, Goal" it is off again.
run(Goal) :-
    (   Goal \== trace,
        starts_tracing(Goal),
        \+ current_prolog_flag(debug, true)
    ->  call_cleanup('$debug'(user:Goal), notrace)
    ;   current_prolog_flag(debug, true)
    ->  '$debug'(user:Goal)
    ;   call(user:Goal)
    ).

starts_tracing(Goal) :-
    nonvar(Goal),
    (   Goal = (First, Second)
    ->  ( starts_tracing(First) -> true ; starts_tracing(Second) )
    ;   Goal == trace
    ).

show_answer(Bindings, Text) :-
    (   '$has_terminal',
        current_prolog_flag(answer_limit, Limit),
        integer(Limit)
    ->  true
    ;   Limit = 0
    ),
    '$answer_text'(Bindings, Limit, Text, WasCut),
    format(user_output, "~N", []),
    (   WasCut == true
    ->  note("% Cut short. set_prolog_flag(answer_limit, 0). shows answers in full.", [])
    ;   true
    ),
    ( Text == "true" -> show("1", Text) ; write(user_output, Text) ).

% A full stop must not join the symbol before it.
end_answer(Text) :-
    (   sub_atom(Text, _, 1, 0, Last),
        sub_atom('+-*/\\^<>=~:.?@#&$', _, 1, _, Last)
    ->  format(user_output, " .~n", [])
    ;   format(user_output, ".~n", [])
    ).

% Piped input is never asked. There a goal without bindings runs once, as it may have effects.
wants_more(Last, Text, Asking) :-
    var(Last),
    (   '$has_terminal'
    ->  ( Asking = asking(false) -> true ; asks_for_more(Asking) )
    ;   Text \== "true"
    ),
    format(user_output, " ;~n", []).

asks_for_more(Asking) :-
    get_single_char(Code),
    char_code(Key, Code),
    (   memberchk(Key, [;, ' ', n, '\t'])
    ->  true
    ;   Key == a
    ->  nb_setarg(1, Asking, false)
    ;   \+ memberchk(Key, ['.', '\n', '\r', c, q, '\x3\', '\x4\']),
        format(user_output, "~n% ; next answer   a all the rest   Enter stop~n", []),
        asks_for_more(Asking)
    ).

show(Colour, Text) :-
    (   '$shows_colour'
    ->  format(user_output, "\e[~wm~w\e[0m", [Colour, Text])
    ;   write(user_output, Text)
    ).

% '$completion'(+Prefix, -Name) is nondet.
% Name is a predicate or an atom that needs no quotes.

'$completion'(Prefix, Name) :-
    (   '$atoms_starting'(Prefix, Atoms),
        member(Name, Atoms),
        Name \== Prefix
    ;   '$reference'(Entries),
        member(entry(Name/_, _, _, _), Entries),
        sub_atom(Name, 0, _, _, Prefix)
    ),
    format(atom(Name), "~q", [Name]).
