"""Answers, errors, interrupts and commands at the prompt."""

import os
import time

from tests.support.terminal import CTRL_C, CTRL_D, TerminalTest


class Answers(TerminalTest):
    def test_answers_come_one_at_a_time_and_the_last_does_not_wait(self) -> None:
        terminal = self.start()
        terminal.enter("member(X, [a, b]).")
        self.assertEqual(terminal.expect("X = a"), "X = a")
        terminal.press(";")
        self.assertEqual(terminal.until_prompt(), " ;\nX = b.\n\n")

    def test_enter_stops_and_a_gives_the_rest(self) -> None:
        terminal = self.start()
        for key, rest in ("\n", ".\n\n"), ("a", " ;\nX = 2 ;\nX = 3.\n\n"):
            terminal.enter("between(1, 3, X).")
            terminal.expect("X = 1")
            terminal.press(key)
            self.assertEqual(terminal.until_prompt(), rest)

    def test_a_very_large_answer_is_cut_until_the_user_asks(self) -> None:
        terminal = self.start()
        cut = terminal.ask("numlist(1, 5000, L).")
        self.assertIn("set_prolog_flag(answer_limit, 0)", cut)
        self.assertNotIn("5000]", cut)
        terminal.ask("set_prolog_flag(answer_limit, 0).")
        self.assertIn("4999, 5000].", terminal.ask("numlist(1, 5000, L)."))

    def test_a_program_can_prompt_and_read(self) -> None:
        terminal = self.start()
        terminal.enter("write('Name? '), read(X).")
        terminal.expect(r"Name\? ")
        self.assertEqual(terminal.ask("ann."), "X = ann.")


class Errors(TerminalTest):
    def test_a_syntax_error_has_a_caret(self) -> None:
        self.assertRegex(self.start().ask("foo(a b)."), r"\n    foo\(a b\)\.\n {10}\^")

    def test_an_unclosed_quote_does_not_swallow_the_next_query(self) -> None:
        terminal = self.start()
        self.assertIn("error", terminal.ask("X = 'abc."))
        self.assertEqual(terminal.ask("X = 1."), "X = 1.")

    def test_an_uncaught_error_has_a_backtrace(self) -> None:
        self.write("a.pl", "outer :- inner(_), nl.\n\ninner(X) :- atom_length(X, _), nl.\n")
        message = self.start("a.pl").ask("outer.")
        self.assertRegex(message, r"in inner/1 at \S*a.pl:3\n +in outer/0 at \S*a.pl:1")

    def test_a_clause_at_the_prompt_gets_advice(self) -> None:
        terminal = self.start()
        self.assertIn("assertz(likes(mary, wine)).", terminal.ask("likes(mary, wine)."))
        self.assertIn("assertz((p(X):-q(X))).", terminal.ask("p(X) :- q(X)."))
        self.assertNotIn("assertz", terminal.ask("likes(mary, What)."))


class Interrupts(TerminalTest):
    def check_interrupt(self, program: str, goal: str) -> None:
        self.write("a.pl", "kept(yes).\n" + program)
        terminal = self.start("a.pl")
        terminal.enter(f"writeln(running), catch(({goal}), _, true).")
        terminal.expect("running\n")
        time.sleep(0.2)  # to get past the preparations, into the computation itself
        terminal.type(CTRL_C)
        self.assertIn("Interrupted", terminal.until_prompt())
        self.assertEqual(terminal.ask("kept(X)."), "X = yes.")

    def test_backward(self) -> None:
        self.check_interrupt("loop :- loop.", "loop")

    def test_tabling(self) -> None:
        self.check_interrupt(":- table n/1.\nn(0).\nn(Y) :- n(X), Y is X + 1.", "n(_)")

    def test_forward(self) -> None:
        self.check_interrupt("n(0).\nn(Y) :- n(X), Y is X + 1.", "ask(n(_), [by(forward)])")

    def test_search(self) -> None:
        program = "never(_) :- fail.\nmove(X, up, Y, 1) :- Y is X + 1."
        self.check_interrupt(program, "search(0, never, move, _, [])")

    def test_prover(self) -> None:
        # Fourteen pigeons do not fit thirteen holes, but showing it takes resolution very long.
        pigeons, holes = range(14), range(13)
        axioms = [";".join(f"in({pigeon}, {hole})" for hole in holes) for pigeon in pigeons]
        axioms += [f"all(H, ~((in({a}, H), in({b}, H))))" for a in pigeons for b in range(a)]
        program = ":- use_module(library(fol)).\n"
        program += "".join(f":- axiom(a{n}, ({axiom})).\n" for n, axiom in enumerate(axioms))
        self.check_interrupt(program, "prove((in(0, 0), ~in(0, 0)))")


class Commands(TerminalTest):
    def test_clauses_can_be_typed_and_listed(self) -> None:
        terminal = self.start()
        terminal.enter("[user].")
        terminal.expect(r"\|: ")
        terminal.enter("double(X, Y) :- Y is 2 * X.")
        terminal.expect(r"\|: ")
        terminal.type(CTRL_D)
        terminal.until_prompt()
        self.assertEqual(terminal.ask("double(4, Y)."), "Y = 8.")
        self.assertIn("double(A, B) :-", terminal.ask("listing(double)."))

    def test_make_loads_what_has_changed(self) -> None:
        file = self.write("a.pl", "version(1).\n")
        terminal = self.start("a.pl")
        self.write("a.pl", "version(2).\n")
        os.utime(file, (0, time.time() + 5))
        terminal.ask("make.")
        self.assertEqual(terminal.ask("version(X)."), "X = 2.")

    def test_help_and_apropos(self) -> None:
        terminal = self.start()
        self.assertIn("make.", terminal.ask("help."))
        self.assertIn("profile(:Goal, +Options)", terminal.ask("help(profile)."))
        self.assertNotIn("Options) is", terminal.ask("help(profile/1)."))
        self.assertIn("nospyall/0", terminal.ask("apropos('SPY')."))

    def test_the_profiler_names_the_busiest_predicate_first(self) -> None:
        self.write("a.pl", "busy(0) :- !.\nbusy(N) :- M is N - 1, busy(M).\n")
        report = self.start("a.pl").ask("profile((busy(300000), numlist(1, 2000, _))).")
        self.assertRegex(report, r"predicate\n.*% +[\d,]+  busy/1")

    def test_formulas_in_textbook_notation(self) -> None:
        terminal = self.start()
        terminal.ask("tell ∀x (AT(John, x) → AT(Fido, x))")
        terminal.ask("tell AT(John, School)")
        self.assertIn("School", terminal.ask("prove ∃x AT(Fido, x)"))
        self.assertIn("¬P(", terminal.ask("clausify ∀x (P(x) → Q(x))"))
