% Scripts.

:- module(prolog_main, [main/0, argv_options/3]).

%!  main is det.
%   Calls the program's main/1 with the arguments of the command line. A script starts it with
%   `:- initialization(main, main).`

main :-
    (   current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Arguments),
        Module:main(Arguments)
    ;   throw(error(existence_error(procedure, main/0), _))
    ).

%!  argv_options(+Arguments, -Positional, -Options) is det.
%   Reads `--name=value` as `name(Value)`, `--name` as `name(true)`, `--no-name` as `name(false)`
%   and `-ab` as `a(true), b(true)`. Everything after `--` is positional.

argv_options([], [], []).
argv_options([Argument|Arguments], Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   argument_options(Argument, Options, Rest)
    ->  argv_options(Arguments, Positional, Rest)
    ;   Positional = [Argument|Others],
        argv_options(Arguments, Others, Options)
    ).

argument_options(Argument, Options, Rest) :-
    (   atom_concat(--, Long, Argument)
    ->  long_option(Long, Written, Value),
        atomic_list_concat(Words, -, Written),
        atomic_list_concat(Words, '_', Name),
        Option =.. [Name, Value],
        Options = [Option|Rest]
    ;   atom_chars(Argument, [-, Letter|Letters]),
        \+ atom_number(Argument, _),
        foldl(short_option, [Letter|Letters], Options, Rest)
    ).

long_option(Long, Name, Value) :-
    (   sub_atom(Long, Before, _, After, =)
    ->  sub_atom(Long, 0, Before, _, Name),
        sub_atom(Long, _, After, 0, Text),
        (   atom_number(Text, Number)
        ->  Value = Number
        ;   Value = Text
        )
    ;   atom_concat('no-', Name, Long)
    ->  Value = false
    ;   Name = Long,
        Value = true
    ).

short_option(Letter, [Option|Rest], Rest) :-
    Option =.. [Letter, true].
