% Reading and writing comma-separated values.

:- module(csv,
          [ csv_read_file/2, csv_read_file/3, csv_read_file_row/3, csv_read_stream/3,
            csv_read_row/3, csv_options/2, csv_write_file/2, csv_write_file/3, csv_write_stream/3,
            csv//1, csv//2
          ]).

%!  csv_read_file(+File, -Rows) is det.
%!  csv_read_file(+File, -Rows, +Options) is det.
%   Rows has a term row(Cell, ...) for each record. Options: `separator(Code)` (a tab for a `.tsv`
%   file), `functor(Name)`, `arity(N)`, `match_arity(Bool)`, `convert(Bool)` for numbers,
%   `strip(Bool)`, `case(preserve)`, `case(down)` or `case(up)`, `ignore_quotes(Bool)`,
%   `skip_header(CommentStart)` and `encoding(Encoding)`.

csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Options) :-
    file_rows(File, Options, Numbered),
    pairs_values(Numbered, Rows).

%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%   Row is each record in turn. The option `line(Line)` gives its line.

csv_read_file_row(File, Row, Options) :-
    file_rows(File, Options, Numbered),
    option(line(Line), Options, _),
    member(Line-Row, Numbered).

%!  csv_read_stream(+Stream, -Rows, +Options) is det.
%   Reads the rest of Stream, as csv_read_file/3 reads a file.

csv_read_stream(Stream, Rows, Options) :-
    read_string(Stream, _, Text),
    text_rows('', Text, Options, Numbered),
    pairs_values(Numbered, Rows).

%!  csv_options(-Compiled, +Options) is det.
%   Prepares the options of csv_read_file/3 for csv_read_row/3.

csv_options(csv_options(Options, Arity), Options) :-
    must_be(list, Options),
    option(arity(Arity), Options, _).

%!  csv_read_row(+Stream, -Row, +Compiled) is det.
%   Row is the next record of Stream, or `end_of_file`. Compiled comes from csv_options/2.

csv_read_row(Stream, Row, Compiled) :-
    (   nonvar(Compiled), Compiled = csv_options(Options, Arity)
    ->  true
    ;   type_error(csv_options, Compiled)
    ),
    (   peek_char(Stream, end_of_file)
    ->  Row = end_of_file
    ;   line_count(Stream, Line),
        record_text(Stream, "", Options, Pieces),
        atomics_to_string(Pieces, Text),
        records('', Text, Options, [_-Found]),
        match_arity([Line-Found], Arity, Options),
        Row = Found
    ).

% Quote is the quote that the record's earlier lines left open, if any.
record_text(Stream, Quote, Options, [Line, "\n"|Pieces]) :-
    read_string(Stream, "\r\n", "", End, Line),
    (   End == 0'\r, peek_char(Stream, '\n') -> get_char(Stream, _) ; true ),
    (   End \== -1,
        string_concat(Quote, Line, Rest),
        '$csv_ends_in_quotes'(Rest, Options)
    ->  record_text(Stream, "\"", Options, Pieces)
    ;   Pieces = []
    ).

file_rows(File, Options0, Numbered) :-
    options_for(File, Options0, Options),
    include(is_encoding, Options, Encoding),
    read_file_to_string(File, Text, Encoding),
    format(atom(Name), "~w", [File]),
    text_rows(Name, Text, Options, Numbered).

is_encoding(encoding(_)).

options_for(File, Options0, Options) :-
    (   \+ option(separator(_), Options0),
        atomic(File),
        sub_atom(File, _, _, 0, '.tsv')
    ->  Options = [separator(0'\t)|Options0]
    ;   Options = Options0
    ).

text_rows(Name, Text0, Options, Numbered) :-
    (   option(skip_header(Comment), Options)
    ->  without_header(Text0, Comment, Text)
    ;   Text = Text0
    ),
    records(Name, Text, Options, Numbered),
    option(arity(Arity), Options, _),
    match_arity(Numbered, Arity, Options).

records(Name, Text, Options, Numbered) :-
    option(case(Case), Options, preserve),
    must_be(oneof([preserve, down, up]), Case),
    '$csv_rows'(Name, Text, Options, Written),
    (   Case == preserve
    ->  Numbered = Written
    ;   maplist(row_in_case(Case), Written, Numbered)
    ).

row_in_case(Case, Line-Written, Line-Row) :-
    mapargs(cell_in_case(Case), Written, Row).

cell_in_case(Case, Written, Cell) :-
    (   number(Written)
    ->  Cell = Written
    ;   Case == down
    ->  downcase_atom(Written, Cell)
    ;   upcase_atom(Written, Cell)
    ).

match_arity(Numbered, Arity, Options) :-
    (   option(match_arity(false), Options)
    ->  true
    ;   maplist(has_arity(Arity), Numbered)
    ).

without_header(Text0, Comment, Text) :-
    (   ( sub_string(Text0, 0, _, _, Comment) ; sub_string(Text0, 0, _, _, "\n") ),
        sub_string(Text0, _, _, After, "\n")
    ->  sub_string(Text0, _, After, 0, Rest),
        without_header(Rest, Comment, Text)
    ;   Text = Text0
    ).

has_arity(Arity, Line-Row) :-
    functor(Row, _, Found),
    (   Found = Arity
    ->  true
    ;   format(atom(Where), "on line ~d", [Line]),
        throw(error(domain_error(row_arity(Arity), Found), context(_, Where)))
    ).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   Writes the arguments of each row as a record that ends in CR LF. Options: `separator(Code)`
%   and, for a file, `encoding(Encoding)`. After an error, a file is as it was.

csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Options0) :-
    options_for(File, Options0, Options),
    rows_text(Rows, Options, Text),
    option(encoding(Encoding), Options, utf8),
    '$replace_file'(File, Encoding, Text).

csv_write_stream(Stream, Rows, Options) :-
    rows_text(Rows, Options, Text),
    write(Stream, Text).

rows_text(Rows, Options, Text) :-
    must_be(list, Rows),
    option(separator(Code), Options, 0',),
    (   integer(Code) -> char_code(Separator, Code) ; Separator = Code ),
    atom_concat(Separator, '"\r\n', Special),
    with_output_to(string(Text), forall(member(Row, Rows), write_row(Row, Separator, Special))).

write_row(Row, Separator, Special) :-
    must_be(compound, Row),
    forall(arg(Index, Row, Cell),
           ( ( Index > 1 -> write(Separator) ; true ), write_cell(Cell, Special) )),
    write('\r\n').

write_cell(Cell, Special) :-
    must_be(nonvar, Cell),
    format(string(Text), "~w", [Cell]),
    (   split_string(Text, Special, "", [_])
    ->  write(Text)
    ;   split_string(Text, "\"", "", Parts),
        atomic_list_concat(Parts, '""', Doubled),
        format("\"~a\"", [Doubled])
    ).

%!  csv(?Rows)// is det.
%!  csv(?Rows, +Options)// is det.
%   Reads all of the input as rows, or gives the codes of Rows if they are ground.

csv(Rows) -->
    csv(Rows, []).

csv(Rows, Options, Codes, Rest) :-
    (   ground(Rows)
    ->  rows_text(Rows, Options, Text),
        format(codes(Codes, Rest), "~s", [Text])
    ;   phrase(all_codes(All), Codes),
        text_to_string(All, Text),
        text_rows('', Text, Options, Numbered),
        pairs_values(Numbered, Rows),
        Rest = []
    ).

% Takes a lazy list too, which phrase_from_file/2 gives.
all_codes([Code|Codes]) -->
    [Code],
    !,
    { must_be(nonvar, Code) },
    all_codes(Codes).
all_codes([]) -->
    [].
