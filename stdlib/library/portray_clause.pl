% Laying out clauses.

:- module(portray_clause,
          [portray_clause/1, portray_clause/2, portray_clause/3, '$name_variables'/3]).

%!  portray_clause(@Clause) is det.
%!  portray_clause(+Stream, @Clause) is det.
%!  portray_clause(+Stream, @Clause, +Options) is det.
%   Writes a clause so that it reads back, a goal to a line, with a full stop. Variables are named
%   A, B, ... and singletons `_`, unless the option `variable_names(Pairs)` names them.

portray_clause(Clause) :-
    current_output(Stream),
    portray_clause(Stream, Clause, []).

portray_clause(Stream, Clause) :-
    portray_clause(Stream, Clause, []).

portray_clause(Stream, Term, Options) :-
    option(variable_names(Given), Options, []),
    copy_term(Term-Given, Plain-Known, Constraints),
    with_constraints(Constraints, Plain, Clause),
    '$name_variables'(Clause, Known, Names),
    Pen = pen(Stream, Names),
    (   acyclic_term(Clause)
    ->  layout(Clause, Pen)
    ;   last_term(Clause, 1200, Pen)
    ).

with_constraints([], Clause, Clause).
with_constraints([First|Rest], Plain, (Head :- Body)) :-
    (   nonvar(Plain),
        Plain = (Head :- Own)
    ->  append([First|Rest], [Own], Goals)
    ;   Head = Plain,
        Goals = [First|Rest]
    ),
    comma_list(Body, Goals).

% Names has Name = Variable for every variable of Term.
'$name_variables'(Term, Known, Names) :-
    term_variables(Term, Variables),
    term_singletons(Term, Singletons),
    copy_term_nat(Variables-Singletons-Known, Labels-Blanks-Labelled),
    maplist(label, Labelled),
    maplist(label_blank, Blanks),
    foldl(label_fresh(Known), Labels, 0, _),
    maplist(equation, Labels, Variables, Names).

label(Name = Label) :-
    ignore(Label = Name).

label_blank(Label) :-
    ignore(Label = '_').

label_fresh(Known, Label, Number, Next) :-
    (   nonvar(Label)
    ->  Next = Number
    ;   Letter is 0'A + Number mod 26,
        (   Number < 26
        ->  char_code(Name, Letter)
        ;   Round is Number // 26,
            format(atom(Name), '~c~d', [Letter, Round])
        ),
        After is Number + 1,
        (   memberchk(Name = _, Known)
        ->  label_fresh(Known, Label, After, Next)
        ;   Label = Name,
            Next = After
        )
    ).

equation(Name, Variable, Name = Variable).

text(Term, Priority, pen(_, Names), Extra, Text) :-
    format(string(Text), '~W',
           [ Term,
             [ quoted(true), numbervars(true), portray(true), spacing(next_argument),
               priority(Priority), variable_names(Names)|Extra
             ]
           ]).

emit(Text, pen(Stream, _)) :-
    write(Stream, Text).

term(Term, Priority, Pen) :-
    text(Term, Priority, Pen, [], Text),
    emit(Text, Pen).

last_term(Term, Priority, Pen) :-
    text(Term, Priority, Pen, [fullstop(true), nl(true)], Text),
    emit(Text, Pen).

new_line(Column, pen(Stream, _)) :-
    format(Stream, '~n~*c', [Column, 0'\s]).

layout((Head :- true), Pen) =>
    last_term(Head, 1199, Pen).
layout((Head :- Body), Pen) =>
    rule(Head, ' :-', Body, Pen).
layout((Head --> Body), Pen) =>
    rule(Head, ' -->', Body, Pen).
layout((Head => Body), Pen) =>
    rule(Head, ' =>', Body, Pen).
layout((:- Goal), Pen) =>
    emit(':- ', Pen),
    last_body(Goal, 3, Pen).
layout(Term, Pen) =>
    last_term(Term, 1200, Pen).

rule(Head, Neck, Body, Pen) :-
    term(Head, 1199, Pen),
    emit(Neck, Pen),
    new_line(4, Pen),
    last_body(Body, 4, Pen).

last_body((First, Rest), Column, Pen) =>
    body(First, Column, Pen),
    emit(',', Pen),
    new_line(Column, Pen),
    last_body(Rest, Column, Pen).
last_body(Goal, Column, Pen) =>
    with_output_to(string(Text),
                   ( current_output(Stream), Pen = pen(_, Names),
                     body(Goal, Column, pen(Stream, Names)) )),
    emit(Text, Pen),
    (   sub_string(Text, _, 1, 0, Last),
        sub_string("+-*/\\^<>=~:.?@#&$", _, _, _, Last)
    ->  emit(' .\n', Pen)
    ;   emit('.\n', Pen)
    ).

% Each of these starts at Column, and goes on there after a line break.

body((First, Rest), Column, Pen) =>
    body(First, Column, Pen),
    emit(',', Pen),
    new_line(Column, Pen),
    body(Rest, Column, Pen).
body(Goal, Column, Pen), is_branching(Goal) =>
    emit('(   ', Pen),
    branches(Goal, Column, Pen),
    new_line(Column, Pen),
    emit(')', Pen).
body(\+ Goal, Column, Pen) =>
    emit('\\+ ', Pen),
    Inner is Column + 3,
    (   is_control(Goal)
    ->  goal_argument(Goal, Inner, Pen)
    ;   nonvar(Goal),
        Goal = (\+ _)
    ->  body(Goal, Inner, Pen)
    ;   term(Goal, 900, Pen)
    ).
body({Goal}, Column, Pen) =>
    emit('{ ', Pen),
    Inner is Column + 2,
    body(Goal, Inner, Pen),
    new_line(Column, Pen),
    emit('}', Pen).
body(Goal, Column, Pen), compound(Goal), '$argument'(Goal, Argument), is_control(Argument),
                         is_prefix_form(Goal), '$meta_arguments'(user, Goal, Marks) =>
    arguments(Goal, Marks, Column, Pen).
body(Goal, Column, Pen) =>
    fitted(Goal, Column, Pen).

is_branching((_ ; _)) => true.
is_branching((_ -> _)) => true.
is_branching((_ *-> _)) => true.
is_branching(_) => fail.

is_control((_, _)) => true.
is_control(Goal) => is_branching(Goal).

is_prefix_form(Term) :-
    compound(Term),
    functor(Term, Name, Arity),
    \+ memberchk(Name/Arity, ['[|]'/2, '.'/2, {}/1, '$VAR'/1]),
    \+ ( Arity =< 2, current_op(_, _, Name) ).

branches((Left ; Right), Column, Pen) =>
    branch(Left, Column, Pen),
    new_line(Column, Pen),
    emit(';   ', Pen),
    branches(Right, Column, Pen).
branches(Goal, Column, Pen) =>
    branch(Goal, Column, Pen).

branch((If -> Then), Column, Pen) =>
    conditional(If, '->  ', Then, Column, Pen).
branch((If *-> Then), Column, Pen) =>
    conditional(If, '*-> ', Then, Column, Pen).
branch(Goal, Column, Pen) =>
    Inner is Column + 4,
    body(Goal, Inner, Pen).

conditional(If, Arrow, Then, Column, Pen) :-
    Inner is Column + 4,
    body(If, Inner, Pen),
    new_line(Column, Pen),
    emit(Arrow, Pen),
    body(Then, Inner, Pen).

goal_argument((First, Rest), Column, Pen) =>
    emit('( ', Pen),
    Inner is Column + 2,
    body((First, Rest), Inner, Pen),
    new_line(Column, Pen),
    emit(')', Pen).
goal_argument(Goal, Column, Pen) =>
    body(Goal, Column, Pen).

% One argument a line.
arguments(Term, Marks, Column, Pen) :-
    Term =.. [Name, First|Rest],
    Marks = [Mark|Others],
    format(string(Opening), '~q(', [Name]),
    emit(Opening, Pen),
    string_length(Opening, Width),
    Inner is Column + Width,
    argument(Inner, Pen, Mark, First),
    maplist(next_argument(Inner, Pen), Others, Rest),
    emit(')', Pen).

next_argument(Column, Pen, Mark, Argument) :-
    emit(',', Pen),
    new_line(Column, Pen),
    argument(Column, Pen, Mark, Argument).

argument(Column, Pen, Mark, Argument) :-
    (   ( Mark == 0 ; Mark == (^) )
    ->  goal_argument(Argument, Column, Pen)
    ;   fitted(Argument, Column, Pen)
    ).

% Breaks a term that would pass the margin, unless it starts too far right to gain by that.
fitted(Term, Column, Pen) :-
    text(Term, 999, Pen, [], Text),
    string_length(Text, Width),
    (   ( Column + Width =< 81 ; Column > 60 ; \+ compound(Term) )
    ->  emit(Text, Pen)
    ;   Term = [First|Rest]
    ->  emit('[ ', Pen),
        items(Rest, First, Column, Pen)
    ;   is_prefix_form(Term)
    ->  functor(Term, _, Arity),
        length(Marks, Arity),
        arguments(Term, Marks, Column, Pen)
    ;   emit(Text, Pen)
    ).

items(Rest, Item, Column, Pen) :-
    Inner is Column + 2,
    fitted(Item, Inner, Pen),
    (   nonvar(Rest),
        Rest = [Next|Others]
    ->  emit(',', Pen),
        new_line(Inner, Pen),
        items(Others, Next, Column, Pen)
    ;   (   Rest == []
        ->  true
        ;   new_line(Column, Pen),
            emit('| ', Pen),
            term(Rest, 999, Pen)
        ),
        new_line(Column, Pen),
        emit(']', Pen)
    ).
