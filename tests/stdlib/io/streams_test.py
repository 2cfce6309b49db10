"""Syntax and streams: the standard's cases, encodings, buffers' edges and failures to write."""

import subprocess
from pathlib import Path

from tests.support.program import ENTAIL, PATIENCE_SECONDS, ProgramTest

HERE = Path(__file__).resolve().parent
PRINT_CLAUSES = """
    main :- open('data.pl', read, In), repeat, read(In, Term),
        ( Term == end_of_file -> ! ; writeq(Term), nl, fail ).
"""


class StandardTest(ProgramTest):
    """A line of a .cases file is `goal  ⇒ outcome`, with ⏎ for a line end and ⇥ for a tab."""

    def check_cases(self, name: str) -> None:
        lines = (HERE / name).read_text(encoding="utf-8").splitlines()
        goals = [line.partition("  ⇒")[0] for line in lines]
        stdin = "".join(goal.replace("⏎", "\1").replace("⇥", "\2") + "\n" for goal in goals)
        result = self.entail("--iso", "-g", "main", "-t", "halt", HERE / "run_cases.pl", stdin=stdin)
        outcomes = zip(goals, result.stdout.splitlines(), strict=True)
        self.assertEqual([f"{goal}  ⇒ {outcome}".rstrip() for goal, outcome in outcomes], lines)

    def test_syntax(self) -> None:
        self.check_cases("syntax.cases")

    def test_streams(self) -> None:
        self.check_cases("streams.cases")


class StreamsTest(ProgramTest):
    def output_of(self, goal: str, stdin: str = "", status: int = 0) -> str:
        return self.entail("-g", goal, "-t", "halt", stdin=stdin, status=status).stdout

    def test_a_file_reads_alike_however_it_was_saved(self) -> None:
        self.write("main.pl", PRINT_CLAUSES)
        # Long enough that characters and tokens straddle the edges of the buffer.
        text = "".join(f"f('名😀 {number}',{number}.5)\n" for number in range(9000))
        for encoding, mark, line_end in [
            ("utf-8", "", "\n"),
            ("utf-8", "\ufeff", "\r\n"),
            ("utf-16-le", "\ufeff", "\r\n"),
            ("utf-16-be", "\ufeff", "\n"),
        ]:
            with self.subTest(encoding=encoding, mark=mark):
                saved = mark + text.replace("\n", "." + line_end).rstrip()
                (self.folder / "data.pl").write_bytes(saved.encode(encoding))
                self.assertEqual(self.entail("-g", "main", "-t", "halt", "main.pl").stdout, text)

    def test_encodings_are_written_and_read_back(self) -> None:
        for name, codec in [("iso_latin_1", "latin-1"), ("utf16le", "utf-16-le"), ("utf8", "utf-8")]:
            with self.subTest(name):
                goal = (
                    f"open(f, write, O, [encoding({name})]), write(O, café), close(O), "
                    f"open(f, read, I, [encoding({name})]), read_string(I, _, S), write(S)"
                )
                self.assertEqual(self.output_of(goal), "café")
                self.assertEqual((self.folder / "f").read_bytes(), "café".encode(codec))

    def test_every_byte_passes_through_a_binary_stream(self) -> None:
        data = b"\xff\xfe" + bytes(range(256)) * 300
        (self.folder / "in").write_bytes(data)
        self.output_of(
            "open(in, read, I, [type(binary)]), open(out, write, O, [type(binary)]), repeat, "
            "get_byte(I, B), ( B < 0 -> !, close(O) ; put_byte(O, B), fail )"
        )
        self.assertEqual((self.folder / "out").read_bytes(), data)

    def test_a_huge_term_comes_through_a_pipe(self) -> None:
        stdin = f"{list(range(200_000))}.\nnext.\n"
        goal = "read(L), length(L, N), read(T), print(N-T)"
        self.assertEqual(self.output_of(goal, stdin), "200000-next")

    def test_a_syntax_error_far_into_a_file_is_placed(self) -> None:
        self.write("far.pl", "ok(1).\n" * 20_000 + "ok(2). 名(a b).\nok(3).\n")
        result = self.entail("-g", "ok(3)", "-t", "halt", "far.pl", status=1)
        self.assertIn("far.pl:20001:12: error: syntax error: operator expected", result.stderr)
        self.assertIn("ok(2). 名(a b).", result.stderr)

    def test_a_full_disk_is_an_error(self) -> None:
        goal = "open('/dev/full', write, S), write(S, a), catch(close(S), error(E, _), print(E))"
        self.assertIn("io_error(close,", self.output_of(goal))

    def test_output_that_is_lost_at_the_end_is_an_error(self) -> None:
        goal = "open('/dev/full', write, S), write(S, a)"
        self.assertIn("no space left", self.entail("-g", goal, "-t", "halt", status=2).stderr)

    def test_a_closed_pipe_ends_an_endless_writer(self) -> None:
        command = [ENTAIL, "-g", "repeat, writeln(y), fail", "-t", "halt"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout is not None
            self.assertEqual(process.stdout.readline(), b"y\n")
            process.stdout.close()
            self.assertNotEqual(process.wait(PATIENCE_SECONDS), 0)

    def test_format_refuses_an_unknown_sink(self) -> None:
        goal = "catch(format(foo(a), '', []), error(E, _), print(E))"
        self.assertEqual(self.output_of(goal), "type_error(output,foo(a))")

    def test_a_term_survives_term_to_atom(self) -> None:
        goal = "term_to_atom(f('$VAR'(1), - 1, 'A'), A), term_to_atom(T, A), write_canonical(T)"
        self.assertEqual(self.output_of(goal), "f('$VAR'(1),-(1),'A')")
