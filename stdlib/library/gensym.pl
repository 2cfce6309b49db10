% Fresh names.

:- module(gensym, [gensym/2, reset_gensym/1, reset_gensym/0]).

:- dynamic count/2.

%!  gensym(+Base, -Name) is det.
%   Name is Base followed by 1, then by 2, and so on.

gensym(Base, Name) :-
    must_be(atomic, Base),
    (   retract(count(Base, Last))
    ->  Count is Last + 1
    ;   Count = 1
    ),
    assertz(count(Base, Count)),
    atomic_list_concat([Base, Count], Name).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%   Starts again from 1, for every base or for one.

reset_gensym :-
    retractall(count(_, _)).

reset_gensym(Base) :-
    retractall(count(Base, _)).
