% Text as lines.

:- module(strings, [string_lines/2]).

%!  string_lines(?String, ?Lines) is det.
%   Splits text at its line ends, or joins lines, ending each.

string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        with_output_to(string(String), forall(member(Line, Lines), writeln(Line)))
    ;   split_string(String, "\n", "\r", Parts),
        (   append(Full, [""], Parts)
        ->  Lines = Full
        ;   Lines = Parts
        )
    ).
