% A graph of many separate components, and a timer.

:- dynamic edge/2.

%!  make_components(+Count, +Size) is det.
%   Each component is a chain of Size nodes in which every node also links to the next but one.

make_components(Count, Size) :-
    Last is Count * Size - 1,
    forall(( between(0, Last, From),
             between(1, 2, Step),
             From mod Size + Step < Size,
             To is From + Step
           ),
           assertz(edge(From, To))).

seconds(Goal, Seconds) :-
    Start is cputime,
    once(Goal),
    Seconds is cputime - Start.
