% Runs the goals that misuse_test.py makes up. In them, @(Name) stands for an awkward term.

:- module(driver, [run/1, within/2, list_predicates/1]).

:- table tabled/1, best(_, lattice(joined/3)).
:- dynamic fact/1.

fact(1).
fact(f(_)).

rule(X) :- fact(X), X \== 2.

move(From, step, To, 1) :- ( To is (From + 1) mod 4 ; To is From * 2 mod 4 ).

% Prints each step's number before it, and its outcome after it.
run(Steps) :-
    stream_property(Log, alias(user_error)),
    forall(call(Steps, Number, Plan),
           ( note(Log, began(Number)), outcome(Plan, Outcome), note(Log, ended(Outcome)) )),
    note(Log, finished).

note(Log, Event) :-
    catch(format(Log, "~N@@~w~n", [Event]), _, true).

outcome(Plan, Outcome) :-
    Limited = call_with_time_limit(0.05, call_with_inference_limit(perform(Plan), 20000, _)),
    (   '$catch_abort'(catch(Limited, Ball, true), true)
    ->  kind_of(Ball, Outcome)
    ;   Outcome = failure
    ).

kind_of(Ball, Kind), var(Ball) => Kind = success.
kind_of(error(Formal, _), Kind), compound(Formal), arg(1, Formal, What), atom(What) => Kind = What.
kind_of(_, Kind) => Kind = error.

perform(Plan) :-
    realised(_, Plan, Goal),
    call(user:Goal).

% Within a plan, one name is one term.
realised(_, Plan, Term), \+ compound(Plan) => Term = Plan.
realised(Made, @(Name), Term) =>
    memberchk(Name-Known, Made),
    (   var(Known) -> realised(Made, Name, Recipe), once(awkward(Recipe, Term)) ; true ),
    Known = made(Term).
realised(Made, Plan, Term) => mapargs(realised(Made), Plan, Term).

awkward(frozen, X) :- freeze(X, fail).
awkward(frozen(Goal), X) :- freeze(X, user:Goal).
awkward(different, X) :- dif(X, a).
awkward(attributed(Value), X) :- put_attr(X, freeze, Value).
awkward(cyclic_term, X) :- X = f(X, X).
awkward(cyclic_list(Item), X) :- X = [Item|X].
awkward(cyclic_pair(Name, Other), X) :- X =.. [Name, Other, X].
awkward(cyclic_left(Name, Other), X) :- X =.. [Name, X, Other].
awkward(shared(Name, Leaf), X) :- length(Levels, 60), foldl(doubled(Name), Levels, Leaf, X).
awkward(deep, X) :- length(Levels, 2000), foldl([_, In, s(In)]>>true, Levels, 0, X).
awkward(wide, X) :- functor(X, f, 5000).
awkward(long_list, X) :- numlist(1, 3000, X).
awkward(number(Expression), X) :- X is Expression.
awkward(output, user_output).
awkward(input, X) :- open_string("a(X, 'b). 1,\"2\n\0\é.", X).
awkward(file(Mode, Options), X) :- open('data.pl', Mode, X, Options).
awkward(closed_stream, X) :- open_string("", X), close(X).
awkward(clause, X) :- assertz(fact(2), X).
awkward(erased_clause, X) :- assertz(fact(3), X), erase(X).
awkward(record, X) :- recordz(key, value, X).
awkward(alarm, X) :- '$alarm'(inf, inf, ball, X).
awkward(cleared_alarm, X) :- awkward(alarm, X), '$clear_alarm'(X).
awkward(search(Problem, Options), X) :- '$search_open'(Problem, Options, X).
awkward(closed_search, X) :- '$search_open'(path, [], X), '$search_close'(X).
awkward(level, X) :- prolog_current_choice(X).
awkward(continuation(Context), X) :- reset(within(Context, shift(out)), out, X).
awkward(forged(Context, Seed, Value), call_continuation(Frames)) :-
    awkward(continuation(Context), call_continuation(Frames)),
    maplist(forge(Seed, Value), Frames).

awkward(cut_short(Context, Count), call_continuation(Kept)) :-
    awkward(continuation(Context), call_continuation(Frames)),
    findall(Frame, limit(Count, member(Frame, Frames)), Kept).

doubled(Name, _, Part, Whole) :- Whole =.. [Name, Part, Part].

forge(Seed, Value, Frame) :-
    functor(Frame, _, Arity),
    Position is Seed mod (Arity + 1) + 1,
    (   Position > 1, setarg(Position, Frame, Value) -> true ; true ).

% Resumes a made-up frame, of whichever size the engine has given that number to.
resume(Number, Value) :-
    between(0, 8, Size),
    length(Slots, Size),
    maplist(=(Value), Slots),
    Frame =.. ['$frame', Number|Slots],
    catch(call_continuation([Frame]), error(type_error(continuation, _), _), fail).

% within(?Context, :Goal) calls Goal while the machine is in the middle of something.

within(plain, Goal) :- call(user:Goal).
within(attempt, Goal) :- ignore(catch(user:Goal, error(_, _), true)).
within(exhausted, Goal) :- forall(limit(20, user:Goal), true).
within(compiled, Goal) :-
    retractall(user:made(_)),
    term_variables(Goal, Variables),
    assertz(user:(made(Variables) :- Goal, true)),
    user:made(Variables).
within(condition, Goal) :- fact(X), ( fact(Y), user:Goal, fact(_) -> rule(X) ; rule(Y) ), !.
within(soft_condition, Goal) :- ( fact(X), user:Goal *-> rule(X) ; true ), garbage_collect.
within(called_condition, Goal) :- Body = ( fact(X), user:Goal -> rule(X), ! ; true ), call(Body).
within(arithmetic, Goal) :- fact(X), Y is X + 1, Z is Y / 3.0, user:Goal, Y * Z > X.
within(structure, Goal) :- rule(X), X = f(Y), user:Goal, X = f(Z), rule(Y-Z).
within(findall, Goal) :- findall(X, ( fact(X), user:Goal ), _).
within(bagof, Goal) :- bagof(X, ( member(X-Y, [1-Z, 2-Z]), freeze(Z, user:Goal) ), _), Y = 1.
within(setup, Goal) :- setup_call_cleanup(user:Goal, fact(_), true).
within(guarded, Goal) :- setup_call_cleanup(true, catch(( fact(_), user:Goal ), x, true), true).
within(cleanup, Goal) :- call_cleanup(fact(_), user:Goal), !.
within(woken, Goal) :- freeze(X, user:Goal), fact(X).
within(woken_inline, Goal) :- freeze(X, user:Goal), rule(Y), X = 1, Y > 0, rule(Z), rule(Y-Z).
within(clause, Goal) :- clause(fact(_), true), user:Goal, fail.
within(tabled, Goal) :- b_setval(goal, Goal), abolish_all_tables, tabled(_).
within(joined, Goal) :- b_setval(goal, Goal), abolish_all_tables, best(a, _).
within(output, Goal) :- with_output_to(string(_), user:Goal).
within(format, Goal) :- format(atom(_), "~@~t~20|", [user:Goal]).
within(search, Goal) :- search(0, [S]>>(user:Goal, S == 3), move, _, []).

tabled(0).
tabled(N) :- tabled(M), M < 2, b_getval(goal, Goal), user:Goal, N is M + 1.

best(a, N) :- between(1, 3, N).

joined(Old, _, Old) :- b_getval(goal, Goal), user:Goal.

% Prints the file, module, name and arity of each predicate in these libraries, private or not.
list_predicates(Files) :-
    use_module(user:library(fol)),  % for its operators
    forall(( member(File, Files),
             read_file_to_terms(File, [(:- module(Module, _))|Clauses], []),
             setof(Name/Arity, defined_in(Clauses, Name, Arity), Indicators),
             member(Name/Arity, Indicators) ),
           format("~w\t~q: ~q\t~d~n", [File, Module, Name, Arity])).

defined_in(Clauses, Name, Arity) :-
    member(Clause, Clauses),
    expand_term(Clause, Expanded),
    head_of(Expanded, Head),
    functor(Head, Name, Arity).

head_of((:- _), _) => fail.
head_of(Clause, Head), Clause =.. [Neck, Left, _], memberchk(Neck, [:-, =>, ',']) =>
    head_of(Left, Head).
head_of(Fact, Head) => Head = Fact.
