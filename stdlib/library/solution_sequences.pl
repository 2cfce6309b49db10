% Filtering and ordering the solutions of a goal.

:- module(solution_sequences,
          [ distinct/1, distinct/2, reduced/1, limit/2, offset/2, call_nth/2, order_by/2,
            group_by/4, findnsols/4, findnsols/5
          ]).

:- meta_predicate
    distinct(0), distinct(?, 0), reduced(0), limit(+, 0), offset(+, 0), call_nth(0, ?),
    order_by(+, 0), group_by(?, ?, 0, -), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

%!  distinct(:Goal) is nondet.
%!  reduced(:Goal) is nondet.
%!  distinct(?Witness, :Goal) is nondet.
%   The solutions of Goal, less those that bind Witness, or else Goal, as an earlier one did.

distinct(Goal) :-
    term_variables(Goal, Variables),
    distinct(Variables, Goal).

reduced(Goal) :-
    distinct(Goal).

distinct(Witness, Goal) :-
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Witness, Seen, true).

%!  call_nth(:Goal, ?Nth) is nondet.
%!  limit(+Count, :Goal) is nondet.
%!  offset(+Count, :Goal) is nondet.
%   The Nth solution; the first Count solutions; those after them.

call_nth(Goal, Nth) :-
    (   var(Nth)
    ->  numbered(Goal, Nth)
    ;   must_be(nonneg, Nth),
        Nth > 0,
        numbered(Goal, Nth),
        !
    ).

numbered(Goal, Nth) :-
    State = count(_),
    nb_setarg(1, State, 0),
    call(Goal),
    State = count(Before),
    Count is Before + 1,
    nb_setarg(1, State, Count),
    Nth = Count.

limit(Count, Goal) :-
    (   ( Count == infinite ; Count == inf )
    ->  call(Goal)
    ;   Count > 0,
        numbered(Goal, Nth),
        (   Nth >= Count
        ->  !
        ;   true
        )
    ).

offset(Count, Goal) :-
    must_be(nonneg, Count),
    numbered(Goal, Nth),
    Nth > Count.

%!  order_by(+Orders, :Goal) is nondet.
%   The solutions, sorted by a list of `asc(Term)` and `desc(Term)`.

order_by(Orders, Goal) :-
    must_be(list, Orders),
    maplist(order_key, Orders, Relations, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_rows(Relations, 2, Rows, Sorted),
    member(Row, Sorted).

order_key(asc(Term), Relation, Key) => Relation = (@=<), Key = Term.
order_key(desc(Term), Relation, Key) => Relation = (@>=), Key = Term.
order_key(Order, _, _) => must_be(nonvar, Order), domain_error(order_specifier, Order).

% Stable sorts, from the last key to the first.
sort_rows([], _, Rows, Rows).
sort_rows([Relation|Relations], Column, Rows0, Rows) :-
    Next is Column + 1,
    sort_rows(Relations, Next, Rows0, Rows1),
    sort(Column, Relation, Rows1, Rows).

%!  group_by(+By, +Template, :Goal, -Bag) is nondet.
%   As bagof/3, but grouped by the variables of By alone.

group_by(By, Template, Goal, Bag) :-
    term_variables(By, Keys),
    term_variables(Keys-Goal, Variables),
    append(Keys, Others, Variables),
    bagof(Template, Others^Goal, Bag).

%!  findnsols(+Count, ?Template, :Goal, -List) is nondet.
%!  findnsols(+Count, ?Template, :Goal, -List, ?Tail) is nondet.
%   As findall, but gives the solutions Count at a time.

findnsols(Count, Template, Goal, List) :-
    findnsols(Count, Template, Goal, List, []).

findnsols(Count, Template0, Goal0, List, Tail) :-
    must_be(nonneg, Count),
    copy_term(Template0-Goal0, Template-Goal),
    (   Count =:= 0
    ->  List = Tail
    ;   Chunk = chunk(_, _),
        start_chunk(Chunk),
        (   call_cleanup(Goal, Exited = true),
            add_to_chunk(Chunk, Template, Size),
            (   Exited == true
            ->  !
            ;   Size =:= Count
            )
        ;   true
        ),
        Chunk = chunk(Filled, Slots),
        findall(Item, ( between(1, Filled, Place), arg(Place, Slots, Item) ), Items, Rest),
        start_chunk(Chunk),
        List-Tail = Items-Rest
    ).

start_chunk(Chunk) :-
    nb_setarg(1, Chunk, 0),
    nb_setarg(2, Chunk, slots(_)).

add_to_chunk(Chunk, Item, Size) :-
    Chunk = chunk(Size0, Slots0),
    Size is Size0 + 1,
    (   functor(Slots0, _, Size0)
    ->  Slots0 =.. [Name|Items],
        same_length(Items, Room),
        append(Items, Room, Doubled),
        Larger =.. [Name|Doubled],
        nb_setarg(2, Chunk, Larger)
    ;   true
    ),
    arg(2, Chunk, Slots),
    nb_setarg(Size, Slots, Item),
    nb_setarg(1, Chunk, Size).
