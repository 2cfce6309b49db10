% Grammar rules and library(dcg/basics).

:- include(transcript).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

greeting --> [hello], name.
name --> [world] | [all], !, [there].
committed(X) --> [a], !, { X = 1 }.
committed(2) --> [a].
tested(X) --> ( { X > 0 } -> "+" ; \+ "+", "-" ).
swap, [B, A] --> [A, B].

query((phrase(greeting, L))).
query((phrase(greeting, [hello, world, x], R))).
query((phrase(committed(2), [a]))).
query((phrase(committed(X), [a], [b]))).
query((phrase(tested(1), L))).
query((phrase(tested(0), `-`))).
query((phrase(swap, [1,2,3], R))).
query((phrase(([a], {X = 1} ; "b"), L))).
query((phrase(_, []))).
query((phrase(1, []))).
query((phrase(greeting, foo))).
query((phrase(lists:append([x]), [], R))).
query((expand_term((1 --> a), C))).
query((expand_term(a, C))).
query((phrase(integer(X), `-12a`, R))).
query((phrase(integer(X), `+7`))).
query((phrase(integer(12), L))).
query((phrase(number(X), `1.5e3x`, R))).
query((phrase(number(X), `1.x`, R))).
query((phrase(number(X), `2e2`))).
query((phrase(float(X), `2`))).
query((phrase(xinteger(X), `fF`))).
query((phrase(xinteger(255), L))).
query((phrase((blanks, nonblanks(A), whites, remainder(B)), ` \nab \tc`))).
query((phrase((string(A), ",", string_without(`;`, B)), `a,b,c;d`, R))).
query((phrase(digits(D), `12x`, R))).
query((phrase((blanks_to_nl, eos), `  \n`))).
query((phrase(eol, `\r\nx`, R))).
query((phrase(alpha_to_lower(C), `Q`))).
query((phrase(prolog_var_name(N), `Ab_1 `, R))).
query((phrase(atom(abc), L))).
query((phrase(sequence(digit, L), `12`, R))).
query((phrase(sequence(integer, `,`, L), `1,2`))).
query((phrase(sequence(`[`, integer, `,`, `]`, L), `[1,2]`))).
query((phrase(sequence(integer, `,`, [1,2]), L))).
query((phrase(optional(`a`, {X = no}), `b`, R))).
query((phrase(foreach(member(X, [1,2]), integer(X), `-`), L))).
query((phrase(sequence(integer, `,`, L), `1,2,`, R))).
