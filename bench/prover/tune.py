#!/usr/bin/env python3
"""Search for strategies and build the prover's schedules from them.

SET is a folder of TPTP problems with an index.tsv of `path` and `status`. Every third row is held
out and never run. Each result is appended to a matrix, so nothing is run twice and a search can be
continued. Build the worker first: `ninja -C build try_strategies`.
"""

import argparse
import csv
import math
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CLASSES = ("unit_equality", "no_equality", "equality", "large")
MODEL_FINDER = "models"
DEFAULT = "default"
DEPENDENT_OPTIONS = {
    "sine": {"depth"},
    "split": {"split_cost", "name_known"},
    "simplifiers": {"eager_units"},
    "horizon": {"prejudge"},
}
# After so many kiloticks of saturation, the model finder gets so many.
MODEL_FINDER_TURNS = ((100, 200), (5_000, 3_000), (60_000, 12_000), (250_000, 40_000))
SLICE_LIMITS = (200, 500, 1_000, 2_000, 4_000, 8_000, 13_000, 20_000, 32_000, 65_000)
MARGIN = 1.25
WORTH_OF_REPEAT = 0.15
SCHEDULE_FILE = ROOT / "engine/prover/portfolio/tuned_slices.hpp"
SCHEDULE_TEXT = """// Written by bench/prover/tune.py.
#pragma once

#include "engine/prover/portfolio/schedule.hpp"

namespace entail::prover {{

// clang-format off
{tables}// clang-format on

}}  // namespace entail::prover
"""


class Result(NamedTuple):
    outcome: str  # proof, model, incomplete or exhausted
    kiloticks: int
    milliseconds: float

    @property
    def solved(self) -> bool:
        return self.outcome in ("proof", "model")


class Matrix:
    """What is known of each strategy on each training problem."""

    def __init__(self, problem_set: Path, path: Path, worker: Path) -> None:
        self.problem_set, self.path, self.worker = problem_set, path, worker
        with (problem_set / "index.tsv").open() as index:
            rows = [row for i, row in enumerate(csv.DictReader(index, delimiter="\t")) if i % 3 != 2]
        self.has_model = {row["path"]: "Satisfiable" in row["status"] for row in rows}
        self.classes: dict[str, str] = {}
        self.results: dict[str, dict[str, Result]] = defaultdict(dict)  # by problem, by strategy
        self.seconds = 0.0
        for line in path.read_text().splitlines() if path.exists() else []:
            problem, self.classes[problem], strategy, outcome, kiloticks, milliseconds = line.split("\t")
            self.results[problem][strategy] = Result(outcome, int(kiloticks), float(milliseconds))

    def run(self, problem: str, strategies: list[str], kiloticks: int) -> None:
        """Run those strategies whose result at this limit is not known, and check their proofs."""
        known = self.results[problem]
        wanted = [
            s
            for s in dict.fromkeys(strategies)
            if s not in known or (known[s].outcome == "exhausted" and known[s].kiloticks < kiloticks)
        ]
        if not wanted:
            return
        process = subprocess.run(
            [self.worker, self.problem_set / problem, "--check"],
            input="".join(f"{kiloticks} {strategy}\n" for strategy in wanted),
            env={"TPTP": str(self.problem_set)},
            capture_output=True,
            text=True,
            check=False,
        )
        if process.returncode != 0:
            print(f"CRASH on {problem} in one of {wanted}: {process.stderr}", flush=True)
            return
        header, *lines = (line.split("\t") for line in process.stdout.splitlines())
        self.classes[problem] = header[0]
        with self.path.open("a") as out:
            for strategy, (outcome, spent, milliseconds, *_) in zip(wanted, lines, strict=True):
                if outcome.startswith("FAULT") or outcome == ("proof" if self.has_model[problem] else "model"):
                    print(f"WRONG on {problem} with '{strategy}': {outcome}", flush=True)
                    continue
                known[strategy] = Result(outcome, int(spent), float(milliseconds))
                self.seconds += float(milliseconds) / 1000
                print(problem, header[0], strategy, *known[strategy], sep="\t", file=out)

    def members(self, problem_class: str) -> list[str]:
        return [problem for problem in self.has_model if self.classes.get(problem) == problem_class]

    def solvers(self, problem: str, kiloticks: float = math.inf) -> list[str]:
        return [s for s, result in self.results[problem].items() if result.solved and result.kiloticks <= kiloticks]


def read_options(worker: Path) -> dict[str, list[str]]:
    listing = subprocess.run([worker, "--options"], capture_output=True, text=True, check=True).stdout
    return {name: values for name, *values in map(str.split, listing.splitlines())}


class Breeder:
    """Makes strategies at random, mostly from those that solve what few others do."""

    def __init__(self, options: dict[str, list[str]], seed: int) -> None:
        self.options, self.random = options, random.Random(seed)

    def write(self, settings: dict[str, str], problem_class: str) -> str:
        """Leave out what has no effect, so that equal strategies have one text."""
        idle = set()
        if problem_class == "unit_equality":
            idle |= {"sine", "eliminate", "predicates_first", "select", "prefer", "unit_resulting", "split"}
            idle |= {"resolve_variables", "short", "literal", "positive", "distance", "support"}
            idle |= {"extensionality", "distance_cost"}
        if problem_class == "no_equality":
            idle |= {"unfold", "flatten", "joinable", "resolve_variables", "large_side", "extensionality"}
        settings = {name: value for name, value in settings.items() if value in self.options[name] and name not in idle}
        for switch, dependents in DEPENDENT_OPTIONS.items():
            if switch not in settings:
                idle |= dependents
        if settings.get("order") == "lpo":
            idle.add("weights")
        return " ".join(f"{name}={settings[name]}" for name in self.options if name in settings and name not in idle)

    def mutate(self, settings: dict[str, str], count: int) -> dict[str, str]:
        result = dict(settings)
        for name in self.random.sample(list(self.options), count):
            others = [value for value in [*self.options[name], DEFAULT] if value != result.get(name, DEFAULT)]
            result[name] = self.random.choice(others)
        return result

    def breed(self, fitness: dict[str, float], problem_class: str) -> str:
        parents = [
            dict(setting.split("=") for setting in strategy.split())
            for strategy in self.random.choices(list(fitness), list(fitness.values()), k=2)
        ]
        mixing = self.random.choice((0.0, 0.5))
        child = {}
        for name in self.options:
            parent = parents[self.random.random() < mixing]
            if name in parent:
                child[name] = parent[name]
        return self.write(self.mutate(child, self.random.choice((2, 4, 8))), problem_class)


def fitness_of_strategies(matrix: Matrix, problems: list[str]) -> dict[str, float]:
    """Each problem shares one point among its solvers, favouring the fast ones."""
    fitness: dict[str, float] = defaultdict(float, {"": 0.01})
    for problem in problems:
        speeds = {s: (matrix.results[problem][s].kiloticks + 1000) ** -0.5 for s in matrix.solvers(problem)}
        speeds.pop(MODEL_FINDER, None)
        for strategy, speed in speeds.items():
            fitness[strategy] += speed / sum(speeds.values())
    return {strategy: points**2 for strategy, points in fitness.items()}


def search(matrix: Matrix, args: argparse.Namespace) -> None:
    """Breed strategies and try each on the problems that are still hard."""
    breeder = Breeder(read_options(matrix.worker), len(matrix.path.read_bytes()))

    def worth_trying(problem: str) -> bool:
        solvers = matrix.solvers(problem, args.kiloticks)
        if matrix.has_model[problem] and MODEL_FINDER in solvers:
            return False
        if solvers:
            return len(solvers) < args.easy * len(matrix.results[problem])
        return breeder.random.random() < args.unsolved

    while matrix.seconds < args.seconds:
        for problem_class in args.classes:
            problems = matrix.members(problem_class)
            fitness = fitness_of_strategies(matrix, problems)
            batch = [breeder.breed(fitness, problem_class) for _ in range(4)]
            for problem in filter(worth_trying, problems):
                matrix.run(problem, batch, args.kiloticks)


def try_given(matrix: Matrix, args: argparse.Namespace) -> None:
    """Run the strategies on standard input, one a line; `models` is the model finder."""
    strategies = sys.stdin.read().splitlines()
    for problem in matrix.has_model:
        if problem not in matrix.classes or matrix.classes[problem] in args.classes:
            if len(matrix.solvers(problem)) <= args.max_solvers:
                matrix.run(problem, strategies, args.kiloticks)
    for strategy in strategies:
        print(sum(strategy in matrix.solvers(problem, args.kiloticks) for problem in matrix.has_model), strategy)


def choose_slices(matrix: Matrix, problems: list[str], total: int) -> list[tuple[int, str]]:
    """Greedily take the slice that solves the most per tick.

    A problem that is already solved still counts a little, and limits get a margin: both make the
    schedule depend less on luck with the training problems.
    """
    times: dict[str, dict[str, float]] = defaultdict(dict)  # by strategy, by problem
    for problem in problems:
        solvers = matrix.solvers(problem)
        for strategy in solvers if MODEL_FINDER not in solvers else []:
            times[strategy][problem] = matrix.results[problem][strategy].kiloticks * MARGIN
    worth = dict.fromkeys(problems, 1.0)
    longest: dict[str, int] = defaultdict(int)
    slices: list[tuple[int, str]] = []

    def newly_solved(limit: int, strategy: str) -> list[str]:
        return [problem for problem, time in times[strategy].items() if longest[strategy] < time <= limit]

    while True:
        spent = sum(limit for limit, _ in slices)
        fitting = [limit for limit in SLICE_LIMITS if spent / 40 <= limit <= total - spent]
        gains = {(n, s): sum(worth[p] for p in newly_solved(n, s)) / n for n in fitting for s in times}
        if not any(gains.values()):
            return slices
        limit, strategy = max(gains, key=gains.__getitem__)
        for problem in newly_solved(limit, strategy):
            worth[problem] *= WORTH_OF_REPEAT
        longest[strategy] = limit
        slices.append((limit, strategy))


def with_model_finder(slices: list[tuple[int, str]]) -> list[tuple[int, str]]:
    turns = list(MODEL_FINDER_TURNS)
    merged: list[tuple[int, str]] = []
    for entry in slices:
        merged.append(entry)
        if turns and sum(limit for limit, _ in merged) >= turns[0][0]:
            merged.append((turns.pop(0)[1], MODEL_FINDER))
    return merged + [(limit, MODEL_FINDER) for _, limit in turns]


def write_schedules(matrix: Matrix, args: argparse.Namespace) -> None:
    """Write the schedules. Each chosen slice is first run on all the problems of its class."""
    tables = []
    for problem_class in CLASSES:
        problems = matrix.members(problem_class)
        for _ in range(args.refinements):
            for limit, strategy in choose_slices(matrix, problems, args.total):
                for problem in problems:
                    if MODEL_FINDER not in matrix.solvers(problem):
                        matrix.run(problem, [strategy], min(limit, args.kiloticks))
        slices = with_model_finder(choose_slices(matrix, problems, args.total))
        solved = sum(any(s in matrix.solvers(problem, limit) for limit, s in slices) for problem in problems)
        print(f"{problem_class}: {len(slices)} slices of {sum(n for n, _ in slices)} kiloticks solve {solved}")
        rows = "".join(f'    {{{limit}, "{strategy}"}},\n' for limit, strategy in slices)
        tables.append(f"inline constexpr Slice {problem_class}_slices[] = {{\n{rows}}};\n")
    SCHEDULE_FILE.write_text(SCHEDULE_TEXT.format(tables="\n".join(tables)))


def summarise(matrix: Matrix) -> None:
    for problem_class in CLASSES:
        problems = matrix.members(problem_class)
        solved = sum(bool(matrix.solvers(problem)) for problem in problems)
        print(f"{problem_class}: {solved} of {len(problems)} solved by some strategy")
    print(f"{matrix.seconds:.0f} s of processor time used")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("problem_set", type=lambda text: Path(text).resolve(), metavar="SET")
    parser.add_argument("--matrix", type=Path, default=ROOT / "build/prover-matrix.tsv")
    parser.add_argument("--worker", type=Path, default=ROOT / "build/try_strategies")
    parser.add_argument("--kiloticks", type=int, default=10_000, help="for each run; 100,000 is about a second")
    parser.add_argument("--classes", type=lambda text: text.split(","), default=CLASSES)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("try", help=try_given.__doc__)
    command.add_argument("--max-solvers", type=int, default=sys.maxsize, help="skip problems with more")
    command.set_defaults(action=try_given)
    command = commands.add_parser("search", help=search.__doc__)
    command.add_argument("--seconds", type=float, default=60)
    command.add_argument("--easy", type=float, default=0.4, help="skip problems that this share of strategies solves")
    command.add_argument("--unsolved", type=float, default=0.5, help="the chance to try a problem that none solves")
    command.set_defaults(action=search)
    command = commands.add_parser("schedule", help=write_schedules.__doc__)
    command.add_argument("--total", type=int, default=480_000, help="kiloticks in one round of a schedule")
    command.add_argument("--refinements", type=int, default=1)
    command.set_defaults(action=write_schedules)
    args = parser.parse_args()
    matrix = Matrix(args.problem_set, args.matrix, args.worker)
    args.action(matrix, args)
    summarise(matrix)


if __name__ == "__main__":
    main()
