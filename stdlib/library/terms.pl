% Taking terms apart.

:- module(terms,
          [ mapargs/3, mapsubterms/3, foldsubterms/4, same_functor/2, subsumes_chk/2, variant/2,
            subsumes/2, varnumbers/2, var_number/2, nonground/2, pi_head/2, comma_list/2,
            semicolon_list/2
          ]).

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?), foldsubterms(3, +, +, -).

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%!  mapsubterms(:Goal, +Term1, -Term2) is det.
%!  foldsubterms(:Goal, +Term, +State0, -State) is det.
%   Apply Goal to the arguments, or to the outermost subterms for which it succeeds.

mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    Term1 =.. [_|Arguments1],
    Term2 =.. [_|Arguments2],
    maplist(Goal, Arguments1, Arguments2).

mapsubterms(Goal, Term1, Term2) :-
    (   call(Goal, Term1, New)
    ->  Term2 = New
    ;   compound(Term1)
    ->  mapargs(mapsubterms(Goal), Term1, Term2)
    ;   Term2 = Term1
    ).

foldsubterms(Goal, Term, State0, State) :-
    (   call(Goal, Term, State0, State1)
    ->  State = State1
    ;   compound(Term)
    ->  Term =.. [_|Arguments],
        foldl(foldsubterms(Goal), Arguments, State0, State)
    ;   State = State0
    ).

%!  same_functor(?Term1, ?Term2) is semidet.
%   The terms have the same name and arity. One must be bound.

same_functor(Term1, Term2) :-
    (   nonvar(Term1)
    ->  functor(Term1, Name, Arity),
        functor(Term2, Name, Arity)
    ;   functor(Term2, Name, Arity),
        functor(Term1, Name, Arity)
    ).

%!  subsumes_chk(@General, @Specific) is semidet.
%!  variant(@Term1, @Term2) is semidet.
%   Other names for subsumes_term/2 and =@=/2.

subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

variant(Term1, Term2) :-
    Term1 =@= Term2.

%!  subsumes(+General, @Specific) is semidet.
%   Binds General so that it is Specific, if it subsumes that.

subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  nonground(@Term, -Variable) is semidet.
%!  var_number(@Term, -Number) is semidet.
%   The first variable of Term; the number in `'$VAR'(Number)`.

nonground(Term, Variable) :-
    term_variables(Term, [Variable|_]).

var_number(Term, Number) :-
    nonvar(Term),
    Term = '$VAR'(Number).

%!  pi_head(?Indicator, ?Head) is det.
%   Relates `Name/Arity` to a most general call. Either may have a `Module:` prefix.

pi_head(Indicator, Head) :-
    (   ( subsumes_term(_:_, Indicator) ; subsumes_term(_:_, Head) )
    ->  Indicator = Module:Plain,
        Head = Module:Call,
        pi_head(Plain, Call)
    ;   subsumes_term(_//_, Indicator)
    ->  Indicator = Name//Count,
        Arity is Count + 2,
        functor(Head, Name, Arity)
    ;   Indicator = Name/Arity,
        functor(Head, Name, Arity)
    ).

%!  varnumbers(+Numbered, -Term) is det.
%   The inverse of numbervars/3.

varnumbers(Numbered, Term) :-
    foldsubterms(add_number, Numbered, t, Variables),
    mapsubterms(variable_for(Variables), Numbered, Term).

add_number(Term, Variables0, Variables) :-
    nonvar(Term),
    Term = '$VAR'(Number),
    put_assoc(Number, Variables0, _, Variables).

variable_for(Variables, Term, Variable) :-
    nonvar(Term),
    Term = '$VAR'(Number),
    get_assoc(Number, Variables, Variable).

%!  comma_list(?Conjunction, ?List) is semidet.
%!  semicolon_list(?Disjunction, ?List) is semidet.
%   Relate nested `,` or `;` terms to the list of their parts, which is not empty.

comma_list(Conjunction, List) :-
    joined(',', Conjunction, List).

semicolon_list(Disjunction, List) :-
    joined(;, Disjunction, List).

joined(Name, Term, List) :-
    (   var(Term),
        is_list(List)
    ->  List = [First|Rest],
        join(Rest, First, Name, Term)
    ;   parts(Name, Term, List, [])
    ).

join([], Last, _, Last).
join([Next|Rest], First, Name, Term) :-
    Term =.. [Name, First, Others],
    join(Rest, Next, Name, Others).

parts(Name, Term) -->
    (   { compound(Term), Term =.. [Name, Left, Right] }
    ->  parts(Name, Left),
        parts(Name, Right)
    ;   [Term]
    ).
