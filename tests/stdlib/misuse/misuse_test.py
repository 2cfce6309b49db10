"""No goal crashes the process or outlasts its limits, even one that misuses a private predicate.

For a longer run, set MISUSE_ROUNDS and MISUSE_SEED, and MISUSE_OPTIONS to options of entail.
"""

import itertools
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.stdlib.misuse.goals import Inventor, Predicate, Step
from tests.support.program import ENTAIL, IS_SANITIZED, ROOT, ProgramTest

DRIVER = Path(__file__).with_name("driver.pl")
SAMPLES = DRIVER.with_name("samples.pl")
LIBRARY = ROOT / "stdlib" / "library"
ROUNDS = int(os.environ.get("MISUSE_ROUNDS", "1"))
SEED = int(os.environ.get("MISUSE_SEED", "1"))
OPTIONS = os.environ.get("MISUSE_OPTIONS", "").split()
STEPS_IN_A_PROCESS = 250
SECONDS_FOR_A_PROCESS = 30 if IS_SANITIZED else 3
ON_FILES = """
character_io.cpp files.cpp format.cpp loading.cpp proof_terms.cpp streams.cpp system.cpp tables.cpp
term_io.cpp
""".split()
SHARED = """
:- use_module(library(production)).
:- dynamic item/1, wide/0.
:- forward kept/1.
kept(X) :- item(X).
tree(Leaf, Tree) :- length(Levels, 60), foldl([_, Part, (Part ; Part)]>>true, Levels, Leaf, Tree).
as_a_fact :- tree(a, T), assertz(item(T)), kept(Kept), Kept == T.
as_a_question :- tree(_, T), ask(item(T), [by(forward)]).
in_a_rule :- tree(_, T), assertz(rule((r when item(T) then true))), run_rules.
as_a_body :- tree(true, T), assertz((wide :- T, !)),
             assertz(rule((r when wide then true))), run_rules.
declared :- tree([], T), dynamic(T).
in_a_proof :- tree(a, T), print_proof(proof(T, builtin, [])).
in_a_trace :- tree(a, T), constraint_search([_-[T]], [], [trace(true)]).
"""
ENDLESS = """
chained :- call_cleanup((repeat, fail), chained).
slow :- numlist(1, 200000, List), call_cleanup(true, (repeat, length(List, _), fail)).
sleeping :- call_cleanup((repeat, fail), sleep(1000)).
woken :- freeze(X, woken), X = 1.
"""


def words_in(source: Path) -> list[str]:
    pattern = r'"([a-z_]+)"' if source.suffix == ".cpp" else r"\b[a-z][a-z_]*\b"
    return sorted(set(re.findall(pattern, re.sub(r"(%|//).*", "", source.read_text()))))


def built_ins() -> Iterator[Predicate]:
    for source in sorted((ROOT / "stdlib" / "builtins").glob("*.cpp")):
        words = words_in(source)
        for name, arity in re.findall(r'\{"([^"]+)", (\d+),', source.read_text()):
            yield Predicate(f"'{name}'", int(arity), source.name, words)


class MisuseTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.inventor = Inventor(SEED)
        self.confinement = ["--sandbox"]
        self.faults: list[str] = []

    def test_built_ins(self) -> None:
        predicates = list(built_ins())
        self.assertGreater(len(predicates), 300)
        self.misuse(predicates, calls=8)

    def test_libraries(self) -> None:
        files = [str(file) for file in sorted(LIBRARY.rglob("*.pl"))]
        listing = self.entail(DRIVER, "-g", f"list_predicates({files})", "-t", "halt").stdout
        words = {file: words_in(Path(file)) for file in files}
        rows = (line.split("\t") for line in listing.splitlines())
        predicates = [Predicate(name, int(arity), file, words[file]) for file, name, arity in rows]
        self.assertGreater(len(predicates), 1000)
        self.misuse(predicates, calls=1)

    def test_files(self) -> None:
        """Outside the sandbox there are single calls only, so that no name leaves the folder."""
        self.inventor = Inventor(SEED, with_files=True)
        self.confinement = []
        self.environment["TMPDIR"] = str(self.folder)
        predicates = [p for p in built_ins() if p.source in ON_FILES and p.name != "'shell'"]
        for predicate in predicates:
            predicate.words = [word for word in predicate.words if word != "shell"]
        for _ in range(4 * ROUNDS):
            self.write("data.csv", "a,b\n1,2\n")
            self.run_all([self.inventor.call(predicate) for predicate in predicates])
        self.assertFalse(self.faults, "\n".join(self.faults))

    def test_handlers_and_hooks_cannot_put_off_the_time_limit(self) -> None:
        program = self.write("endless.pl", ENDLESS)
        for goal in ["chained", "slow", "sleeping", "woken"]:
            with self.subTest(goal):
                result = self.entail("query", goal, program, "--time-limit", "0.05", status=1)
                self.assertIn("time limit", result.stderr)

    def test_terms_that_unfold_to_enormous_trees(self) -> None:
        program = self.write("shared.pl", SHARED)
        for goal, status, text in [
            ("as_a_fact", 0, "true"),
            ("as_a_question", 2, "over a million terms"),
            ("in_a_rule", 2, "over a million terms"),
            ("as_a_body", 0, "true"),
            ("declared", 2, "too large"),
            ("in_a_proof", 2, "memory"),
            ("in_a_trace", 0, " ..."),
        ]:
            with self.subTest(goal):
                result = self.entail("query", goal, program, status=status)
                self.assertIn(text, result.stdout + result.stderr)

    def test_a_proof_with_thousands_of_variables(self) -> None:
        goal = "functor(T, f, 5000), prove((~q(T) ; q(T), p ; ~p), [explain(true)])"
        result = self.entail("-g", "use_module(library(fol))", "-g", goal, "-t", "halt")
        self.assertIn("resolution", result.stdout)

    def test_spoiled_samples(self) -> None:
        words = words_in(SAMPLES)
        self.run_all([self.inventor.spoiled(words) for _ in range(1000 * ROUNDS)], str(SAMPLES))
        self.assertFalse(self.faults, "\n".join(self.faults))

    def test_search_protocol(self) -> None:
        self.run_all([self.inventor.search() for _ in range(500 * ROUNDS)])
        self.assertFalse(self.faults, "\n".join(self.faults))

    def test_control(self) -> None:
        self.run_all([self.inventor.control() for _ in range(1000 * ROUNDS)])
        self.assertFalse(self.faults, "\n".join(self.faults))

    def misuse(self, predicates: list[Predicate], calls: int) -> None:
        for _, (source, members) in itertools.product(range(ROUNDS), by_source(predicates).items()):
            steps = [self.inventor.call(member) for member in members * calls]
            steps += [self.inventor.sequence(members) for _ in range(len(steps) // 8)]
            self.run_all(steps, source)
        successes = sum("success" in predicate.examples for predicate in predicates)
        self.assertGreater(successes, len(predicates) // 10)
        self.assertFalse(self.faults, "\n".join(self.faults))

    def run_all(self, steps: list[Step], source: str = "") -> None:
        """A step may end the process, as halt/0 does, so another takes up the rest."""
        while steps:
            begun, fault = self.run_some(steps[:STEPS_IN_A_PROCESS], source)
            if fault:
                self.report(fault, steps[:begun], source)
            steps = steps[begun:]

    def report(self, fault: str, steps: list[Step], source: str) -> None:
        is_alone_to_blame = self.run_some(steps[-1:], source)[1]
        goals = [step.goal for step in (steps[-1:] if is_alone_to_blame else steps)]
        self.faults.append(f"{fault}: " + "\n  ".join(goals))

    def run_some(self, steps: list[Step], source: str) -> tuple[int, str | None]:
        """How many steps were begun, and what went wrong."""
        lines = [f"step({number}, ({step.goal}))." for number, step in enumerate(steps, 1)]
        if source == str(SAMPLES):
            lines.append(SAMPLES.read_text())
        elif source.endswith(".pl"):
            library = Path(source).relative_to(LIBRARY).with_suffix("")
            lines.insert(0, f":- use_module(library({library}), []).")
        program = self.write("steps.pl", "\n".join(lines) + "\n")
        limits = ["--stack-limit", "16M", "--time-limit", str(SECONDS_FOR_A_PROCESS)]
        command = [ENTAIL, *self.confinement, *limits, *OPTIONS, DRIVER, program]
        try:
            result = subprocess.run(
                [*command, "-g", "run(user:step)", "-t", "halt"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=self.folder,
                env=self.environment,
                timeout=3 * SECONDS_FOR_A_PROCESS,
                check=False,
            )
            log = result.stderr
            crashed = result.returncode < 0 or re.search(rb"Sanitizer|runtime error:", log)
            fault = f"crash ({result.returncode})" if crashed else None
        except subprocess.TimeoutExpired as timeout:
            log, fault = timeout.stderr or b"", "hang"
        begun = 0
        for event, detail in re.findall(rb"@@(began|ended)\((\w+)\)", log):
            if event == b"began":
                begun = int(detail)
            else:
                steps[begun - 1].learn(detail.decode())
        self.assertGreater(begun, 0, log[-2000:])
        return begun, fault


def by_source(predicates: list[Predicate]) -> dict[str, list[Predicate]]:
    groups = itertools.groupby(predicates, lambda predicate: predicate.source)
    return {source: list(members) for source, members in groups}
