:- use_module(library(plunit)).

% The slow, obvious sub_atom/5.
plain_sub_atom(Atom, Before, Length, After, Part) :-
    atom_chars(Atom, Chars),
    append(Front, Rest, Chars),
    append(Middle, Back, Rest),
    length(Front, Before), length(Middle, Length), length(Back, After),
    atom_chars(Found, Middle),
    Part = Found.

maybe(_, _).
maybe(Value, Values) :- member(Value, Values).

leaves_no_choice(Goal) :-
    call_cleanup(Goal, Done = true),
    (   Done == true -> ! ; !, fail ).

:- begin_tests(conversion).

test(lengths_count_characters, Lengths == [3, 4, 2]) :-
    maplist(atom_length, ['é→𝑥', -1.5, "ab"], Lengths).
test(atoms_from_lists_stay_atoms, Atoms == ['12', '', é]) :-
    maplist(atom_codes, Atoms, [`12`, [], "é"]).
test(numbers_from_text, Numbers == [-12, 26, 97, 1.0e10]) :-
    maplist(number_codes, Numbers, [` -12`, `0x1A`, `0'a`, `1.0e10`]).
test(a_partial_list_is_filled_in, Tail == ['2']) :-
    number_chars(12, ['1'|Tail]).
test(not_a_number, error(syntax_error(illegal_number))) :-
    number_codes(_, `3 `).
test(atom_number_fails_instead, fail) :-
    member(Atom, [abc, '', ' 1', '1a']), atom_number(Atom, _).
test(number_string_allows_space, N == 42) :-
    number_string(N, " 42 ").
test(name_prefers_numbers, Names == [1.5, '1.']) :-
    maplist(name, Names, [`1.5`, `1.`]).
test(bad_character, error(type_error(character, f(b)))) :-
    atom_chars(_, [a, f(b)]).
test(bad_code, error(representation_error(character_code))) :-
    char_code(_, 0xD800).
test(unbound, error(instantiation_error)) :-
    atom_codes(_, [0'a|_]).
test(case, Changed == ['ÉA1', "éa1"]) :-
    upcase_atom('éa1', Upper), string_lower(Upper, Lower), Changed = [Upper, Lower].

:- end_tests(conversion).

:- begin_tests(joining).

test(every_cut, Cuts == [''-'aé', a-'é', 'aé'-'']) :-
    findall(Front-Back, atom_concat(Front, Back, 'aé'), Cuts).
test(one_end_known, Ends == ["c", a]) :-
    string_concat(ab, Back, abc), atom_concat(Front, 1, a1), Ends = [Back, Front].
test(join, Atom == 'a, 1.5, s') :-
    atomic_list_concat([a, 1.5, "s"], ', ', Atom).
test(split, Parts == ['', a, '1', '']) :-
    atomic_list_concat(Parts, '--', '--a--1--').
test(nothing_to_split_at, error(domain_error(non_empty_atom, ''))) :-
    atomic_list_concat(_, '', abc).
test(split_string, All == [["", "a", "", "é"], ["a", "é"], ["a", "b c"], ["x"], ["a", "b"]]) :-
    maplist(split_string, ["/a//é", "/a//é/", " a , b c", "\t x\n", "a→b"],
            ["/", "/", ",", "", "←→"], ["", "/", " ", " \t\n", ""], All).
test(normalize_space, Atom == 'a b') :-
    normalize_space(atom(Atom), "  a \t b\n").

:- end_tests(joining).

:- begin_tests(parts).

test(every_mode_agrees_with_the_plain_definition) :-
    forall(( member(Atom, ['', aaa, 'éa→a']), maybe(B, [0, 2, 9]), maybe(L, [0, 1]),
             maybe(A, [0, 1]), maybe(Part, ['', a, aa, '→']) ),
           ( findall(B-L-A-Part, sub_atom(Atom, B, L, A, Part), Fast),
             findall(B-L-A-Part, plain_sub_atom(Atom, B, L, A, Part), Fast) )).
test(shared_variables, Parts == ["", "b", "cd"]) :-
    findall(Part, sub_string("abcd", N, N, _, Part), Parts).
test(the_last_answer_leaves_no_choice) :-
    leaves_no_choice(sub_atom(hello, _, _, _, ell)),
    leaves_no_choice(sub_atom(hello, _, 2, 0, _)).
test(any_case, Before == 2) :-
    sub_atom_icasechk('xxÉa', Before, 'éA').
test(string_code, Code == 0'→) :-
    string_code(2, "é→", Code), \+ string_code(3, "é→", _).

:- end_tests(parts).

:- begin_tests(character_types).

test(classes) :-
    char_type('É', upper(é)), code_type(0'f, xdigit(15)), char_type("\t", white),
    \+ char_type('_', alnum), \+ code_type(-1, alpha), code_type(-1, end_of_file).
test(characters_of_a_type, Digits == `0123456789`) :-
    findall(Code, code_type(Code, digit), Digits).
test(from_the_argument, Found == ['7', 0'b, 'A']) :-
    char_type(Seven, digit(7)), code_type(B, xdigit(11)), char_type(A, upper(a)),
    Found = [Seven, B, A].
test(types_of_a_character) :-
    findall(Type, char_type(a, Type), Types),
    subset([alpha, lower, lower('A'), xdigit(10)], Types).
test(unknown_type, error(domain_error(char_type, big))) :-
    char_type(a, big).
test(positions_in_long_text_of_mixed_widths) :-
    set_random(seed(1)),
    findall(Char, ( between(1, 200, _), random_member(Char, [a, b, é, 中, '😀']) ), Chars),
    atom_chars(Atom, Chars),
    forall(nth0(Before, Chars, Char), sub_atom(Atom, Before, 1, _, Char)).

:- end_tests(character_types).
