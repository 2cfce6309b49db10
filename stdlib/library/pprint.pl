% Laying out large terms.

:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Writes Term so that it reads back, and breaks the parts that do not fit on their line. Options:
%   `output(Stream)`, `right_margin(Column)` (72), `left_margin(Column)`, `indent_arguments(How)`
%   (`auto` to align them, a number of columns, or `false` for one line), `operators(Bool)`,
%   `write_options(List)`, `fullstop(Bool)` and `nl(Bool)`.

print_term(Term, Options) :-
    must_be(list, Options),
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Left), Options, 0),
    line_position(Stream, Here),
    Column is max(Left, Here),
    Padding is Column - Here,
    pen(Options, Pen),
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    with_output_to(string(Text),
                   ( acyclic_term(Copy) -> layout(Copy, 1200, Column, Pen) ; flat(Copy, 1200, Pen) )),
    format(Stream, '~*c~w', [Padding, 0'\s, Text]),
    ( option(fullstop(true), Options) -> full_stop(Text, Stream) ; true ),
    ( option(nl(true), Options) -> nl(Stream) ; true ).

pen(Options, pen(Margin, Indent, Style)) :-
    option(right_margin(Margin), Options, 72),
    must_be(integer, Margin),
    option(indent_arguments(Indent), Options, auto),
    ( memberchk(Indent, [auto, true, false]) -> true ; must_be(nonneg, Indent) ),
    option(operators(Operators), Options, true),
    ( Operators == false -> Plain = true ; Plain = false ),
    option(write_options(Given), Options, []),
    merge_options(Given, [quoted(true), numbervars(true), portray(true), ignore_ops(Plain)], Style).

full_stop(Text, Stream) :-
    (   sub_atom(Text, _, 1, 0, Last),
        char_type(Last, prolog_symbol)
    ->  write(Stream, ' .')
    ;   write(Stream, '.')
    ).

flat(Term, Priority, pen(_, _, Style)) :-
    write_term(Term, [priority(Priority)|Style]).

new_line(Column) :-
    format('~n~*c', [Column, 0'\s]).

% Writes Term, which starts at Column. Past the margin, breaking it would gain nothing.
layout(Term, Priority, Column, Pen) :-
    Pen = pen(Margin, Indent, _),
    Room is Margin - Column,
    (   ( \+ compound(Term) ; Term = '$VAR'(_) ; Indent == false ; Room =< 0 )
    ->  flat(Term, Priority, Pen)
    ;   count_down(Term, Room, _),
        flat_text(Term, Priority, Pen, Text, Width),
        Width =< Room
    ->  write(Text)
    ;   broken(Term, Priority, Column, Pen)
    ).

flat_text(Term, Priority, Pen, Text, Width) :-
    with_output_to(string(Text), flat(Term, Priority, Pen)),
    string_length(Text, Width).

% Fails as soon as Term has more parts than there is room, so that a large one is not written.
count_down(Term, Room0, Room) :-
    Room0 > 0,
    Room1 is Room0 - 1,
    (   compound(Term),
        Term \= '$VAR'(_)
    ->  Term =.. [_|Arguments],
        foldl(count_down, Arguments, Room1, Room)
    ;   Room = Room1
    ).

broken([First|Rest], _, Column, Pen) =>
    write('[ '),
    items(Rest, First, Column, Pen),
    new_line(Column),
    write(']').
broken({Inside}, _, Column, Pen) =>
    write('{ '),
    Inner is Column + 2,
    layout(Inside, 1200, Inner, Pen),
    new_line(Column),
    write('}').
broken(Term, Priority, Column, Pen), is_infix(Term, Pen, Own, Type) =>
    (   Own > Priority
    ->  write('('),
        Inner is Column + 1,
        operation(Term, Own, Type, Inner, Pen),
        write(')')
    ;   operation(Term, Own, Type, Column, Pen)
    ).
broken(Term, _, Column, Pen) =>
    compound_name_arguments(Term, Name, Arguments),
    flat_text(Name, 999, Pen, Text, Width),
    format('~w(', [Text]),
    Pen = pen(_, Indent, _),
    (   integer(Indent)
    ->  Inner is Column + Indent,
        new_line(Inner)
    ;   Inner is Column + Width + 1
    ),
    foldl(argument(Inner, Pen), Arguments, first, _),
    write(')').

argument(Column, Pen, Argument, Place, later) :-
    ( Place == first -> true ; write(','), new_line(Column) ),
    layout(Argument, 999, Column, Pen).

items(Rest, Item, Column, Pen) :-
    Inner is Column + 2,
    layout(Item, 999, Inner, Pen),
    (   Rest = [Next|Others]
    ->  write(','),
        new_line(Inner),
        items(Others, Next, Column, Pen)
    ;   Rest == []
    ->  true
    ;   new_line(Column),
        write('| '),
        layout(Rest, 999, Inner, Pen)
    ).

is_infix(Term, pen(_, _, Style), Priority, Type) :-
    \+ memberchk(ignore_ops(true), Style),
    compound_name_arity(Term, Name, 2),
    member(Type, [xfx, xfy, yfx]),
    current_op(Priority, Type, user:Name).

% A value stays beside a simple key. Otherwise the operands stand one above the other.
operation(Term, Priority, Type, Column, Pen) :-
    Term =.. [Name, Left, Right],
    ( Type == yfx -> LeftLimit = Priority ; LeftLimit is Priority - 1 ),
    ( Type == xfy -> RightLimit = Priority ; RightLimit is Priority - 1 ),
    ( memberchk(Name-Sign, [(',')-(','), ('|')-(' |')]) -> true ; format(atom(Sign), ' ~q', [Name]) ),
    (   Type \== xfy,
        ( atomic(Left) ; Left = '$VAR'(_) )
    ->  flat_text(Left, 0, Pen, Key, KeyWidth),
        format('~w~w ', [Key, Sign]),
        atom_length(Sign, SignWidth),
        Next is Column + KeyWidth + SignWidth + 1
    ;   operand(Left, LeftLimit, Column, Pen),
        write(Sign),
        new_line(Column),
        Next = Column
    ),
    operand(Right, RightLimit, Next, Pen).

% At priority 0, an atom that is an operator gets brackets.
operand(Term, Priority, Column, Pen) :-
    ( atom(Term) -> flat(Term, 0, Pen) ; layout(Term, Priority, Column, Pen) ).
