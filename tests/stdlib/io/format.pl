% Each directive of format/2. The expected output is what SWI-Prolog prints.

case("~w ~q ~a ~s~s ~i~~", [f('A', "b", '$VAR'(1)), ['A'|"b"], abc, `de`, "fg", x]).
case("~w and ~w", [- 1, 1 - (-1)]).
case("one ~w", no_list).
case("~p ~k ~W", ['A', ['B', 1+2], f('C', 'D'), [quoted(true), spacing(next_argument)]]).
case("<~@>", [write(called)]).
case("~c~3c~*c", [0'a, 0'b, 2, 0'c]).
case("~d ~2d ~2d ~D ~2D ~D ~0d", [-42, 314, -5, 1234567, -123456789, 123, 7]).
case("~I ~2I", [1000000, 12345]).
case("~8r ~16r ~16R ~2r", [64, -255, 255, 5]).
case("~f ~2f ~0f ~1f ~3f ~0f", [1.5, 3.14159, 2.7, 7, 1/4, 3]).
case("~2f ~20f", [123456789012345678901234567890, 0.1]).
case("~e ~3e ~g ~g", [1.5, 12345, 0.1, 1.0e20]).
case("a~nb~2nc~N~Nd", []).
case("~w~10|~w", [left, x]).
case("~t~w~10|~w", [right, x]).
case("~t~w~t~11|~w", [middle, x]).
case("~`-t~30|", []).
case("~w~t~w~t~w~12|.", [a, b, c]).
case("~w~+~w~+~w", [a, b, c]).
case("~w~t~6+~t~2f~8+", [tea, 1.5]).
case("~w~3|~w~6|~w", [overlong, b, c]).
case("~w~3+~w~8+~w", [overlong, b, c]).
case("ab~|~`0t~d~4+", [7]).
case("~t~w~*|", [x, 4]).
case("~w ~w", [one]).
case("~w", [one, two]).
case("~d", [1.5]).
case("~z", [x]).
case("end~", []).

main :-
    forall(case(Format, Arguments),
           ( catch(format(string(Text), Format, Arguments), error(_, _), Text = error),
             format("[~w]~n", [Text]) )),
    write(abc), format("~t~w~8|~N", [def]),
    format(atom(A), "~w", [1]), format(codes(Cs, []), "~w", [2]), format(chars(Hs), "~w", [3]),
    format(user_output, "~q~n", [[A, Cs, Hs]]).
