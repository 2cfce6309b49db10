% Loads a CSV file of a million rows of three short columns, and prints the CPU time and the growth
% in resident memory. It needs Linux. On SWI-Prolog it reads the file with csv_read_file/2.
:- use_module(library(csv)).
:- include('resident.inc').

main :-
    tmp_file(rows, Base),
    file_name_extension(Base, csv, File),
    setup_call_cleanup(open(File, write, Out), write_rows(Out), close(Out)),
    resident(Before),
    Start is cputime,
    call_cleanup(load(File), delete_file(File)),
    Seconds is cputime - Start,
    resident(After),
    Bytes is (After - Before) / 1000000,
    format("~3f s, ~1f bytes a row~n", [Seconds, Bytes]).

load(File) :- current_prolog_flag(dialect, entail), !, consult(File).
load(File) :- csv_read_file(File, _).

write_rows(Out) :-
    format(Out, "id,town,age~n", []),
    forall(between(1, 1000000, N),
           ( Town is N * 7919 mod 1000, Age is N mod 90, format(Out, "~d,t~d,~d~n", [N, Town, Age]) )).
