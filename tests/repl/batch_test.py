"""Goals, scripts, piped queries and `entail query`."""

import json
import signal
import subprocess

from tests.support.program import ENTAIL, ProgramTest


class Goals(ProgramTest):
    def test_goals_run_in_order_and_options_may_follow_files(self) -> None:
        self.write("a.pl", "show :- current_prolog_flag(argv, Words), print(Words).")
        run = self.entail("-g", "write(a)", "a.pl", "-g", "show", "-t", "halt", "--", "x", "-g")
        self.assertEqual(run.stdout, "a[x,'-g']")

    def test_exit_statuses(self) -> None:
        for goal, status in ("true", 0), ("fail", 1), ("throw(a)", 2), ("p((", 2), ("halt(7)", 7):
            self.entail("-g", goal, "-t", "halt", status=status)

    def test_a_faulty_clause_turns_success_into_failure(self) -> None:
        self.write("a.pl", "p(1 2).\np(3).\n")
        run = self.entail("-g", "p(X), print(X)", "-t", "halt", "a.pl", status=1)
        self.assertEqual(run.stdout, "3")
        self.assertRegex(run.stderr, r"a.pl:1:5: error: .*\n    p\(1 2\)\.\n {8}\^")
        self.entail("-g", "halt(5)", "a.pl", status=5)

    def test_a_file_that_cannot_be_loaded_is_one_line(self) -> None:
        (self.folder / "folder.pl").mkdir()
        for name in "nowhere.pl", "folder.pl":
            self.assertRegex(self.entail(name, status=2).stderr, rf"\Aentail: error: .*{name}.*\n\Z")

    def test_a_dash_loads_standard_input(self) -> None:
        self.assertEqual(self.entail("query", "p(X)", "-", stdin="p(1).").stdout, "X = 1\n")

    def test_limits(self) -> None:
        self.assertIn("time limit", self.entail("--time-limit=.05", "-g", "repeat, fail", status=1).stderr)
        self.entail("--stack-limit=8m", "-g", "numlist(1, 1000000, L), print(L)", status=2)
        hoard = "repeat, assertz(p(f(a))), fail"
        self.assertIn("memory limit", self.entail("--memory-limit=4m", "-g", hoard, status=1).stderr)
        self.assertIn("such as 512M", self.entail("--stack-limit=lots", status=2).stderr)

    def test_a_stack_overflow_leaves_no_cleanup_handler_out(self) -> None:
        self.write("p.pl", """
            grow(L) :- setup_call_cleanup(flag(open, N, N + 1), member(_, [a, b]), flag(open, M, M - 1)),
                !, grow([a|L]), L \\== done.
            main :- catch(grow([]), error(resource_error(_), _), true), flag(open, K, K), print(K).""")
        self.assertEqual(self.entail("--stack-limit=4m", "-g", "main", "-t", "halt", "p.pl").stdout, "0")

    def test_the_sandbox(self) -> None:
        self.entail("--sandbox", "-g", "open('new.txt', write, _)", status=2)
        self.assertFalse((self.folder / "new.txt").exists())

    def test_a_sandbox_loads_only_the_tables_that_are_named(self) -> None:
        self.write("named.csv", "a,b\n1,x\n")
        other = self.write("other.csv", "a,b\n2,y\n")
        self.entail("query", "--sandbox", "named(1, x)", "named.csv")
        for goal in f"consult('{other}')", f"'$load_table'('{other}', [])":
            run = self.entail("query", "--sandbox", goal, "named.csv", status=2)
            self.assertIn("a sandbox may load only libraries", run.stderr)

    def test_a_sandbox_loads_named_logic_and_datalog_but_not_what_they_name(self) -> None:
        self.write("a.p", "fof(a, axiom, p(1)).")
        self.write("a.fol", "q(a)")
        self.write("a.dl", ".decl r(x: number)\nr(1).\n")
        self.entail("query", "--sandbox", "current_predicate(p/1), q(a), r(1)", "a.p", "a.fol", "a.dl")
        self.write("r.facts", "2\n")
        opening = {
            "b.p": "include('a.p').",
            "b.dl": '#include "a.dl"\n',
            "c.dl": ".decl r(x: number)\n.input r\n",
            "b.pl": ":- '$load_datalog'('a.dl', []).",
            "c.pl": ":- '$fol_consult'(user, 'a.p', _).",
        }
        for name, text in opening.items():
            self.write(name, text)
            run = self.entail("query", "--sandbox", "current_predicate(r/1)", name, status=1)
            self.assertIn("a sandbox", run.stderr)
            self.assertEqual(run.stdout, "false\n")

    def test_a_sandbox_has_standard_input_only_as_a_program_or_at_the_prompt(self) -> None:
        run = self.entail("query", "--sandbox", "read(X)", stdin="secret.", status=2)
        self.assertIn("no permission to read", run.stderr)
        self.assertEqual(self.entail("query", "--sandbox", "p(X)", "-", stdin="p(1).").stdout, "X = 1\n")
        self.assertEqual(self.entail("--sandbox", stdin="read(X).\na.\n").stdout, "X = a.\n")

    def test_exit_goals_run_after_an_error_and_within_the_limits(self) -> None:
        self.assertEqual(self.entail("-g", "at_halt(write(bye)), throw(a)", status=2).stdout, "bye")
        self.entail("--time-limit=.05", "-g", "at_halt((repeat, fail))", "-t", "halt", status=1)

    def test_a_mistyped_command_gets_a_suggestion(self) -> None:
        self.assertIn("did you mean 'query'?", self.entail("qeury", "true", status=2).stderr)

    def test_a_script_gets_all_its_arguments(self) -> None:
        (self.folder / "entail").symlink_to(ENTAIL)
        body = ":- initialization(main, main).\nmain(Words) :- print(Words).\n"
        for options in "", " --no-jit":
            script = self.write("script", f"#!{self.folder}/entail{options}\n{body}")
            script.chmod(0o755)
            output = subprocess.check_output([script, "--help", "b.pl"], text=True)
            self.assertEqual(output, "['--help','b.pl']")

    def test_exit_goals_run_and_cannot_spoil_the_status(self) -> None:
        run = self.entail("-g", "at_halt((write(bye), halt(4)))", "-t", "halt(3)", status=3)
        self.assertEqual(run.stdout, "bye")

    def test_files_left_open_are_written_out(self) -> None:
        self.entail("-g", "open('a.txt', write, S), write(S, kept), halt")
        self.assertEqual((self.folder / "a.txt").read_text(), "kept")
        full = self.entail("-g", "open('/dev/full', write, S), write(S, lost), halt", status=2)
        self.assertIn("no space left", full.stderr)


class Signals(ProgramTest):
    def endless(self, *arguments: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen([ENTAIL, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        process.stdout.readline()
        return process

    def test_a_closed_pipe_is_an_error_that_ends_the_run(self) -> None:
        rules = self.write("n.dl", ".decl n(x: number)\n.output n\nn(range(0, 1000000)).")
        for status, *arguments in (
            (2, "query", "repeat"),
            (2, "derive", "-D", "-", str(rules)),
            (2, "-g", "repeat, writeln(y), fail"),
            (-signal.SIGPIPE, "-g", "repeat, catch(writeln(y), _, true), fail"),
        ):
            with self.endless(*arguments) as process:
                process.stdout.close()
                self.assertEqual(process.stderr.read().lower().count(b"broken pipe"), 1, arguments)
                self.assertEqual(process.wait(30), status)

    def test_an_answer_arrives_while_the_next_is_being_sought(self) -> None:
        with self.endless("query", "X = 1 ; repeat, fail", "--format=json") as process:
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(30), 130)

    def test_ctrl_c_ends_a_batch_run(self) -> None:
        with self.endless("-g", "nl, flush_output, repeat, fail") as process:
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(30), 130)


class PipedQueries(ProgramTest):
    def test_every_answer_is_printed_without_prompts(self) -> None:
        run = self.entail(stdin="member(X,\n  [a, b]).\n;\nfail. X = @@ .\nwrite(hi), repeat.\nY = 1")
        self.assertEqual(run.stdout, "X = a ;\nX = b.\nfalse.\nX = @@ .\nhi\ntrue.\nY = 1.\n")

    def test_an_error_does_not_stop_the_rest(self) -> None:
        self.assertEqual(self.entail(stdin="X is a.\np(.\nX = 1.\n", status=1).stdout, "X = 1.\n")

    def test_a_query_can_read_the_lines_after_it(self) -> None:
        self.assertEqual(self.entail(stdin="read(X).\nfoo.\n").stdout, "X = foo.\n")

    def test_answers_can_be_read_back(self) -> None:
        goal = "A = '$VAR'(1), B = - 1, C = (-), D = \"s\", E = [F|E], G = (a, b), freeze(F, true)"
        answer = self.entail(stdin=goal + ".").stdout
        self.assertEqual(self.entail(stdin=answer).stdout, answer)


class Query(ProgramTest):
    def test_formats(self) -> None:
        goal = "member(X-Y, [a-1, 'b,c'-f(2)])"
        self.assertEqual(self.entail("query", goal).stdout, "X = a, Y = 1\nX = 'b,c', Y = f(2)\n")
        self.assertEqual(self.entail("query", goal, "--format=csv").stdout, 'X,Y\na,1\n"b,c",f(2)\n')
        lines = self.entail("query", goal, "--format", "json").stdout.splitlines()
        self.assertEqual(json.loads(lines[1]), {"X": "b,c", "Y": {"functor": "f", "args": [2]}})

    def test_explanations_go_with_their_answers(self) -> None:
        self.write("a.pl", "p(X) :- q(X).\nq(1).\nq(2).\n")
        arguments = ("query", "p(X)", "a.pl", "--by", "backward", "--explain")
        self.assertRegex(self.entail(*arguments).stdout, r"(?s)X = 1\n.*a.pl:2.*X = 2\n.*a.pl:3")
        last = json.loads(self.entail(*arguments, "--format=json").stdout.splitlines()[1])
        self.assertEqual(last["X"], 2)
        self.assertEqual([step["conclusion"] for step in last["proof"]["steps"]], ["q(2)", "p(2)"])

    def test_limit(self) -> None:
        run = self.entail("query", "--limit", "2", "between(1, inf, X)")
        self.assertEqual(run.stdout, "X = 1\nX = 2\n")

    def test_no_answer_is_status_1(self) -> None:
        self.assertEqual(self.entail("query", "fail", status=1).stdout, "false\n")
        self.assertEqual(self.entail("query", "fail", "--format=json", status=1).stdout, "")

    def test_answers_before_an_error_are_kept(self) -> None:
        run = self.entail("query", "member(N, [1, 0]), X is 1 / N", status=2)
        self.assertEqual(run.stdout, "N = 1, X = 1\n")

    def test_wrong_usage(self) -> None:
        self.assertIn("GOAL is missing", self.entail("query", status=2).stderr)
        self.assertIn("the goal is empty", self.entail("query", " ", status=2).stderr)
        self.assertIn("did you mean 'json'?", self.entail("query", "p", "--format=jsno", status=2).stderr)
