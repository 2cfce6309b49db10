% Parsing files with grammar rules.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2]).

:- meta_predicate
    phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%!  phrase_from_file(:Body, +File) is nondet.
%!  phrase_from_file(:Body, +File, +Options) is nondet.
%!  phrase_from_stream(:Body, +Stream) is nondet.
%   Body describes the character codes of the input, which is read whole. Options go to open/4.

phrase_from_file(Body, File) :-
    phrase_from_file(Body, File, []).

phrase_from_file(Body, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options),
                       read_stream_to_codes(Stream, Codes),
                       close(Stream)),
    phrase(Body, Codes).

phrase_from_stream(Body, Stream) :-
    read_stream_to_codes(Stream, Codes),
    phrase(Body, Codes).
