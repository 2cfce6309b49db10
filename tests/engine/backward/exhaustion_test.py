"""Running out of memory outside the stacks is an error that a program can catch, never a crash."""

import resource
import subprocess
import unittest

from tests.support.program import ENTAIL, IS_SANITIZED, PATIENCE_SECONDS, ProgramTest

ADDRESS_SPACE = 220 << 20

PROGRAM = """
fill(facts) :- between(1, inf, N), assertz(kept(N, f(N))), kept(N, _), fail.
fill(atoms) :- between(1, inf, N), atom_concat(a_name_, N, A), assertz(kept(A, 0)), fail.
fill(predicates) :-
    between(1, inf, N), atom_concat(p, N, A), assertz((A :- atom(A))), forall(between(1, 3, _), A), fail.
fill(integers) :- between(1, inf, N), X is 3 ^ (100 * N), atom_length(X, _), assertz(kept(X, 0)), fail.
fill(tables) :- natural(_).
fill(modular_power) :- X is 1 << 10000000, _ is powm(3, X, X + 1).

:- table natural/1.
natural(0).
natural(N) :- natural(M), N is M + 1.

exhaust(Kind) :- catch(fill(Kind), error(resource_error(memory), _), true).
"""

KINDS = ["facts", "atoms", "predicates", "integers", "tables", "modular_power"]


@unittest.skipIf(IS_SANITIZED, "sanitizers need more address space than the limit")
class Exhaustion(ProgramTest):
    def limited(self, goal: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [ENTAIL, "-g", goal, "-t", "halt", self.write("fill.pl", PROGRAM)],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE,) * 2),
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def test_is_reported(self) -> None:
        for kind in KINDS:
            with self.subTest(kind):
                result = self.limited(f"fill({kind})")
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertIn("memory", result.stderr)

    def test_can_be_caught_again_and_again(self) -> None:
        for kind in ["facts", "atoms"]:
            with self.subTest(kind):
                result = self.limited(f"forall(between(1, 200, _), exhaust({kind})), write(alive)")
                self.assertEqual((result.returncode, result.stdout), (0, "alive"), result.stderr)

    def test_hot_code_with_no_memory_to_translate_it(self) -> None:
        result = self.limited("forall(between(1, 200, _), exhaust(predicates)), fill(predicates)")
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn("memory", result.stderr)

    def test_the_database_works_afterwards(self) -> None:
        result = self.limited(
            "exhaust(facts), kept(1000, T), retractall(kept(_, _)), assertz(kept(a, T)), listing(kept/2)"
        )
        self.assertIn("kept(a, f(1000)).", result.stdout, result.stderr)
