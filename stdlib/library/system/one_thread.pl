% Code written for threads, run in one.

:- module('$one_thread',
          [ thread_self/1, with_mutex/2, concurrent_maplist/2, concurrent_maplist/3,
            concurrent_maplist/4, concurrent_forall/2
          ]).

:- meta_predicate
    with_mutex(+, 0), concurrent_maplist(1, +), concurrent_maplist(2, ?, ?),
    concurrent_maplist(3, ?, ?, ?), concurrent_forall(0, 0).

%!  thread_self(-Thread) is det.
%!  with_mutex(+Mutex, :Goal) is semidet.
%!  concurrent_forall(:Condition, :Action) is semidet.
%!  concurrent_maplist(:Goal, +As) is semidet.
%!  concurrent_maplist(:Goal, ?As, ?Bs) is semidet.
%!  concurrent_maplist(:Goal, ?As, ?Bs, ?Cs) is semidet.
%   An engine has one thread, `main`, so these run their goals once and in order.

thread_self(main).
with_mutex(_, Goal) :- once(Goal).
concurrent_forall(Condition, Action) :- forall(Condition, Action).
concurrent_maplist(Goal, As) :- once(maplist(Goal, As)).
concurrent_maplist(Goal, As, Bs) :- once(maplist(Goal, As, Bs)).
concurrent_maplist(Goal, As, Bs, Cs) :- once(maplist(Goal, As, Bs, Cs)).
