% Quotients and roots.

:- module('$integers', [divmod/4, nth_integer_root_and_remainder/4]).

%!  divmod(+Dividend, +Divisor, -Quotient, -Remainder) is det.
%   The results of `div` and `mod`.

divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

%!  nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder) is det.
%   Integer is `Root ^ N + Remainder`, with Root rounded toward zero.

nth_integer_root_and_remainder(N, Integer, Root, Remainder) :-
    must_be(positive_integer, N),
    must_be(integer, Integer),
    (   Integer =:= 0
    ->  Root = 0
    ;   Integer < 0,
        N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // N + 1),
        newton(N, Size, Above, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root ^ N.

% Newton's method falls until it reaches the root.
newton(N, Integer, Guess, Root) :-
    Next is ((N - 1) * Guess + Integer // Guess ^ (N - 1)) // N,
    (   Next < Guess
    ->  newton(N, Integer, Next, Root)
    ;   Root = Guess
    ).
