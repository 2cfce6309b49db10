"""Loading: files, modules, expansion, reloading, and what is said about faulty programs."""

from tests.support.program import ROOT, ProgramTest


class LoaderTest(ProgramTest):
    def run_main(self, text: str, status: int = 0, **files: str) -> tuple[str, str]:
        for name, content in files.items():
            self.write(f"src/{name}.pl", content)
        self.write("src/main.pl", text)
        result = self.entail("-g", "main", "-t", "halt", "src/main.pl", status=status)
        return result.stdout, result.stderr

    def check(self, text: str, output: str, **files: str) -> None:
        self.assertEqual(self.run_main(text, **files), (output, ""))

    def complaint(self, text: str, status: int, **files: str) -> str:
        return self.run_main(text, status, **files)[1]


class Files(LoaderTest):
    def test_names_resolve_beside_the_loading_file(self) -> None:
        self.write("src/sub/b.pl", "b. :- write(b).")
        text = ":- [a], ensure_loaded(sub/b), ensure_loaded('sub/b.pl').\nmain :- a, b."
        self.check(text, "b", a="a.")

    def test_include_shares_the_predicate(self) -> None:
        text = "p(1).\n:- include(more).\np(3).\nmain :- forall(p(X), write(X))."
        self.check(text, "123", more="p(2).")

    def test_files_may_load_each_other(self) -> None:
        self.check(":- consult(a).\nmain :- a.", "", a=":- consult(main).\na.")

    def test_a_directory_is_named_as_one(self) -> None:
        self.write("folder/a.pl", "a.")
        self.assertIn("cannot read folder: is a directory", self.entail("folder", "-t", "halt", status=2).stderr)

    def test_a_named_file_wins_over_one_with_an_ending(self) -> None:
        self.write("a", "p(1).")
        self.write("a.pl", "p(2).")
        self.assertEqual(self.entail("query", "p(X)", "a").stdout, "X = 1\n")

    def test_every_kind_of_line_end_means_the_same(self) -> None:
        lines = ["#!/bin/entail", "p('a\\", "b", "c').", "", "p(2 3).", "q(X).", ""]
        runs = []
        for end in "\n", "\r\n", "\r":
            self.write("a.pl", end.join(lines))
            run = self.entail("query", "p(X)", "a.pl", status=1)
            runs.append((run.stdout, run.stderr))
        self.assertEqual(runs[0][0], "X = 'ab\\nc'\n")
        self.assertRegex(runs[0][1], r"(?s)a.pl:6:5: error.*a.pl:7: warning")
        self.assertEqual(runs, [runs[0]] * 3)

    def test_a_fault_is_placed_on_a_long_line_of_standard_input(self) -> None:
        run = self.entail("query", "true", "-", stdin="\ufeff#!\n" + "p. " * 1000 + "p q.", status=1)
        self.assertIn("<stdin>:2:3003: error", run.stderr)

    def test_a_file_may_not_include_itself(self) -> None:
        self.assertIn("would include itself", self.complaint(":- include(main).\nmain.", 1))

    def test_initialization_waits_for_the_end(self) -> None:
        self.check(":- initialization(p).\n:- write(1).\np :- write(2).\nmain.", "12")

    def test_script(self) -> None:
        self.write("s.pl", "#!/usr/bin/env entail\n:- initialization(main, main).\n"
                           ":- at_halt(write(bye)).\nmain(Words) :- print(Words).")
        self.assertEqual(self.entail("s.pl", "--", "x", "y").stdout, "[x,y]bye")

    def test_halt_in_a_directive(self) -> None:
        self.assertEqual(self.run_main(":- write(a), halt(3).\n:- write(b).", 3), ("a", ""))

    def test_conditional_compilation(self) -> None:
        self.check(
            ":- if(fail).\n:- if(true).\np(1) 1.\n:- else.\np(2).\n:- endif.\n"
            ":- elif(true).\np(3).\n:- else.\np(4).\n:- endif.\nmain :- forall(p(X), write(X)).",
            "3",
        )

    def test_declared_encoding(self) -> None:
        path = self.write("old.pl", "")
        path.write_bytes(b":- encoding(iso_latin_1).\r\nmain :- write('caf\xe9').\r\n")
        self.assertEqual(self.entail("-g", "main", "-t", "halt", path).stdout, "café")

    def test_search_path(self) -> None:
        self.write("lib/mine.pl", ":- module(mine, [p/0]).\np :- write(p).")
        self.check("library_directory(lib).\n:- use_module(library(mine)).\nmain :- p.", "p")

    def test_consulting_a_stream(self) -> None:
        self.check(
            'main :- open_string("p(1).", S), load_files(text, [stream(S)]), p(X), write(X).', "1"
        )


class Reloading(LoaderTest):
    REWRITE = "rewrite(F, T) :- open(F, write, S), write(S, T), close(S).\n"

    def test_make_replaces_what_a_file_defined(self) -> None:
        self.check(
            self.REWRITE + ":- consult(a).\n"
            "main :- t(A), rewrite('src/a.pl', ':- table t/1. t(X) :- p(X). p(22).'), make,"
            " findall(X, t(X), B), ( current_predicate(gone/0) -> C = kept ; C = gone ),"
            " print(A-B-C).",
            "1-[22]-gone",
            a=":- table t/1.\nt(X) :- p(X).\np(1).\ngone.",
        )

    def test_multifile_and_asserted_clauses_stay(self) -> None:
        self.check(
            ":- multifile p/1.\np(1).\n:- consult(a).\n"
            "main :- assertz(d(2)), consult('src/a'), findall(X, (p(X) ; d(X)), L), print(L).",
            "[1,2,2,1]",
            a=":- multifile p/1.\n:- dynamic d/1.\np(2).\nd(1).",
        )

    def test_a_later_file_replaces_a_predicate(self) -> None:
        output, said = self.run_main("p(1).\n:- [a].\nmain :- forall(p(X), write(X)).", a="p(2).")
        self.assertEqual(output, "2")
        self.assertIn("a.pl:1: warning: this replaces the definition of p/1 in src/main.pl", said)


class Modules(LoaderTest):
    SHAPES = (
        ":- module(shapes, [area/2, twice/1, word//0, op(700, xfx, ===>)]).\n"
        ":- op(200, xfy, private).\n:- meta_predicate twice(0).\n"
        "area(S ===> _, A) :- helper(S, A).\nhelper(S, A) :- A is S * S.\n"
        "twice(G) :- G, G.\nword --> [w]."
    )

    def test_exports_operators_and_meta_predicates(self) -> None:
        self.check(
            ":- use_module(shapes).\nhelper(_, mine) :- write(h).\n"
            "main :- area(3 ===> x, A), write(A), twice(helper(_, _)), phrase(word, [w]),"
            " \\+ current_op(_, _, private).",
            "9hh",
            shapes=self.SHAPES,
        )

    def test_import_lists_and_reexport(self) -> None:
        self.check(
            ":- use_module(outer, except([twice/1])).\n"
            "main :- size(===>(2, x), A), write(A), \\+ current_predicate(twice/1),"
            " \\+ current_predicate(area/2).",
            "4",
            shapes=self.SHAPES,
            outer=":- module(outer, []).\n:- reexport(shapes, [area/2 as size, twice/1]).",
        )

    def test_a_private_predicate_is_pointed_out(self) -> None:
        text = ":- use_module(shapes).\nmain :- helper(1, _)."
        said = self.complaint(text, 2, shapes=self.SHAPES)
        self.assertIn("module shapes has one", said)

    def test_an_export_without_a_definition(self) -> None:
        said = self.complaint(":- module(m, [main/0, gone/1]).\nmain.", 0)
        self.assertIn("m:gone/1 is exported but not defined", said)

    def test_libraries_work_in_iso_mode(self) -> None:
        self.write("p.pl", "p(X) :- q(X), ( X = 1 ; X = 2 ).\nq(1).")
        goal = "why(p(_)), why_not(p(3)), listing(p/1), gensym(a, _), "
        goal += "distinct(between(1, 9, N)), N > 8"
        self.assertEqual(self.entail("--iso", "-g", goal, "-t", "halt", "p.pl").stderr, "")

    def test_a_program_may_use_the_name_of_a_library(self) -> None:
        self.check(
            ":- use_module(lists).\nmain :- mine, last([1, 2], X), write(X).",
            "2",
            lists=":- module(lists, [mine/0]).\nmine.\nlast(_, wrong).",
        )

    def test_libraries_ignore_the_programs_definitions_and_syntax(self) -> None:
        self.check(
            ":- use_module(library(lists)).\n:- op(0, yfx, +).\n"
            "term_expansion(pairs_keys(_, _), []).\nmember(mine, _).\nsucc(mine, mine).\n"
            "main :- member(A, []), succ(B, _), pairs_keys([k-v], C), randset(1, 1, D),"
            " print([A, B, C, D]).",
            "[mine,mine,[k],[1]]",
        )

    def test_every_library_loads_quietly_in_both_modes(self) -> None:
        folder = ROOT / "stdlib" / "library"
        names = [str(path.relative_to(folder).with_suffix("")) for path in folder.rglob("*.pl")]
        goal = ", ".join(f"use_module(library('{name}'), [])" for name in names)
        for mode in ([], ["--iso"]):
            self.assertEqual(self.entail(*mode, "-g", goal, "-t", "halt").stderr, "")


class Expansion(LoaderTest):
    def test_the_hooks_with_positions_come_first(self) -> None:
        self.check(
            "term_expansion(a, late).\nterm_expansion(b, two).\nterm_expansion(a, P, four, P).\n"
            "goal_expansion(g, _, write(x), _).\na.\nb.\nmain :- four, two, g.",
            "x",
        )

    def test_terms(self) -> None:
        self.check(
            "term_expansion(both(X), [l(X), (r --> [X])]).\n"
            "term_expansion(end_of_file, [last]).\nboth(1).\n"
            "main :- l(X), phrase(r, Y), last, print(X-Y).",
            "1-[1]",
        )

    def test_goals(self) -> None:
        self.check(
            "goal_expansion(double(X, Y), Y is 2 * X).\n"
            "goal_expansion(write(X), (write(<), write(X))) :- X \\== (<).\n"
            "main :- findall(Y, (true -> double(2, Y) ; fail), L), write(L).",
            "<[4]",
        )

    def test_listing_keeps_the_names_of_variables(self) -> None:
        self.check(
            ":- dynamic d/1.\nd(1).\np(Name, _) :- d(Name), \\+ d(2).\n"
            "main :- assertz((d(X) :- p(X, X))), listing(d/1), listing(p).",
            ":- dynamic d/1.\n\nd(1).\nd(A) :-\n    p(A, A).\n\n"
            "p(Name, _) :-\n    d(Name),\n    \\+ d(2).\n\n",
        )


class Diagnostics(LoaderTest):
    def test_warnings_leave_the_status_alone(self) -> None:
        said = self.complaint("p(X, _Y).\nq.\np(1, 2).\n:- fail.\nmain.", 0)
        self.assertIn("src/main.pl:1: warning: singleton variable X", said)
        self.assertIn("src/main.pl:3: warning: the clauses of p/2 are not together", said)
        self.assertIn("src/main.pl:4: warning: the goal fail failed", said)

    def test_style_check_lasts_until_the_end_of_its_file(self) -> None:
        said = self.complaint(":- [a].\nq(Y).\nmain.", 0, a=":- style_check(-singleton).\np(X).")
        self.assertEqual(said.count("singleton"), 1)

    def test_loading_goes_on_after_errors(self) -> None:
        output, said = self.run_main(
            "atom_length(_, 1).\np :- 3.\n7.\n:- X is foo + 1, write(X).\nq(.\nmain :- write(ok).",
            1,
        )
        self.assertEqual(output, "ok")
        self.assertIn("main.pl:1: error: no permission to modify the built-in atom_length/2", said)
        self.assertIn("foo/0 is not an arithmetic function", said)
        self.assertEqual(said.count("src/main.pl:"), 5)

    def test_suggestions(self) -> None:
        for goal, hint in [
            ("ancestr(_, _)", "did you mean ancestor/2?"),
            ("ancestor(_)", "did you mean ancestor/2?"),
            ("apend(_, _, _)", "did you mean append/3?"),
            ("assertz(ancestor(1, 2))", "declare it with `:- dynamic ancestor/2.`"),
            ("use_module(library(list))", "entail has no library(list); did you mean 'lists'?"),
            ("use_module(library(clpq))", "entail has no library(clpq)"),
        ]:
            self.assertIn(hint, self.complaint(f"ancestor(a, b).\nmain :- {goal}.", 2))

    def test_a_missing_main_is_not_its_own_suggestion(self) -> None:
        self.assertTrue(self.complaint("", 2).endswith("unknown predicate main/0\n"))

    def test_left_recursion_suggests_tabling(self) -> None:
        text = ":- set_prolog_flag(stack_limit, 8000000).\np(X) :- p(Y), q(Y, X).\nq(1, 1).\n"
        self.assertIn("try `:- table p/1.`", self.complaint(text + "main :- p(_).", 2))

    def test_unevaluated_arithmetic_is_not_called_left_recursion(self) -> None:
        text = ":- set_prolog_flag(stack_limit, 8000000).\nf(0, 1).\nf(N, F) :- f(N - 1, G), F is N * G.\n"
        said = self.complaint(text + "main :- f(3, _).", 2)
        self.assertIn("N - 1 is not evaluated", said)
        self.assertNotIn("table", said)

    def test_an_arithmetic_error_names_the_predicate_that_has_the_goal(self) -> None:
        text = "big(X) :- X > 3.\nmain :- big(_), nl."
        self.assertRegex(self.complaint(text, 2), r"instantiated\n +in big/1\n +in main/0 at")
        text = "big(X) :- X > 3.\nmain :- catch(big(_), _, true), nothing."
        self.assertNotIn("big", self.complaint(text, 2))

    def test_common_slips_are_named(self) -> None:
        slips = {
            "p(a)\np(b).": "does the line before lack a full stop",
            "p :- q,\nr :- s.": "a second :-",
            "Parent(a, b).": "start a predicate's name with a small letter",
            "p(X) :- q (X).": "no space may stand",
            "p(X) :- X = '日本', X != a.": "write \\= for",
            "p(X) :- X<=3.": "write =< for",
            "p(X) :- X => 3.": "write >= for",
            "p(X) :- X #= 3.": "no CLP(FD)",
            "p :- q and r.": "write a comma",
            "p :- q android.": "operator expected; is a comma",
            "p(X) :- X <=> 3.": "operator expected; is a comma",
            "// a comment.": "comments start with %",
            "p(‘a’).": "typographic",
            ":- consult(family.pl).": "a name with a dot needs 'quotes'",
        }
        for text, words in slips.items():
            with self.subTest(text):
                self.assertIn(words, self.complaint(text + "\nmain.", 1))

    def test_quit_points_to_halt(self) -> None:
        self.assertIn("halt/0 leaves", self.complaint("main :- quit.", 2))

    def test_declarations_with_options(self) -> None:
        self.check(":- dynamic([p/1], [incremental(true)]).\n:- noprofile(p/1).\nmain :- \\+ p(_).", "")

    def test_unknown_flag(self) -> None:
        self.check(":- set_prolog_flag(unknown, fail).\nmain :- \\+ nothing, last([1], _).", "")

    def test_custom_messages_and_the_hook(self) -> None:
        said = self.complaint(
            ":- multifile prolog:message//1.\nprolog:message(odd(X)) --> ['~w is odd'-[X]].\n"
            "message_hook(hush, _, _).\n:- throw(hush).\n:- throw(odd(3)).\nmain.",
            1,
        )
        self.assertEqual(said, "src/main.pl:5: error: 3 is odd\n")

    def test_plunit_reports_each_kind_of_failure(self) -> None:
        said = self.complaint(
            ":- begin_tests(u).\ntest(good, X == 1) :- X = 1.\ntest(wrong, X == 1) :- X = 2.\n"
            "test(fails) :- fail.\ntest(succeeds, fail).\ntest(quiet, throws(_)).\n"
            "test(raises) :- throw(x).\ntest(few, all(X == [1, 2])) :- X = 1.\n"
            "test(open) :- member(_, [1, 2]).\ntest(later, blocked(why)) :- fail.\n"
            ":- end_tests(u).\nmain :- run_tests.",
            1,
        )
        self.assertIn("main.pl:3: error: test wrong: wrong answer: 2==1", said)
        self.assertIn("test open: it left a choice point", said)
        self.assertIn("6 failed, 2 passed", said)
