% Coloured output.

:- module(ansi_term, [ansi_format/3]).

%!  ansi_format(+Style, +Format, +Arguments) is det.
%   As format/2, in a style if the output is a terminal. Style is `bold`, `faint`, `italic`,
%   `underline`, `fg(Colour)`, `bg(Colour)`, `hfg(Colour)`, `hbg(Colour)` or a list of these.

ansi_format(Style, Format, Arguments) :-
    current_output(Stream),
    (   stream_property(Stream, tty(true))
    ->  flatten([Style], Styles),
        convlist(style_code, Styles, Codes),
        atomic_list_concat(Codes, ;, Sequence),
        format(string(Text), Format, Arguments),
        format('\e[~wm~w\e[0m', [Sequence, Text])
    ;   format(Format, Arguments)
    ).

style_code(bold, 1).
style_code(faint, 2).
style_code(italic, 3).
style_code(underline, 4).
style_code(fg(Colour), Code) :- colour_code(Colour, 30, Code).
style_code(bg(Colour), Code) :- colour_code(Colour, 40, Code).
style_code(hfg(Colour), Code) :- colour_code(Colour, 90, Code).
style_code(hbg(Colour), Code) :- colour_code(Colour, 100, Code).

colour_code(Colour, Base, Code) :-
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Base + Offset.
