% Reads the predicate reference, in the form that scripts/reference.py gives it.

:- module('$reference', ['$reference'/1]).

% Entries holds entry(Name/Arity, Section, Form, Text) for each documented predicate.
'$reference'(Entries) :-
    '$reference_page'(Page),
    atomic_list_concat(Blocks, '\n\n', Page),
    entries(Blocks, "", Entries).

entries([], _, []).
entries([Block|Blocks], Section, Entries) :-
    (   string_concat("## ", Title, Block)
    ->  entries(Blocks, Title, Entries)
    ;   string_concat("### ", Heading, Block),
        Blocks = [Forms, Paragraph|Rest]
    ->  split_string(Heading, " ", "`", Names),
        split_string(Forms, "\n", " ", Lines),
        normalize_space(string(Text), Paragraph),
        findall(entry(Indicator, Section, Form, Text),
                ( form_of(Names, Lines, Name, Form), indicator(Name, Indicator) ),
                Entries, More),
        entries(Rest, Section, More)
    ;   entries(Blocks, Section, Entries)
    ).

% A predicate that has several forms is named once, and then all the forms serve for every name.
form_of(Names, Forms, Name, Form) :-
    (   same_length(Names, Forms)
    ->  nth1(Place, Names, Name),
        nth1(Place, Forms, Form)
    ;   member(Name, Names),
        member(Form, Forms)
    ).

indicator(Text, Name/Arity) :-
    split_string(Text, "/", "", Parts),
    last(Parts, Digits),
    number_string(Count, Digits),
    string_concat(Start, Digits, Text),
    atom_string(Front, Start),
    (   atom_concat(Name, //, Front),
        Name \== ''
    ->  Arity is Count + 2
    ;   atom_concat(Name, /, Front),
        Arity = Count
    ).
