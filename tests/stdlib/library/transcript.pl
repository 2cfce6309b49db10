% Prints each goal of query/1 with its answers. The .expected files beside the programs that include
% this one are the output of SWI-Prolog 9.0.4.

:- style_check(-singleton).

main :-
    forall(query(Goal), show(Goal)).

show(Goal) :-
    term_variables(Goal, Variables),
    catch(findall(Copy-Residue, ( limit(6, Goal), copy_term(Variables, Copy, Residue) ), Answers),
          error(Formal, _),
          Answers = error(Formal)),
    write_numbered(Goal),
    write('    '),
    (   is_list(Answers)
    ->  maplist(without_empty_residue, Answers, Shown),
        write_numbered(Shown)
    ;   write_numbered(Answers)
    ).

without_empty_residue(Values-Residue, Shown) :-
    (   Residue == []
    ->  Shown = Values
    ;   Shown = Values-Residue
    ).

write_numbered(Term) :-
    \+ \+ ( numbervars(Term, 0, _), print(Term), nl ).

% Succeeds if Goal does and leaves no choice point.
once_only(Goal) :-
    call_cleanup(Goal, Exited = true),
    (   Exited == true
    ->  true
    ;   !,
        fail
    ).
