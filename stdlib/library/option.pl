% Option lists.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%!  option(?Option, +Options) is semidet.
%!  option(?Option, +Options, +Default) is semidet.
%   Unifies `Name(Value)` with the first option of that name, which may be written `Name = Value`.
%   If there is none, Value is Default.

option(Option, Options) :-
    lookup(Option, Options, Found),
    Option = Found.

option(Option, Options, Default) :-
    (   lookup(Option, Options, Found)
    ->  Option = Found
    ;   arg(1, Option, Default)
    ).

lookup(Option, Options, Found) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   memberchk(Found, Options)
    ->  true
    ;   Arity =:= 1,
        arg(1, Found, Value),
        memberchk(Name = Value, Options)
    ).

%!  select_option(?Option, +Options, -Rest) is semidet.
%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As option/2 and option/3, and Rest is the other options.

select_option(Option, Options, Rest) :-
    option(Option, Options),
    (   selectchk(Option, Options, Others)
    ->  true
    ;   Option =.. [Name, Value],
        selectchk(Name = Value, Options, Others)
    ),
    Rest = Others.

select_option(Option, Options, Rest, Default) :-
    (   lookup(Option, Options, _)
    ->  select_option(Option, Options, Rest)
    ;   Rest = Options,
        arg(1, Option, Default)
    ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged has the options of both, sorted by name. Those of New win.

merge_options(New, Old, Merged) :-
    append(New, Old, All),
    maplist(keyed, All, Pairs),
    sort(1, @<, Pairs, Firsts),
    pairs_values(Firsts, Merged).

keyed(Name = Value, Pair) =>
    Option =.. [Name, Value],
    Pair = Name-Option.
keyed(Option, Pair) =>
    functor(Option, Name, _),
    Pair = Name-Option.
