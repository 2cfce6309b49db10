% Reading terms from files.

:- module(read_util, [read_file_to_terms/3, read_clause/3]).

%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Reads all the terms of a file. Options: `tail(Tail)`, `encoding(Encoding)`, and those of
%   absolute_file_name/3.

read_file_to_terms(File, Terms, Options) :-
    absolute_file_name(File, Path, [access(read)|Options]),
    option(tail(Tail), Options, []),
    option(encoding(Encoding), Options, utf8),
    setup_call_cleanup(open(Path, read, Stream, [encoding(Encoding)]),
                       read_terms(Stream, Terms, Tail),
                       close(Stream)).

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
