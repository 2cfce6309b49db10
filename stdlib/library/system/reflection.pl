% Examining predicates and clauses.

:- module('$reflection',
          [ predicate_property/2, current_predicate/2, source_file/2, clause_property/2,
            nth_clause/3, '$meta_arguments'/3, '$named_clause'/4
          ]).

:- meta_predicate
    predicate_property(:, ?), current_predicate(?, :), source_file(:, ?), nth_clause(:, ?, ?).

%!  predicate_property(:Head, ?Property) is nondet.
%   Property is `defined`, `visible`, `dynamic`, `static`, `built_in`, `system`, `foreign`,
%   `interpreted`, `iso`, `tabled`, `multifile`, `discontiguous`, `exported`, `imported_from(M)`,
%   `implementation_module(M)`, `meta_predicate(Head)`, `number_of_clauses(N)`, `file(File)` or
%   `line_count(Line)`. The static predicates of entail's libraries count as `built_in`.
%   An unbound Head ranges over the program or, for `built_in`, `system`, `foreign` and `iso`, over
%   the predicates that belong to no named library.

predicate_property(Qualified, Property) :-
    split(Qualified, Module, Head),
    (   nonvar(Module),
        nonvar(Head)
    ->  true
    ;   nonvar(Module),
        atom(Property),
        memberchk(Property, [built_in, system, foreign, iso])
    ->  '$built_in_heads'(Heads),
        member(Head, Heads)
    ;   current_predicate(_, Module:Head)
    ),
    '$predicate_property'(Module:Head, Property).

split(Module0:Term0, Module, Term) :-
    (   nonvar(Term0),
        Term0 = _:_
    ->  split(Term0, Module, Term)
    ;   Module = Module0,
        Term = Term0
    ).

%!  current_predicate(?Name, :Head) is nondet.
%   Head is a call of a predicate of the program, named Name.

current_predicate(Name, Qualified) :-
    split(Qualified, Module, Head),
    (   nonvar(Head)
    ->  functor(Head, Name, Arity),
        current_predicate(Module:Name/Arity)
    ;   current_predicate(Module:Name/Arity),
        functor(Head, Name, Arity)
    ).

%!  source_file(:Head, ?File) is nondet.
%   File defines the predicate of Head.

source_file(Head, File) :-
    predicate_property(Head, file(File)).

%!  clause_property(+Reference, ?Property) is nondet.
%   Property is `file(File)`, `line_count(Line)`, `fact`, `erased` or `predicate(Indicator)`.

clause_property(Reference, Property) :-
    (   nonvar(Property)
    ->  once(has_property(Property, Reference))
    ;   has_property(Property, Reference)
    ).

has_property(file(File), Reference) :- '$clause_origin'(Reference, File, _).
has_property(line_count(Line), Reference) :- '$clause_origin'(Reference, _, Line).
has_property(fact, Reference) :- clause(_, true, Reference).
has_property(erased, Reference) :- \+ clause(_, _, Reference).
has_property(predicate(Module:Name/Arity), '$clause'(Module, Name, Arity, _)).

%!  nth_clause(:Head, ?Index, ?Reference) is nondet.
%   Reference is the clause at Index, from 1, of the predicate of Head.

nth_clause(Qualified, Index, Reference) :-
    (   nonvar(Reference)
    ->  Reference = '$clause'(Module, Name, Arity, _),
        split(Qualified, _, Head),
        functor(Head, Name, Arity)
    ;   split(Qualified, Module, Head),
        functor(Head, Name, Arity)
    ),
    functor(General, Name, Arity),
    findall(Each, clause(Module:General, _, Each), References),
    nth1(Index, References, Reference).

% The marks of a goal's arguments, as meta_predicate/1 gives them.
'$meta_arguments'(Module, Goal, Marks) :-
    compound(Goal),
    functor(Goal, Name, Arity),
    functor(Declaration, Name, Arity),
    (   calls_goals(Declaration)
    ->  true
    ;   '$predicate_property'(Module:Goal, meta_predicate(Declaration))
    ),
    Declaration =.. [_|Marks].

% The built-ins have no declarations.
calls_goals((0, 0)).
calls_goals((0 ; 0)).
calls_goals((0 -> 0)).
calls_goals((0 *-> 0)).
calls_goals(\+ 0).
calls_goals(not(0)).
calls_goals(call(0)).
calls_goals(once(0)).
calls_goals(ignore(0)).
calls_goals(forall(0, 0)).
calls_goals(findall(?, 0, -)).
calls_goals(findall(?, 0, -, ?)).
calls_goals(bagof(?, ^, -)).
calls_goals(setof(?, ^, -)).
calls_goals(? ^ 0).
calls_goals(catch(0, ?, 0)).
calls_goals(call_cleanup(0, 0)).
calls_goals(setup_call_cleanup(0, 0, 0)).
calls_goals(setup_call_catcher_cleanup(0, 0, ?, 0)).
calls_goals(initialization(0)).
calls_goals(call_with_time_limit(+, 0)).

% '$named_clause'(+Reference, +Module, +Clause, -Names) gives the Name = Variable pairs of Clause
% as its source has them, or []. Loading keeps no names, so the file is read again.
'$named_clause'(Reference, Module, Clause, Names) :-
    (   \+ ground(Clause),
        '$clause_origin'(Reference, File, Line),
        catch(index_source(File, Module), error(_, _), fail),
        source_clause(Line, File, Written, Found),
        Written =@= Clause
    ->  Written = Clause,
        Names = Found
    ;   Names = []
    ).

:- dynamic indexed/2, source_clause/4.

index_source(File, Module) :-
    time_file(File, Time),
    (   indexed(File, Time)
    ->  true
    ;   retractall(indexed(File, _)),
        retractall(source_clause(_, File, _, _)),
        setup_call_cleanup(open(File, read, Stream), index_terms(Stream, File, Module),
                           close(Stream)),
        assertz(indexed(File, Time))
    ).

index_terms(Stream, File, Module) :-
    Options = [module(Module), variable_names(Names), term_position(Position)],
    repeat,
    catch(read_term(Stream, Term, Options), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !
    ;   Names \== [],
        stream_position_data(line_count, Position, Line),
        as_clause(Term, Clause),
        assertz(source_clause(Line, File, Clause, Names)),
        fail
    ).

as_clause((Head --> Body), Clause) =>
    catch(dcg_translate_rule((Head --> Body), Translated), error(_, _), fail),
    as_clause(Translated, Clause).
as_clause((Head :- Body), Clause) =>
    Clause = (Head :- Body).
as_clause(Fact, Clause) =>
    Clause = (Fact :- true).
