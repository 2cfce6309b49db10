% File names, files, the environment and dates.

:- include(transcript).

in_new_directory(Directory, Goal) :-
    tmp_file(test, Directory),
    setup_call_cleanup(make_directory(Directory), once(Goal), delete_directory(Directory)).

life_of_a_file(Size, Names, Matches) :-
    in_new_directory(Directory,
        ( directory_file_path(Directory, 'a.txt', Old), directory_file_path(Directory, b, New),
          access_file(Old, write), \+ access_file(Old, exist), \+ exists_file(Directory),
          open(Old, write, Out), write(Out, abc), close(Out),
          absolute_file_name(a, Old, [extensions([pl, txt]), access(read), relative_to(Directory)]),
          rename_file(Old, New), size_file(New, Size),
          time_file(New, Then), get_time(Now), abs(Now - Then) < 600,
          directory_files(Directory, Found), msort(Found, Names),
          atom_concat(Directory, '/*', Pattern), expand_file_name(Pattern, Paths),
          maplist(file_base_name, Paths, Matches),
          delete_file(New) )).

query(life_of_a_file(Size, Names, Matches)).
query((member(P, ['/a/b.c', 'a/b/', a, /, '/a']), file_directory_name(P, D), file_base_name(P, B))).
query((member(N, ['a.b.c', 'd.e/f', '.g']), file_name_extension(B, E, N))).
query((member(B-E, [a-pl, 'a.pl'-pl, a-'.pl', a-'']), file_name_extension(B, E, N))).
query(file_name_extension(B, pl, 'a.pl')).
query(absolute_file_name('/a/./b/../c', P)).
query(delete_file('/no/such/file')).
query(expand_file_name('/no/such/file', L)).
query(expand_file_name('/no/such/*', L)).
query((setenv('ENTAIL_TEST', 1), getenv('ENTAIL_TEST', V), unsetenv('ENTAIL_TEST'))).
query(getenv('ENTAIL_TEST', V)).
query(shell('exit 3', Status)).
query((member(Z, ['UTC', -3600]), stamp_date_time(1709210096.5, D, Z))).
query(date_time_stamp(date(2024, 14, 0, 1, 2, 3, 0, -, -), S)).
query(format_time(atom(A), '%Y-%m-%d %T.%3f %a %b %%', date(2024, 2, 29, 1, 2, 3.25, 0, -, -))).
query(day_of_the_week(date(2024, 2, 29), D)).
query(catch(call_with_time_limit(0.02, sleep(30)), time_limit_exceeded, true)).
