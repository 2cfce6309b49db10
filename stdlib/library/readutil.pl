% Reading terms from files.

:- module(read_util,
          [read_file_to_terms/3, read_file_to_codes/3, read_file_to_string/3, read_clause/3]).

%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Reads all the terms of a file. Options: `tail(Tail)`, `encoding(Encoding)`, and those of
%   absolute_file_name/3.

read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    with_file(File, Options, Stream, read_terms(Stream, Terms, Tail)).

%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_string(+File, -String, +Options) is det.
%   Reads the whole of a file, with the options of read_file_to_terms/3 and `type(binary)`.

read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []),
    with_file(File, Options, Stream, read_stream_to_codes(Stream, Codes, Tail)).

read_file_to_string(File, String, Options) :-
    with_file(File, Options, Stream, read_string(Stream, _, String)).

with_file(File, Options, Stream, Goal) :-
    absolute_file_name(File, Path, [access(read)|Options]),
    include(is_open_option, Options, OpenOptions),
    setup_call_cleanup(open(Path, read, Stream, OpenOptions), Goal, close(Stream)).

is_open_option(encoding(_)).
is_open_option(type(_)).

read_terms(Stream, Terms, Tail) :-
    read(Stream, Term),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        read_terms(Stream, Rest, Tail)
    ).

%!  read_clause(+Stream, -Term, +Options) is det.
%   As read_term/3, but reports a syntax error and goes on to the next term.

read_clause(Stream, Term, Options) :-
    Error = error(syntax_error(_), _),
    (   catch(read_term(Stream, Read, Options), Error, ( print_message(error, Error), fail ))
    ->  Term = Read
    ;   read_clause(Stream, Term, Options)
    ).
