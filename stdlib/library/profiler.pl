% Finding the predicates that a goal spends its effort in.

:- module(profiler, [profile/1, profile/2]).

:- meta_predicate profile(0), profile(0, +).

%!  profile(:Goal) is semidet.
%!  profile(:Goal, +Options) is semidet.
%   Runs Goal once, and lists the predicates that were called most, even if it fails or is
%   interrupted. The figures come from sampling about one call in a thousand. The option top(N)
%   sets the number of lines; the default is 10.

profile(Goal) :-
    profile(Goal, []).

profile(Goal, Options) :-
    option(top(Top), Options, 10),
    must_be(nonneg, Top),
    statistics(cputime, Start),
    statistics(inferences, Before),
    setup_call_cleanup('$start_profile', once(Goal), report(Start, Before, Top)).

report(Start, Before, Top) :-
    '$stop_profile'(Samples),
    statistics(cputime, End),
    statistics(inferences, After),
    Seconds is End - Start,
    Calls is After - Before,
    format("~D calls in ~3f seconds~n", [Calls, Seconds]),
    (   Samples == []
    ->  format("That is too few to sample.~n")
    ;   print_table(Samples, Calls, Top)
    ).

print_table(Samples, Calls, Top) :-
    aggregate_all(sum(Count), member(Count-_, Samples), Total),
    msort(Samples, Rising),
    reverse(Rising, Falling),
    format("~tshare~7|~tcalls, about~23|  predicate~n"),
    forall(( nth1(Rank, Falling, Count-Predicate), Rank =< Top ),
           (   Share is 100 * Count / Total,
               Estimate is Calls * Count // Total,
               format("~t~1f%~7|~t~D~23|  ~q~n", [Share, Estimate, Predicate])
           )).
