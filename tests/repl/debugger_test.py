"""The four-port debugger."""

import re

from tests.support.program import ProgramTest
from tests.support.terminal import Terminal, TerminalTest

PROGRAM = """
p(X) :- q(X), r(X).
q(1).
q(2).
r(2).
"""

# Its answers must not change when it is interpreted.
CONTROL = """
first(X) :- member(X, [1, 2, 3]), !.
branch(X) :- ( member(X, [1, 2, 3]), X > 1, ! ; X = 0 ).
branch(9).
local(X) :- ( ( member(X, [1, 2]), ! ) -> true ; X = 0 ) ; call((member(X, [3, 4]), !)) ; X = 5.
soft(X) :- ( member(X, [1, 2]) *-> true ; X = 0 ) ; ( fail *-> X = 3 ; X = 4 ).
negated(X) :- member(X, [1, 2, 3]), \\+ X = 2.
caught(X) :- catch(( first(Y), throw(found(Y)) ), found(X), true).
grouped(K-Vs) :- bagof(V, W^member(K-V-W, [a-1-x, b-2-y, a-3-z]), Vs).
mapped(X) :- maplist(succ, [1, 2], L), foldl([A, B, C]>>(C is A + B), L, 0, X).
word --> [a], !, word.
word --> [].
parsed(X) :- phrase(word, [a, a, b], X).
"""


def without_addresses(text: str) -> str:
    return re.sub(r"_G?\d+", "_", text)


class Tracer(TerminalTest):
    def begin(self, query: str) -> Terminal:
        self.write("a.pl", PROGRAM)
        terminal = self.start("a.pl")
        terminal.enter(query)
        return terminal

    def ports(self, terminal: Terminal, keys: str) -> list[str]:
        """The port at which each key is pressed."""
        seen = []
        for key in keys:
            seen.append(without_addresses(terminal.expect(r" \? ").splitlines()[-1][:-3].strip()))
            terminal.press(key)
        return seen

    def test_creep_shows_all_four_ports(self) -> None:
        terminal = self.begin("trace, p(X).")
        self.assertEqual(
            self.ports(terminal, "c" * 10),
            ["Call: (1) p(_)", "Call: (2) q(_)", "Exit: (2) q(1)", "Call: (2) r(1)",
             "Fail: (2) r(1)", "Redo: (2) q(1)", "Exit: (2) q(2)", "Call: (2) r(2)",
             "Exit: (2) r(2)", "Exit: (1) p(2)"],
        )
        self.assertIn("X = 2.", terminal.until_prompt())
        self.assertEqual(terminal.ask("p(X)."), "X = 2.")

    def test_skip_retry_and_fail(self) -> None:
        terminal = self.begin("trace, p(X).")
        self.assertEqual(
            self.ports(terminal, "srf"), ["Call: (1) p(_)", "Exit: (1) p(2)", "Call: (1) p(_)"]
        )
        self.assertIn("false.", terminal.until_prompt())

    def test_leap_goes_from_spy_point_to_spy_point(self) -> None:
        terminal = self.begin("spy(r/1).")
        terminal.until_prompt()
        terminal.enter("p(X).")
        self.assertEqual(
            self.ports(terminal, "lln"), ["* Call: (2) r(1)", "* Fail: (2) r(1)", "* Call: (2) r(2)"]
        )
        self.assertIn("X = 2.", terminal.until_prompt())
        terminal.ask("nospyall.")
        self.assertEqual(terminal.ask("p(X)."), "X = 2.")

    def test_trace_mode_lasts_until_notrace_and_abort_returns_to_the_prompt(self) -> None:
        terminal = self.begin("trace.")
        terminal.until_prompt()
        terminal.enter("p(X).")
        self.assertEqual(self.ports(terminal, "a"), ["Call: (1) p(_)"])
        terminal.until_prompt()
        terminal.ask("notrace.")
        self.assertEqual(terminal.ask("p(X)."), "X = 2.")


class Interpreter(ProgramTest):
    def test_tracing_changes_no_answer(self) -> None:
        self.write("a.pl", CONTROL)
        names = dict.fromkeys(re.findall(r"^(\w+)\(", CONTROL, re.MULTILINE))
        queries = "".join(f"findall(_X, {name}(_X), All).\n" for name in names)
        plain = self.entail("a.pl", stdin=queries).stdout
        traced = self.entail("a.pl", stdin="trace.\n" + queries)
        self.assertEqual(traced.stdout, "true.\n" + plain)
        self.assertIn("Exception: (4) throw(found(1))", traced.stderr)
