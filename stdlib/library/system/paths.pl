% Finding files.

:- module('$paths',
          [ absolute_file_name/3, directory_file_path/3, is_absolute_file_name/1, tmp_file_stream/3,
            '$expand_alias'/2
          ]).

%!  absolute_file_name(+Spec, -Absolute, +Options) is nondet.
%   Resolves a name, `Dir/Name` or `Alias(Name)`, beside the file being loaded or else in the
%   working directory. Options: `extensions(List)`, `file_type(prolog | directory)`,
%   `access(Mode)`, `relative_to(FileOrDirectory)`, `file_errors(fail)` and `solutions(all)`.

absolute_file_name(Spec, Options, Absolute) :-
    is_list(Options),
    \+ is_list(Absolute),
    !,
    absolute_file_name(Spec, Absolute, Options).
absolute_file_name(Spec, Absolute, Options) :-
    must_be(ground, Spec),
    must_be(list, Options),
    findall(Path, candidate(Spec, Options, Path), Paths),
    (   Paths == []
    ->  \+ option(file_errors(fail), Options),
        existence_error(source_sink, Spec)
    ;   option(solutions(all), Options)
    ->  list_to_set(Paths, Distinct),
        member(Absolute, Distinct)
    ;   Paths = [Absolute|_]
    ).

candidate(Spec, Options, Path) :-
    '$expand_alias'(Spec, Name),
    base_directory(Options, Directory),
    extension(Options, Extension),
    (   Extension == ''
    ->  File = Name
    ;   file_name_extension(Name, Extension, File)
    ),
    directory_file_path(Directory, File, Joined),
    absolute_file_name(Joined, Path),
    is_acceptable(Path, Options).

base_directory(Options, Directory) :-
    (   option(relative_to(Base), Options)
    ->  (   exists_directory(Base)
        ->  Directory = Base
        ;   file_directory_name(Base, Directory)
        )
    ;   (   prolog_load_context(directory, Directory)
        ;   Directory = '.'
        )
    ).

extension(Options, Extension) :-
    (   option(extensions(Extensions), Options)
    ->  member(Extension, Extensions)
    ;   option(file_type(Type), Options),
        memberchk(Type, [prolog, source])
    ->  member(Extension, [pl, prolog, ''])
    ;   Extension = ''
    ).

is_acceptable(Path, Options) :-
    option(access(Mode), Options, none),
    (   option(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   Mode == none
    ->  true
    ;   \+ exists_directory(Path)
    ),
    access_file(Path, Mode).

% Gives each path that a specification may stand for.
'$expand_alias'(Spec, Path) :-
    expand_alias(Spec, [], Path).

expand_alias(Spec, Outer, Path) :-
    (   compound(Spec),
        Spec =.. [Alias, Name]
    ->  alias_directory(Alias, Directory),
        \+ memberchk(Alias-Directory, Outer),
        expand_alias(Directory, [Alias-Directory|Outer], Start),
        segments(Start/Name, Path)
    ;   segments(Spec, Path)
    ).

alias_directory(Alias, Directory) :-
    user:file_search_path(Alias, Directory).
alias_directory(library, Directory) :-
    user:library_directory(Directory).

segments(Directory/Name, Path) =>
    segments(Directory, Front),
    segments(Name, Back),
    atomic_list_concat([Front, /, Back], Path).
segments(Name, Path) =>
    must_be(atomic, Name),
    atom_string(Path, Name).

%!  directory_file_path(?Directory, ?Name, ?Path) is det.
%!  is_absolute_file_name(+Path) is semidet.
%   Joins a directory and a name, or splits a path; tests for a leading slash.

directory_file_path(Directory, Name, Path) :-
    (   ( var(Directory) ; var(Name) )
    ->  file_directory_name(Path, Directory),
        file_base_name(Path, Name)
    ;   ( is_absolute_file_name(Name) ; Directory == '.' )
    ->  Path = Name
    ;   sub_atom(Directory, _, _, 0, /)
    ->  atom_concat(Directory, Name, Path)
    ;   atomic_list_concat([Directory, /, Name], Path)
    ).

is_absolute_file_name(Path) :-
    atomic(Path),
    sub_atom(Path, 0, _, _, /).

%!  tmp_file_stream(+Encoding, -Path, -Stream) is det.
%   Opens a new temporary file for writing. Encoding may also be `text` or `binary`.

tmp_file_stream(Encoding, Path, Stream) :-
    tmp_file(stream, Path),
    (   memberchk(Encoding, [text, binary])
    ->  open(Path, write, Stream, [type(Encoding)])
    ;   open(Path, write, Stream, [encoding(Encoding)])
    ).
