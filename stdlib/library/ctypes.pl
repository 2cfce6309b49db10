% Classes of characters, by their Quintus names.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_csym/1, is_csymf/1, is_digit/1, is_graph/1, is_lower/1,
            is_upper/1, is_punct/1, is_space/1, is_white/1, upper_lower/2
          ]).

%!  is_alnum(?Code) is nondet.
%!  is_alpha(?Code) is nondet.
%!  is_csym(?Code) is nondet.
%!  is_csymf(?Code) is nondet.
%!  is_digit(?Code) is nondet.
%!  is_graph(?Code) is nondet.
%!  is_lower(?Code) is nondet.
%!  is_upper(?Code) is nondet.
%!  is_punct(?Code) is nondet.
%!  is_space(?Code) is nondet.
%!  is_white(?Code) is nondet.
%!  upper_lower(?Upper, ?Lower) is nondet.
%   Short for code_type/2.

is_alnum(Code) :- code_type(Code, alnum).
is_alpha(Code) :- code_type(Code, alpha).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_digit(Code) :- code_type(Code, digit).
is_graph(Code) :- code_type(Code, graph).
is_lower(Code) :- code_type(Code, lower).
is_upper(Code) :- code_type(Code, upper).
is_punct(Code) :- code_type(Code, punct).
is_space(Code) :- code_type(Code, space).
is_white(Code) :- code_type(Code, white).
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).
