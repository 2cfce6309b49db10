% Runs the goal on each line of standard input, and prints one line for each: what the goal wrote,
% or how it ended. In a line, the bytes 1 and 2 stand for a line end and a tab.
% It keeps to the standard, so that other systems can run it too.

main :-
    current_input(In),
    repeat,
    (   peek_char(In, end_of_file)
    ->  !
    ;   open('case.txt', write, Out), copy_line(In, Out), close(Out),
        run_case, nl, fail
    ).

copy_line(In, Out) :-
    get_code(In, Code),
    (   Code =:= 10 -> nl(Out)
    ;   ( Code =:= 1 -> nl(Out) ; Code =:= 2 -> put_code(Out, 9) ; put_code(Out, Code) ),
        copy_line(In, Out)
    ).

run_case :-
    open('case.txt', read, Case),
    current_input(In), current_output(Out),
    catch(run_goals(Case), error(Formal, _), true),
    set_input(In), set_output(Out), close(Case),
    ( var(Formal) -> true ; show(Formal) ).

run_goals(Case) :-
    read(Case, Goal),
    (   Goal == end_of_file -> true
    ;   call(Goal) -> run_goals(Case)
    ;   write(fails)
    ).

show(syntax_error(_)) :- !, write(syntax_error).
show(permission_error(Action, Kind, '$stream'(_))) :- !, show(permission_error(Action, Kind, s)).
show(existence_error(Kind, '$stream'(_))) :- !, show(existence_error(Kind, s)).
show(domain_error(Kind, '$stream'(_))) :- !, show(domain_error(Kind, s)).
show(uninstantiation_error(_)) :- !, write(uninstantiation_error).
show(Formal) :- \+ \+ ( numbervars(Formal, 0, _), writeq(Formal) ).

% For the cases: a stream that reads the characters of Atom.
reading(Atom, Options, Stream) :-
    open('data.txt', write, Out), write(Out, Atom), close(Out),
    open('data.txt', read, Stream, Options).
