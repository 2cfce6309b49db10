"""entail prove, clausify and check."""

import json
import signal
import subprocess
import time

from tests.support.program import ENTAIL, ROOT, ProgramTest

EXAMPLES = ROOT / "examples" / "logic"
GROUP = EXAMPLES / "group.p"

# It has no finite model, and its inferences never run out.
ENDLESS = """
cnf(a, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).
cnf(b, axiom, m(a,m(b,a)) = m(b,m(a,b))).
cnf(c, axiom, s(X) != s(Y) | X = Y).
cnf(d, axiom, s(X) != a).
cnf(e, axiom, ~p(X) | ~p(i(X,Y)) | p(Y)).
cnf(f, axiom, p(i(i(X,Y),i(i(Y,Z),i(X,Z))))).
cnf(g, negated_conjecture, m(a,b) != m(b,a) | ~p(i(a,b))).
"""


class ProveTest(ProgramTest):
    def test_a_readable_proof_has_unifiers_and_the_answer(self) -> None:
        out = self.entail("prove", EXAMPLES / "fido.fol").stdout
        self.assertTrue(out.startswith("% SZS status Theorem for fido\n"))
        self.assertRegex(out, r"1\. ∀x \(AT\(John, x\) → AT\(Fido, x\)\) +axiom \(.*fido.fol:2\)")
        self.assertRegex(out, r"resolution \d, \d \{x2? = School\}")
        self.assertTrue(out.endswith("The goal follows from the axioms.\nAnswer: x = School\n"))

    def test_a_proof_has_only_the_steps_that_it_needs(self) -> None:
        out = self.entail("prove", EXAMPLES / "marcus.fol").stdout
        self.assertIn("axiom assassins", out)
        self.assertNotIn("axiom someone", out)

    def test_a_counter_model_comes_with_a_name_that_may_be_misread(self) -> None:
        slips = {
            "man(X) -> mortal(X)\nman(s)\n?- mortal(s)": "X is a constant",
            "∀p Old(p)\nOld(p) → Wise(p)\n?- Wise(Ann)": "p is a constant",
            "∀x (Fx → Gx)\nFa\n?- Ga": "Fx is read as one name",
            "Man(x) → Mortal(x)\nman(S)\n?- Mortal(S)": "Man and man are different",
            "Likes(Ann, Bob)\n?- Likes(Ann)": "Likes is both",
        }
        for text, words in slips.items():
            self.write("a.fol", text)
            self.assertIn(f"a.fol: warning: {words}", self.entail("prove", "a.fol").stderr)
        for text in ["P(X)\n?- P(X)", "∀x Mother(mother(x))\n?- Rain"]:
            self.write("a.fol", text)
            self.assertEqual(self.entail("prove", "a.fol").stderr, "")

    def test_a_disjunctive_answer_is_shown_as_one(self) -> None:
        answer = self.entail("prove", EXAMPLES / "blocks.fol").stdout.splitlines()[-1]
        self.assertIn("(x = A, y = B)", answer)
        self.assertIn("(x = B, y = C)", answer)
        self.assertIn("does not tell which", answer)

    def test_all_answers_on_request(self) -> None:
        problem = "fof(a, axiom, p(a) & p(b)). fof(g, conjecture, ?[X]: p(X))."
        out = self.entail("prove", "-", "--answers", "all", stdin=problem).stdout
        self.assertRegex(out, r"% SZS answers Tuple \[(\[a\],\[b\]|\[b\],\[a\])\] for")
        verdict = self.entail("check", self.write("two.p", problem), "-", stdin=out).stdout
        self.assertIn("prove Theorem, Theorem", verdict)

    def test_a_goal_that_does_not_follow_gets_a_counter_model(self) -> None:
        out = self.entail("prove", EXAMPLES / "loves.fol").stdout
        self.assertIn("% SZS status CounterSatisfiable", out)
        self.assertIn("Domain: {e1, e2}", out)
        self.assertRegex(out, r"e1 +\| (true +false|false +true)\n")
        out = self.entail("prove", EXAMPLES / "loves.fol", "--format", "tstp").stdout
        self.assertIn('fi_domain, ![X]: (X = "e1" | X = "e2")', out)

    def test_each_question_is_answered_by_itself(self) -> None:
        out = self.entail("prove", "-", stdin="P → Q\nP\n?- Q\n?- R\n").stdout
        statuses = [line.split()[3] for line in out.splitlines() if line.startswith("% SZS")]
        self.assertEqual(statuses, ["Theorem", "CounterSatisfiable"])

    def test_contradictory_axioms_are_reported_as_such(self) -> None:
        out = self.entail("prove", "-", stdin="P\n¬P\n?- Q\n").stdout
        self.assertIn("% SZS status ContradictoryAxioms", out)
        self.assertIn("The axioms contradict each other", out)

    def test_the_other_formats_carry_the_status_inside(self) -> None:
        problem = self.write("odd.fol", "P('</script>\"')\n?- ∃x P(x)\n")
        result = json.loads(self.entail("prove", problem, "--format", "json").stdout)
        self.assertEqual((result["status"], result["answers"]), ("Theorem", "x = '</script>\"'"))
        self.assertTrue(self.entail("prove", problem, "--format", "dot").stdout.startswith("digraph"))
        page = self.entail("prove", problem, "--format", "html").stdout
        self.assertIn("Theorem", page)
        self.assertNotIn("'</script>", page)

    def test_faulty_input(self) -> None:
        result = self.entail("prove", self.write("typed.p", "tff(a, type, p: $o)."), status=2)
        self.assertEqual(result.stdout, "% SZS status Inappropriate for typed\n")
        self.assertIn("typed.p:1:1: error: a typed formula", result.stderr)
        result = self.entail("prove", self.write("bad.fol", "P ∧ ∧ Q"), status=2)
        self.assertIn("bad.fol:1:5: error: expected a formula", result.stderr)
        self.assertIn("no formulas", self.entail("prove", self.write("empty.p", "")).stderr)
        self.assertIn("missing.p", self.entail("prove", "missing.p", status=2).stderr)
        self.assertIn("query --by", self.entail("prove", self.write("a.pl", "a."), status=2).stderr)

    def test_limits_leave_the_problem_undecided(self) -> None:
        out = self.entail("prove", "-", "--time-limit", "0.05", stdin=ENDLESS, status=1).stdout
        self.assertIn("% SZS status Timeout", out)
        wide = f"fof(a, axiom, {' & '.join(f'p(c{n})' for n in range(50_000))})."
        out = self.entail("prove", "-", "--memory-limit", "1M", stdin=wide, status=1).stdout
        self.assertIn("% SZS status MemoryOut", out)
        result = self.entail("clausify", "-", "--time-limit", "0.0001", stdin=wide, status=1)
        self.assertIn("ran out of time", result.stderr)

    def test_an_interrupt_stops_the_search(self) -> None:
        command = [ENTAIL, "prove", str(self.write("endless.p", ENDLESS))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            out = process.communicate(timeout=30)[0]
        self.assertEqual((process.returncode, out), (130, "% SZS status User for endless\n"))


class ClausifyTest(ProgramTest):
    def test_the_nine_steps(self) -> None:
        out = self.entail("clausify", "--steps", EXAMPLES / "nine_steps.fol").stdout
        self.assertIn("(5) Skolemize\n    ∀x ((¬P(x) ∧ ¬Q(x)) ∨ R(f(x)) ∨ U(a))\n", out)
        clauses = "    ¬P(x1) ∨ R(f(x1)) ∨ U(a)\n    ¬Q(x2) ∨ R(f(x2)) ∨ U(a)\n"
        self.assertTrue(out.endswith("(9) rename the clauses apart\n" + clauses))

    def test_steps_that_would_explode_point_to_the_other_method(self) -> None:
        formula = " ∨ ".join(f"(P{n} ∧ Q{n})" for n in range(40))
        result = self.entail("clausify", "--steps", "-", stdin=formula, status=1)
        self.assertIn("(5) Skolemize", result.stdout)
        self.assertRegex(result.stderr, "step 6 would make .* definitional")
        self.assertLess(len(self.entail("clausify", "-", stdin=formula).stdout.splitlines()), 100)

    def test_clauses_as_tptp_can_be_proved(self) -> None:
        clauses = self.entail("clausify", "--format", "tptp", EXAMPLES / "marcus.fol").stdout
        self.assertIn("negated_conjecture, ~'Hates'('Marcus','Caesar')).", clauses)
        self.assertIn("status Unsatisfiable", self.entail("prove", "-", stdin=clauses).stdout)


class CheckTest(ProgramTest):
    def test_the_proofs_of_the_examples_are_accepted(self) -> None:
        for name in ("group.p", "fido.fol", "marcus.fol", "blocks.fol"):
            proof = self.entail("prove", EXAMPLES / name, "--format", "tstp").stdout
            self.assertIn("prove Theorem", self.entail("check", EXAMPLES / name, "-", stdin=proof).stdout)

    def test_the_first_step_that_does_not_hold_is_named(self) -> None:
        proof = self.entail("prove", GROUP).stdout
        weaker = self.write("weaker.p", GROUP.read_text().replace("times(X,X) = e", "X = X"))
        result = self.entail("check", weaker, self.write("proof.p", proof), status=1)
        self.assertRegex(result.stderr, r"proof.p:\d+:1: error: step s\d \(input\) does not hold")
        cut = "".join(proof.splitlines(keepends=True)[:-2])
        self.assertIn("empty clause", self.entail("check", GROUP, "-", stdin=cut, status=1).stderr)
        self.assertIn("empty clause", self.entail("check", GROUP, "-", stdin="", status=1).stderr)
