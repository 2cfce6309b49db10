% Help at the prompt, from the same comments as the predicate reference.

:- module(help, [help/0, help/1, apropos/1]).

%!  help is det.
%!  help(+Topic) is det.
%   Describes the predicates called Topic, which is Name or Name/Arity. Without a topic, lists
%   what can be done at the prompt.

help :-
    format("Type a query and a full stop. Then ; gives the next answer, a all, Enter no more.~n"),
    format("Tab completes, Up and Ctrl-R recall, and Ctrl-C interrupts.~n~n"),
    forall(overview(Example, Meaning), format("  ~w~t~30|~w~n", [Example, Meaning])).

overview("[family].",              "load family.pl; consult('people.csv') loads any file").
overview("make.",                  "load again the files that have changed").
overview("[user].",                "type clauses, then Ctrl-D").
overview("listing(parent).",       "show a predicate's clauses").
overview("why(Goal).",             "show why a goal holds; why_not(Goal), why it does not").
overview("ask(Goal).",             "answer a goal even through left recursion and cycles").
overview("tell ∀x (P(x) → Q(x))",  "add a first-order axiom, in textbook notation").
overview("prove ∃x Q(x)",          "prove a formula; clausify FORMULA shows its clauses").
overview("trace, Goal.",           "step through a goal; spy(Name) stops at a predicate").
overview("time(Goal).",            "measure a goal; profile(Goal) finds its busiest parts").
overview("help(append).",          "describe a predicate; apropos(list) searches").
overview("halt.",                  "leave; so does Ctrl-D").

help(Topic) :-
    must_be(nonvar, Topic),
    indicator(Topic, Name/Arity),
    '$reference'(Entries),
    findall(Text-Signature, member(entry(Name/Arity, _, Signature, Text), Entries), Found),
    (   Found == []
    ->  format("There is no help on ~q. apropos(~q) searches the descriptions.~n", [Topic, Name])
    ;   group_pairs_by_key(Found, Groups),
        forall(member(Text-Signatures, Groups), describe(Signatures, Text))
    ).

indicator(Name/Arity, Name/Arity) :- !.
indicator(Name//Count, Name/Arity) :- !, Arity is Count + 2.
indicator(Text, Name/_) :- string(Text), !, atom_string(Name, Text).
indicator(Term, Name/_) :- functor(Term, Name, _).

describe(Signatures, Text) :-
    list_to_set(Signatures, Distinct),
    forall(member(Signature, Distinct), format("~w~n", [Signature])),
    split_string(Text, " \n", "", Parts),
    exclude(==(""), Parts, Words),
    format("   "),
    foldl(fill, Words, 3, _),
    format("~n~n").

fill(Word, Column, Next) :-
    string_length(Word, Length),
    (   Column + Length < 80
    ->  format(" ~w", [Word]),
        Next is Column + 1 + Length
    ;   format("~n    ~w", [Word]),
        Next is 4 + Length
    ).

%!  apropos(+Word) is det.
%   Lists the predicates that have Word in their name or their description, in either case.

apropos(Word) :-
    string_lower(Word, Wanted),
    '$reference'(Entries),
    findall(Rank-Indicator-Text,
            ( member(entry(Indicator, _, _, Text), Entries), mentions(Wanted, Indicator, Text, Rank) ),
            Found),
    sort(Found, Sorted),
    (   Sorted == []
    ->  format("Nothing mentions ~q.~n", [Word])
    ;   forall(member(_-Indicator-Text, Sorted), summarise(Indicator, Text))
    ).

mentions(Wanted, Name/_, Text, Rank) :-
    (   contains(Name, Wanted)
    ->  Rank = 1
    ;   contains(Text, Wanted),
        Rank = 2
    ).

contains(Text, Wanted) :-
    string_lower(Text, Lower),
    once(sub_string(Lower, _, _, _, Wanted)).

summarise(Indicator, Text) :-
    normalize_space(string(Line), Text),
    (   sub_string(Line, 0, 67, _, Start)
    ->  string_concat(Start, "...", Summary)
    ;   Summary = Line
    ),
    format("~q ~t~28|~w~n", [Indicator, Summary]).
