% Reading from and writing to lists of character codes.

:- module(charsio,
          [ format_to_chars/3, format_to_codes/3, write_to_chars/2, write_to_codes/2,
            atom_to_chars/2, read_from_chars/2, read_from_codes/2, with_output_to_chars/2,
            with_output_to_codes/2
          ]).

:- meta_predicate with_output_to_chars(0, -), with_output_to_codes(0, -).

%!  format_to_codes(+Format, +Arguments, -Codes) is det.
%!  write_to_codes(@Term, -Codes) is det.
%!  with_output_to_codes(:Goal, -Codes) is semidet.
%!  read_from_codes(+Codes, -Term) is det.
%   As format/2, write/1, once/1 and read/1, with Codes for the text.

format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
write_to_codes(Term, Codes) :- format(codes(Codes), '~w', [Term]).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

read_from_codes(Codes, Term) :-
    text_to_string(Codes, String),
    term_string(Term, String).

%!  format_to_chars(+Format, +Arguments, -Codes) is det.
%!  write_to_chars(@Term, -Codes) is det.
%!  atom_to_chars(+Atom, -Codes) is det.
%!  with_output_to_chars(:Goal, -Codes) is semidet.
%!  read_from_chars(+Codes, -Term) is det.
%   Older names for the same. They too give codes.

format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
atom_to_chars(Atom, Codes) :- write_to_codes(Atom, Codes).
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).
