% Grammar rules that take grammar rules.
% Not autoloaded.

:- module(dcg_high_order,
          [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?), foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%!  sequence(:Element, ?List)// is nondet.
%!  sequence(:Element, :Separator, ?List)// is nondet.
%!  sequence(:Start, :Element, :Separator, :End, ?List)// is semidet.
%   call(Element, Item) for each item of List, longest first. An element must follow a separator.

sequence(Element, List) -->
    elements(List, Element).

elements([Item|Items], Element) --> call(Element, Item), elements(Items, Element).
elements([], _) --> [].

sequence(Element, Separator, List) -->
    separated(List, Element, Separator).

separated([Item|Items], Element, Separator) -->
    call(Element, Item),
    (   Separator,
        { Items = [_|_] }
    ->  !,
        separated(Items, Element, Separator)
    ;   { Items = [] }
    ).
separated([], _, _) -->
    [].

sequence(Start, Element, Separator, End, List) -->
    Start,
    sequence(Element, Separator, List),
    End,
    !.

%!  optional(:Match, :Default)// is det.
%   Match if it can, otherwise Default.

optional(Match, _) --> Match, !.
optional(_, Default) --> Default, !.

%!  foreach(:Generator, :Element)// is det.
%!  foreach(:Generator, :Element, :Separator)// is det.
%   Element for each solution of Generator.

foreach(Generator, Element) -->
    foreach(Generator, Element, []).

foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    (   { Elements = [First|Others] }
    ->  First,
        foldl(after(Separator), Others)
    ;   []
    ).

after(Separator, Element) --> Separator, Element.
