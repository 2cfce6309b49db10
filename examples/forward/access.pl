% Who may open what, kept current as people join groups and are suspended.
%   entail derive examples/forward/access.pl
%   entail -g main -t halt examples/forward/access.pl

:- dynamic joined/2, suspended/1.

joined(ann, editors).
joined(bob, staff).
joined(editors, staff).

granted(staff, handbook).
granted(editors, drafts).

:- forward belongs/2, may_open/2.

belongs(Member, Group) :- joined(Member, Group).
belongs(Member, Group) :- belongs(Member, Inner), joined(Inner, Group).

may_open(Member, File) :- belongs(Member, Group), granted(Group, File), \+ suspended(Member).

main :-
    show,
    assertz(joined(bob, editors)),
    show,
    assertz(suspended(bob)),
    show.

show :-
    findall(File, may_open(bob, File), Files),
    msort(Files, Sorted),
    format("bob may open ~w~n", [Sorted]).
