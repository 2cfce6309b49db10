% Messages.

:- module('$messages',
          [ print_message/2, print_message_lines/3, message_to_string/2,
            '$custom_message'/2
          ]).

%!  print_message(+Kind, +Message) is det.
%   Prints a message on user_error. Kind is `error`, `warning`, `informational`, `silent`, or any
%   other for plain text. Message is an exception, `format(Format, Arguments)`, or a term that the
%   multifile rules `prolog:message//1` or `prolog:error_message//1` describe as a list of
%   `Format-Arguments` and `nl`.

%!  message_hook(+Message, +Kind, +Lines) is semidet.
%   A hook: if it succeeds, print_message/2 prints nothing.

print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    (   custom_lines(Message, Lines)
    ->  Form = lines
    ;   '$ball_text'(Message, Text),
        Lines = ['~w'-[Text]],
        Form = ball
    ),
    (   user:message_hook(Message, Kind, Lines)
    ->  true
    ;   emit(Kind, Form, Message, Lines)
    ).

emit(silent, _, _, _) =>
    true.
emit(Kind, Form, Message, Lines), memberchk(Kind, [error, warning]) =>
    (   Form == ball
    ->  '$report_ball'(Kind, Message)
    ;   lines_text(Lines, Text),
        '$report'(Kind, Text)
    ).
emit(informational, _, _, _), current_prolog_flag(verbose, silent) =>
    true.
emit(help, _, _, Lines) =>
    print_message_lines(user_error, '', Lines).
emit(_, _, _, Lines) =>
    print_message_lines(user_error, '% ', Lines).

custom_lines(Message, Lines) :-
    nonvar(Message),
    (   phrase(prolog:message(Message), Lines)
    ->  true
    ;   Message = error(Formal, _),
        nonvar(Formal),
        phrase(prolog:error_message(Formal), Lines)
    ->  true
    ;   Message = format(Format, Arguments)
    ->  Lines = [Format-Arguments]
    ).

'$custom_message'(Message, Text) :-
    custom_lines(Message, Lines),
    lines_text(Lines, Text).

%!  message_to_string(+Message, -String) is det.
%   The text that print_message/2 would print, without the place and the kind.

message_to_string(Message, String) :-
    (   '$custom_message'(Message, Text)
    ->  String = Text
    ;   '$ball_text'(Message, String)
    ).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%   Prints the lines of a message, each after Prefix, which may be `kind(Kind)`.

print_message_lines(Stream, Prefix, Lines) :-
    prefix_text(Prefix, Start),
    lines_text(Lines, Text),
    split_string(Text, "\n", "", Parts),
    forall(member(Part, Parts), format(Stream, '~N~w~w~n', [Start, Part])).

prefix_text(kind(error), Text) => Text = 'error: '.
prefix_text(kind(warning), Text) => Text = 'warning: '.
prefix_text(kind(_), Text) => Text = '% '.
prefix_text(Format-Arguments, Text) => format(atom(Text), Format, Arguments).
prefix_text(Format, Text) => format(atom(Text), Format, []).

lines_text(Lines, Text) :-
    with_output_to(string(Text), forall(member(Element, Lines), write_element(Element))).

write_element(nl) => nl.
write_element(flush) => true.
write_element(at_same_line) => true.
write_element(full_stop) => write('.').
write_element(url(Place)) => write(Place).
write_element(ansi(_, Format, Arguments)) => format(Format, Arguments).
write_element(Format-Arguments) => format(Format, Arguments).
write_element(Format) => format(Format, []).
