% The control constructs, for the libraries that interpret programs.

:- module('$interpreter', ['$solve'/5, '$solve_body'/6]).

% '$solve'(+Goal, +Module, +Leaf, ?State0, ?State) runs Goal as call/1 does, but hands each goal
% that is no control construct to call(Leaf, Goal, Module, Before, After). That includes negations,
% and '$refuted'(Condition) on entering an else branch. Leaf is qualified with its module.
'$solve'(Goal, Module, Leaf, State0, State) :-
    '$choice'(Cut),
    '$solve_body'(Goal, Module, Cut, Leaf, State0, State).

% The same for a clause body, whose cut goes back to Cut.
'$solve_body'(Goal, Module, Cut, Leaf, State0, State) :-
    (   callable(Goal)
    ->  solve(Goal, Module, Cut, Leaf, State0, State)
    ;   must_be(callable, Goal)
    ).

solve(true, _, _, _) -->
    !.
solve(!, _, Cut, _) -->
    !,
    { '$cut'(Cut) }.
solve(Module:Goal, _, Cut, Leaf) -->
    !,
    { must_be(atom, Module) },
    '$solve_body'(Goal, Module, Cut, Leaf).
solve((First, Second), Module, Cut, Leaf) -->
    !,
    '$solve_body'(First, Module, Cut, Leaf),
    '$solve_body'(Second, Module, Cut, Leaf).
solve((Left ; Right), Module, Cut, Leaf) -->
    !,
    (   { nonvar(Left), Left = (If -> Then) }
    ->  (   '$solve'(If, Module, Leaf)
        ->  '$solve_body'(Then, Module, Cut, Leaf)
        ;   otherwise(If, Right, Module, Cut, Leaf)
        )
    ;   { nonvar(Left), Left = (If *-> Then) }
    ->  (   '$solve'(If, Module, Leaf)
        *-> '$solve_body'(Then, Module, Cut, Leaf)
        ;   otherwise(If, Right, Module, Cut, Leaf)
        )
    ;   (   '$solve_body'(Left, Module, Cut, Leaf)
        ;   '$solve_body'(Right, Module, Cut, Leaf)
        )
    ).
solve((If -> Then), Module, Cut, Leaf) -->
    !,
    (   '$solve'(If, Module, Leaf)
    ->  '$solve_body'(Then, Module, Cut, Leaf)
    ).
solve((If *-> Then), Module, Cut, Leaf) -->
    !,
    '$solve'(If, Module, Leaf),
    '$solve_body'(Then, Module, Cut, Leaf).
solve(once(Goal), Module, Cut, Leaf) -->
    !,
    solve((Goal -> true), Module, Cut, Leaf).
solve(catch(Goal, Ball, Recovery), Module, _, Leaf, State0, State) :-
    !,
    catch('$solve'(Goal, Module, Leaf, State0, State), Ball,
          '$solve'(Recovery, Module, Leaf, State0, State)).
solve(Goal, Module, _, Leaf) -->
    (   { '$called_goal'(Goal, Called) }
    ->  '$solve'(Called, Module, Leaf)
    ;   call(Leaf, Goal, Module)
    ).

otherwise(Condition, Else, Module, Cut, Leaf) -->
    call(Leaf, '$refuted'(Condition), Module),
    '$solve_body'(Else, Module, Cut, Leaf).
