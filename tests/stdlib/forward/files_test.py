"""Prolog under `entail derive`, and Datalog in the knowledge base."""

import unittest

from tests.support.program import ROOT, ProgramTest

FAMILY = """
parent(ann, 'Bob B'). parent('Bob B', kid(1, "x")).
above(X, Z) :- above(X, Y), parent(Y, Z).
above(X, Y) :- parent(X, Y).
"""


class DeriveProlog(ProgramTest):
    def test_prints_facts_or_writes_tables(self) -> None:
        self.write("p.pl", FAMILY)
        lines = ["above('Bob B', kid(1, \"x\")).", "above(ann, 'Bob B').", 'above(ann, kid(1, "x")).']
        self.assertEqual(self.entail("derive", "p.pl").stdout.splitlines(), lines)
        self.entail("derive", "p.pl", "-D", "out", "--jobs", "2")
        self.assertIn("ann\tBob B\n", (self.folder / "out/above.csv").read_text())

    def test_tables_may_follow_the_program(self) -> None:
        self.write("p.pl", "adult(Name) :- people(Name, Age), Age >= 18.")
        self.write("people.csv", "name,age\nann,34\nbo,7\n")
        self.assertEqual(self.entail("derive", "p.pl", "people.csv").stdout, "adult(ann).\n")
        self.write("p.dl", ".decl p(x: number)")
        self.assertIn("with .input", self.entail("derive", "p.dl", "people.csv", status=2).stderr)

    def test_declarations_choose_what_is_derived(self) -> None:
        printed = self.entail("derive", ROOT / "examples/forward/access.pl").stdout
        self.assertIn("may_open(ann, drafts).\n", printed)

    def test_the_program_may_define_what_a_built_in_is_called(self) -> None:
        self.write("p.pl", "between(1, 3, 7). dif(a, a). string(harp). forall(a, b).\n"
                           "t(X, Y, Z) :- between(1, 3, X), dif(Y, Y), string(Z), forall(a, b).")
        self.assertEqual(self.entail("derive", "p.pl").stdout, "t(7, a, harp).\n")

    def test_errors_name_the_clause(self) -> None:
        for clause, words in {
            "p(X, Y) :- q(X), Y = Y.": "unsafe variable",
            "p(N) :- aggregate_all(count, (q(_) -> true), N).": "only the first solution",
            "p(X) :- between(1, 2.5, X).": "needs integers",
            'p(X) :- X is "ab".': "a string in arithmetic",
            "p(X) :- q(X), !.": "cannot take a cut, in p(A):-q(A), !",
            "p(X) :- q(X), \\+ p(X).": "p/1 -> not p/1",
            "p(X) :- q(X) q(X).": "syntax error",
        }.items():
            self.write("p.pl", f"q(1).\n{clause}\n")
            message = self.entail("derive", "p.pl", status=2).stderr
            self.assertIn("p.pl:2", message)
            self.assertIn(words, message)

    def test_a_moded_table_is_not_read_as_all_its_answers(self) -> None:
        self.write("p.pl", ":- table best(min).\nbest(3). best(1).\np(X) :- best(X).")
        for command in ["derive"], ["query", "--by", "forward", "p(X)"]:
            message = self.entail(*command, "p.pl", status=2).stderr
            self.assertIn("best/1, whose table has modes", message)

    def test_an_infinite_model_stops_at_the_limit(self) -> None:
        self.write("p.pl", "nat(0). nat(s(N)) :- nat(N).")
        message = self.entail("derive", "p.pl", "--memory-limit", "4M", status=2).stderr
        self.assertIn("nat/1 was still growing", message)


class ConsultDatalog(ProgramTest):
    def run_goal(self, goal: str, *files: str) -> str:
        result = self.entail("-g", goal, "-t", "halt", *files)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_relations_follow_changes(self) -> None:
        goal = """cheapest('Oslo', 290), unreachable('Riga'),
            assertz(flight('Lisbon', 'Riga', 10)), cheapest('Oslo', 80), \\+ unreachable(_)"""
        self.run_goal(goal, str(ROOT / "examples/forward/flights.dl"))

    def test_clauses_mean_the_same_to_prolog(self) -> None:
        self.write("data/n.facts", "1\n2\n2\n")
        self.write(
            "data/p.dl",
            """.type P = [a: number, b: symbol]
            .decl n(x: number) .input n
            .decl q(p: P) q([1, "a"]).
            .decl r(p: P, m: float, u: unsigned)
            r([k, cat(to_string(x), "!")], mean y : n(y), bnot to_unsigned(x)) :-
                n(x), k = range(0, x * 2), k + 1 > x, !q([x, _]), !contains("a", "b").""",
        )
        goal = """findall(r(P, M, U), r(P, M, U), All), msort(All, Sorted),
            forward_clause(r(P, M, U), Body, _), findall(r(P, M, U), Body, Sorted), print(Sorted)"""
        rows = (f"r(record({k},'2!'),1.5,18446744073709551613)" for k in (2, 3))
        self.assertEqual(self.run_goal(goal, "data/p.dl"), f"[{','.join(rows)}]")

    def test_loading_again_replaces_the_rules(self) -> None:
        for ending, old, new in (
            ("dl", ".decl p, q(x: number) q(1). p(5). p(x) :- q(x).", ".decl p, q(x: number) q(2). p(x + 1) :- q(x)."),
            ("pl", ":- forward p/1. q(1). p(5). p(X) :- q(X).", ":- forward p/1. q(2). p(Y) :- q(X), Y is X + 1."),
        ):  # fmt: skip
            self.write(f"p.{ending}", old)
            goal = f"""p(1), p(5), open('p.{ending}', write, S), write(S, '{new}'), close(S),
                consult('p.{ending}'), findall(X, p(X), All), print(All)"""
            self.assertEqual(self.run_goal(goal, f"p.{ending}"), "[3]")

    def test_an_atom_is_always_text(self) -> None:
        (self.folder / "s.facts").write_bytes(b"tea\ncaf\xe9\n")
        self.write("read.dl", ".decl s(x: symbol) .input s")
        self.assertRegex(self.entail("query", "s(X)", "read.dl", status=2).stderr, "s.facts:2.*UTF-8")
        self.write("cut.dl", '.decl s(x: symbol) s(substr("é", 0, 1)).')
        self.assertIn("UTF-8", self.entail("query", "s(X)", "cut.dl", status=2).stderr)

    def test_a_faulty_program_adds_nothing(self) -> None:
        self.write("p.dl", ".decl p(x: number)\np(1).\np(y) :- p(x).")
        result = self.entail("-g", "\\+ current_predicate(p/1)", "-t", "halt", "p.dl", status=1)
        self.assertIn("p.dl:3:1: error: unsafe variable y", result.stderr)


if __name__ == "__main__":
    unittest.main()
