% Grammar rules for text, over character codes.
% Not autoloaded.

:- module(dcg_basics,
          [ string//1, string_without//2, remainder//1, eos//0, eol//0, white//0, whites//0,
            blank//0, blanks//0, blanks_to_nl//0, nonblank//1, nonblanks//1, alpha_to_lower//1,
            digit//1, digits//1, integer//1, float//1, number//1, xdigit//1, xdigits//1,
            xinteger//1, atom//1, csym//1, prolog_var_name//1, prolog_symbol//1
          ]).

%!  string(-Codes)// is nondet.
%!  string_without(+Stops, -Codes)// is det.
%!  remainder(-Codes)// is det.
%   Any codes, fewest first; all codes up to one of Stops; all that are left.

string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

string_without(Stops, Codes) -->
    (   { string(Stops) }
    ->  { string_codes(Stops, List) },
        until(List, Codes)
    ;   until(Stops, Codes)
    ).

until(Stops, Codes) -->
    (   [Code],
        { \+ memberchk(Code, Stops) }
    ->  { Codes = [Code|Rest] },
        until(Stops, Rest)
    ;   { Codes = [] }
    ).

remainder(Codes, Codes, []).

%!  eos// is semidet.
%!  eol// is semidet.
%   The end of the input; a line end or the end of the input.

eos([], []).

eol --> "\n", !.
eol --> "\r\n", !.
eol --> eos.

%!  white// is semidet.
%!  whites// is det.
%!  blank// is semidet.
%!  blanks// is det.
%!  blanks_to_nl// is semidet.
%   Spaces and tabs; any layout; layout up to and including a line end.

white --> typed(white, _).

whites --> ( white -> whites ; [] ).

blank --> typed(space, _).

blanks --> ( blank -> blanks ; [] ).

blanks_to_nl --> "\n", !.
blanks_to_nl --> blank, !, blanks_to_nl.
blanks_to_nl --> eos.

typed(Type, Code) -->
    [Code],
    { nonvar(Code),
      code_type(Code, Type)
    }.

run_of(Type, Codes) -->
    (   typed(Type, Code)
    ->  { Codes = [Code|Rest] },
        run_of(Type, Rest)
    ;   { Codes = [] }
    ).

%!  nonblank(-Code)// is semidet.
%!  nonblanks(-Codes)// is det.
%!  csym(?Code)// is semidet.
%!  alpha_to_lower(?Lower)// is semidet.
%   Visible characters; a letter, digit or underscore; one of those, in lower case.

nonblank(Code) --> typed(graph, Code).

nonblanks(Codes) --> run_of(graph, Codes).

csym(Code) --> typed(csym, Code).

alpha_to_lower(Lower) -->
    [Code],
    { (   var(Code)
      ->  Code = Lower
      ;   code_type(Code, alpha),
          (   code_type(Code, upper(Small))
          ->  Lower = Small
          ;   Lower = Code
          )
      )
    }.

%!  digit(?Code)// is semidet.
%!  digits(?Codes)// is det.
%   Decimal digits.

digit(Code) -->
    [Code],
    { (   integer(Code)
      ->  Code >= 0'0,
          Code =< 0'9
      ;   between(0'0, 0'9, Code)
      )
    }.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%!  number(?Number)// is semidet.
%!  float(?Float)// is semidet.
%   Reads a number with an optional sign, or writes one.

integer(Integer, Before, After) :-
    (   nonvar(Integer)
    ->  written('~d', Integer, Before, After)
    ;   signed_digits(Codes, [], Before, After),
        number_codes(Integer, Codes)
    ).

number(Number, Before, After) :-
    (   nonvar(Number)
    ->  written('~w', Number, Before, After)
    ;   numeral(Codes, Before, After),
        number_codes(Number, Codes)
    ).

float(Float) -->
    number(Float),
    { float(Float) }.

written(Format, Value, Before, After) :-
    format(codes(Codes), Format, [Value]),
    append(Codes, After, Before).

% These describe the input, and give its codes as a difference list.
numeral(Codes) -->
    signed_digits(Codes, Fraction),
    (   ".",
        some_digits(Decimals, Exponent)
    ->  { Fraction = [0'.|Decimals] },
        ( exponent(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent(Exponent)
    ->  { Fraction = [0'., 0'0|Exponent] }
    ;   { Fraction = [] }
    ).

exponent([0'e|Codes]) -->
    ( "e" ; "E" ),
    signed_digits(Codes, []).

signed_digits(Codes, Rest) -->
    (   "-"
    ->  { Codes = [0'-|Digits] }
    ;   ( "+" -> [] ; [] ),
        { Codes = Digits }
    ),
    some_digits(Digits, Rest).

some_digits([Code|Codes], Rest) -->
    digit(Code),
    (   some_digits(Codes, Rest)
    ->  []
    ;   { Codes = Rest }
    ).

%!  xdigit(-Weight)// is semidet.
%!  xdigits(-Weights)// is det.
%!  xinteger(?Integer)// is semidet.
%   Hexadecimal digits and numbers.

xdigit(Weight) --> typed(xdigit(Weight), _).

xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

xinteger(Integer) -->
    (   { nonvar(Integer) }
    ->  written('~16r', Integer)
    ;   xdigit(First),
        xdigits(Weights),
        { foldl(add_hexadecimal, Weights, First, Integer) }
    ).

add_hexadecimal(Weight, Value0, Value) :-
    Value is 16 * Value0 + Weight.

%!  atom(+Atomic)// is det.
%   The text of Atomic.

atom(Atomic) -->
    { nonvar(Atomic) },
    written('~w', Atomic).

%!  prolog_var_name(-Name)// is semidet.
%!  prolog_symbol(-Symbol)// is semidet.
%   The name of a variable; an atom of symbol characters.

prolog_var_name(Name) -->
    ( "_" -> { First = 0'_ } ; typed(upper, First) ),
    run_of(csym, Codes),
    { atom_codes(Name, [First|Codes]) }.

prolog_symbol(Symbol) -->
    run_of(prolog_symbol, [Code|Codes]),
    { atom_codes(Symbol, [Code|Codes]) }.
