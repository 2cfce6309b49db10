:- use_module(library(plunit)).

value(7 / 2, 3.5).
value(8 / 2, 4).
value(-7 // 2, -3).
value(-7 div 2, -4).
value(-7 mod 2, 1).
value(7 mod -2, -1).
value(-7 rem 2, -1).
value(2 ** -1, 0.5).
value(2 ^ -1, 0.5).
value(2 ** 3, 8).
value(2.0 ** 3, 8.0).
value((-1) ^ (-3), -1).
value(0 ^ 0, 1).
value(2 ^ 100 / 2 ^ 98, 4).
value(10 ^ 400 / (4 * 10 ^ 399), 2.5).
value(10 ^ 400 / (3 * 10 ^ 399), 3.3333333333333335).
value(-1 / 2 ^ 100, -7.888609052210118e-31).
value((2 ^ 200 + 2 ^ 147 + 1) / 2 ^ 200, 1.0000000000000002).
value((2 ^ 200 + 2 ^ 147) / 2 ^ 200, 1.0).
value("é" + ['中'], 20246).
value(-5 >> 1, -3).
value(-5 >> (10 ^ 30), -1).
value(5 << -1, 2).
value(\ 5, -6).
value(-(2 ^ 64) /\ (2 ^ 65 - 1), 18446744073709551616).
value(msb(1000), 9).
value(popcount(255), 8).
value(gcd(-12, 18), 6).
value(lcm(4, 6), 12).
value(powm(2, 100, 1001), 562).
value(max(1, 1.0), 1.0).
value(min(2, 3.0), 2).
value(sign(-0.0), -0.0).
value(round(-2.5), -3).
value(integer(2.5), 3).
value(truncate(1.0e20), 100000000000000000000).
value(ceiling(-0.5), 0).
value(float(2 ^ 64 + 2049), 18446744073709555712.0).
value(float(2 ^ 64 + 2048), 18446744073709551616.0).
value(float_fractional_part(-1.5), -0.5).
value(log(2, 8), 3.0).
value(copysign(2, -0.0), -2.0).
value("a" + [1], 98).
value(1152921504606846975 + 1 - 1, 1152921504606846975).

error(1 / 0, evaluation_error(zero_divisor)).
error(1 mod 0, evaluation_error(zero_divisor)).
error(0 / 0.0, evaluation_error(undefined)).
error(1.0e308 * 10, evaluation_error(float_overflow)).
error(float(10 ^ 400), evaluation_error(float_overflow)).
error(1.0e300 / 10 ^ 400, evaluation_error(float_overflow)).
error(10 ^ 400 / 3, evaluation_error(float_overflow)).
error([_|_], instantiation_error).
error([-1], type_error(character, -1)).
error(sqrt(-1), evaluation_error(undefined)).
error(acos(2), evaluation_error(undefined)).
error(1.0 // 2, type_error(integer, 1.0)).
error(msb(0), domain_error(not_less_than_one, 0)).
error(foo + 1, type_error(evaluable, foo/0)).
error(_ + 1, instantiation_error).

:- dynamic compiled/1.

% Both through the evaluator and through the code of a clause.
outcomes(Expression, [Evaluated, Compiled]) :-
    catch(call(is, Evaluated, Expression), error(Evaluated, _), true),
    retractall(compiled(_)),
    assertz((compiled(X) :- X is Expression)),
    catch(compiled(Compiled), error(Compiled, _), true).

:- begin_tests(arithmetic).

test(values, [forall(value(Expression, Value)), true(Found == [Value, Value])]) :-
    outcomes(Expression, Found).
test(errors, [forall(error(Expression, Error)), true(Found == [Error, Error])]) :-
    outcomes(Expression, Found).
test(integers_and_floats_compare_exactly) :-
    Above is 2 ^ 53 + 1,
    Float is 2.0 ** 53,
    Above > Float,
    Above =\= Float.
test(a_long_sum, Sum == 100000) :-
    numlist(1, 100000, Ones),
    foldl([_, E, E + 1]>>true, Ones, 0, Expression),
    Sum is Expression.
test(a_seed_repeats, A == B) :-
    set_random(seed(7)), A is random(10 ^ 30),
    set_random(seed(7)), B is random(10 ^ 30).

:- end_tests(arithmetic).
