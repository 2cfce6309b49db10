% Predicates of older Prologs.

:- module(legacy,
          [ writef/1, writef/2, swritef/2, swritef/3, concat_atom/2, concat_atom/3, concat/3,
            display/1, display/2, flush/0, ttyflush/0, unknown/2, reconsult/1,
            compile/1, simple/1, genarg/3, checklist/2, sublist/3, merge/3, merge_set/3, 'C'/3,
            abs/2, mode/1, (public)/1, require/1, (volatile)/1,
            (module_transparent)/1, no_style_check/1, det/1, license/1, expects_dialect/1,
            predicate_options/3, set_test_options/1, set_prolog_stack/2, trim_stacks/0,
            noprofile/1,
            string_to_list/2, write_ln/1, sformat/2, sformat/3, proper_list/1, hash_term/2,
            on_exception/3, raise_exception/1, skip_line/0, skip_line/1
          ]).

:- meta_predicate reconsult(:), compile(:), checklist(1, ?), sublist(1, +, -),
                  sformat(-, +, :), on_exception(?, 0, 0).

%!  writef(+Format) is det.
%!  writef(+Format, +Arguments) is det.
%!  swritef(-String, +Format) is det.
%!  swritef(-String, +Format, +Arguments) is det.
%   Edinburgh formatting. `%w` and `%d` write the next argument, `%q` quotes it, `%p` prints it,
%   `%s` and `%n` take codes, `%r` repeats, and `%8L`, `%8R` and `%8C` align. `\n` and `\l` end the
%   line.

writef(Format) :-
    writef(Format, []).

writef(Format, Arguments) :-
    text_to_string(Format, String),
    string_chars(String, Characters),
    write_formatted(Characters, Arguments).

swritef(String, Format) :-
    swritef(String, Format, []).

swritef(String, Format, Arguments) :-
    with_output_to(string(String), writef(Format, Arguments)).

write_formatted([], _).
write_formatted([Character|Characters], Arguments) :-
    (   Character == '%',
        directive(Arguments, Others, Characters, Rest)
    ->  write_formatted(Rest, Others)
    ;   Character == (\),
        Characters = [Letter|Rest],
        memberchk(Letter-Meaning, [n-'\n', l-'\n', r-'\r', t-'\t', '%'-'%', (\)-(\)])
    ->  put_char(Meaning),
        write_formatted(Rest, Arguments)
    ;   put_char(Character),
        write_formatted(Characters, Arguments)
    ).

directive(Arguments, Arguments) -->
    [f],
    { flush_output }.
directive([Term|Arguments], Arguments) -->
    [Letter],
    { memberchk(Letter-Format, [w-'~w', d-'~w', q-'~q', p-'~p', s-'~s', n-'~c']),
      format(Format, [Term])
    }.
directive([Term, Count|Arguments], Arguments) -->
    [r],
    { forall(between(1, Count, _), write(Term)) }.
directive([Term|Arguments], Arguments) -->
    width(0, Width),
    [Letter],
    { upcase_atom(Letter, Side),
      memberchk(Side-Format, ['L'-'~w~t~*|', 'R'-'~t~w~*|', 'C'-'~t~w~t~*|']),
      format(string(Padded), Format, [Term, Width]),
      write(Padded)
    }.

width(Width0, Width) -->
    (   [Digit],
        { char_type(Digit, digit(Weight)) }
    ->  { Width1 is 10 * Width0 + Weight },
        width(Width1, Width)
    ;   { Width = Width0 }
    ).

%!  concat_atom(+List, -Atom) is det.
%!  concat_atom(?List, +Separator, ?Atom) is det.
%!  concat(?Front, ?Back, ?Whole) is nondet.
%!  string_to_list(?String, ?Codes) is det.
%   Old names for atomic_list_concat, atom_concat/3 and string_codes/2.

concat_atom(List, Atom) :- atomic_list_concat(List, Atom).
concat_atom(List, Separator, Atom) :- atomic_list_concat(List, Separator, Atom).
concat(Front, Back, Whole) :- atom_concat(Front, Back, Whole).
string_to_list(String, Codes) :- string_codes(String, Codes).

%!  write_ln(@Term) is det.
%!  sformat(-String, +Format) is det.
%!  sformat(-String, +Format, :Arguments) is det.
%!  proper_list(@Term) is semidet.
%!  hash_term(@Term, -Hash) is det.
%!  on_exception(?Ball, :Goal, :Recovery) is nondet.
%!  raise_exception(+Ball) is det.
%   Old ways to say writeln/1, format/3, is_list/1, term_hash/2, catch/3 and throw/1.

write_ln(Term) :- writeln(Term).
sformat(String, Format) :- format(string(String), Format, []).
sformat(String, Format, Module:Arguments) :- Module:format(string(String), Format, Arguments).
proper_list(Term) :- is_list(Term).
hash_term(Term, Hash) :- term_hash(Term, Hash).
on_exception(Ball, Goal, Recovery) :- catch(Goal, Ball, Recovery).
raise_exception(Ball) :- throw(Ball).

%!  skip_line is det.
%!  skip_line(+Stream) is det.
%   Reads past the end of the line.

skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).

%!  display(@Term) is det.
%!  display(+Stream, @Term) is det.
%!  flush is det.
%!  ttyflush is det.
%   Write without operators; flush the output.

display(Term) :- write_term(Term, [quoted(true), ignore_ops(true)]).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).
flush :- flush_output.
ttyflush :- flush_output(user_output).

%!  reconsult(:Files) is det.
%!  compile(:Files) is det.
%   Old names for consult/1.

reconsult(Files) :- consult(Files).
compile(Files) :- consult(Files).

%!  unknown(-Old, +New) is det.
%   Reads and sets the flag `unknown`; `trace` means `error`.

unknown(Old, New) :-
    current_prolog_flag(unknown, Old),
    (   New == trace
    ->  set_prolog_flag(unknown, error)
    ;   set_prolog_flag(unknown, New)
    ).

%!  simple(@Term) is semidet.
%!  genarg(?Place, +Term, ?Argument) is nondet.
%!  abs(+Number, -Absolute) is det.
%!  'C'(?List, ?First, ?Rest) is semidet.
%!  checklist(:Goal, ?List) is nondet.
%!  sublist(:Test, +List, -Passed) is det.
%!  merge_set(+Set1, +Set2, -Union) is det.
%   Old ways to say `\+ compound(Term)`, arg/3, abs/1, `List = [First|Rest]`, maplist/2,
%   include/3 and ord_union/3.

simple(Term) :- \+ compound(Term).
genarg(Place, Term, Argument) :- Term =.. [_|Arguments], nth1(Place, Arguments, Argument).
abs(Number, Absolute) :- Absolute is abs(Number).
'C'([First|Rest], First, Rest).
checklist(Goal, List) :- maplist(Goal, List).
sublist(Test, List, Passed) :- include(Test, List, Passed).
merge_set(Set1, Set2, Union) :- ord_union(Set1, Set2, Union).

%!  merge(+Sorted1, +Sorted2, -Merged) is det.
%   Merges two sorted lists, keeping duplicates.

merge(Sorted1, Sorted2, Merged) :-
    append(Sorted1, Sorted2, Both),
    msort(Both, Merged).

%!  no_style_check(+Check) is det.
%   Switches off the warning `single_var` or `discontiguous`, or `all`.

no_style_check(single_var) => style_check(-singleton).
no_style_check(all) => style_check([-singleton, -(discontiguous)]).
no_style_check(Check) => style_check(-Check).

%!  mode(+Heads) is det.
%!  public(+Indicators) is det.
%!  require(+Indicators) is det.
%!  volatile(+Indicators) is det.
%!  module_transparent(+Indicators) is det.
%!  det(+Indicators) is det.
%!  license(+Name) is det.
%!  expects_dialect(+Name) is det.
%!  predicate_options(+Indicator, +Place, +Options) is det.
%!  set_test_options(+Options) is det.
%!  set_prolog_stack(+Stack, +Setting) is det.
%!  trim_stacks is det.
%!  noprofile(+Indicators) is det.
%   Declarations that are accepted and ignored.

mode(_).
public(_).
require(_).
volatile(_).
module_transparent(_).
det(_).
license(_).
expects_dialect(_).
predicate_options(_, _, _).
set_test_options(_).
set_prolog_stack(_, _).
trim_stacks.
noprofile(_).
