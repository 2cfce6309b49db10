"""Makes up goals that misuse predicates. driver.pl explains @(Name) and within/2."""

import random
import re
from dataclasses import dataclass, field

# A `?` is a place for another term, and a `%` for a word from the predicate's own source.
ATOMIC = r"""
A B C _ a [] '' {} true false inf user system é '\\0\\' end_of_file fact rule move 'data.pl' read
0 1 2 3 -1 7 255 1114112 55296 2147483648 4294967296 1152921504606846975 -1152921504606846976
9223372036854775807 -9223372036854775808 123456789012345678901234567890 0.0 -0.0 1.5 1.0e308
@(number(nan)) @(number(inf)) @(number(-inf)) "" "a" "a,b\n1,2" "p(X):-q(X)." "~*c~a~w~`-t~9|" `ab`
@(frozen) @(different) @(cyclic_term) @(deep) @(wide) @(long_list) @(output) @(input)
@(closed_stream) @(clause) @(erased_clause) @(record) @(alarm) @(cleared_alarm) @(closed_search)
@(level) f() ! fail repeat fact(_) rule(_) fact/1 driver:fact(_) driver:move driver:rule/1 % % %
""".split()
COMPOUND = r"""
[?] [?] [?,?] [?,?,?] [?|?] [?|_] [?-?,?-?] [%(?)] [%(?)] [%(?),%(?)] [%=?] %(?) %(?) %(?,?)
%(?,?,?) %(?,?,?,?) f(?) (?-?) (?+?) (?/?) (?//?) (?:?) (?=?) (?^?) (?,?) (?;?) (?->?) (?:-?)
(?-->?) (?=>?) (?>>?) (\+?) {?} '$VAR'(?) all(?,?) error(?,?) att(?,?,?) '$frame'(?,?) t(?,?,?,?,?)
@(cyclic_list(?)) @(cyclic_list(?)) @(cyclic_pair(&,?)) @(cyclic_left(&,?)) @(attributed(?))
@(frozen(?)) @(shared(&,?))
""".split()
FILES = """
'data.pl' 'data.csv' folder 'folder/a.svg' @(file(read,[])) @(file(write,[])) @(file(update,[]))
@(file(read,[type(binary)])) @(file(append,[type(binary)]))
""".split()
# Without these, no file name can start at the root.
ROOTED = {"''", '""', "[]", "(?/?)", "(?//?)", "(/)"}
OPERATORS = ["','", "(;)", "(:)", "(-)", "(^)", "(/)", "(->)", "(=>)", "(>>)"]
CONTEXTS = """
plain exhausted compiled condition soft_condition called_condition arithmetic structure findall
bagof setup guarded cleanup woken woken_inline clause tabled joined output format search
""".split()
PATH_STRATEGIES = """
hill_climbing backtrack breadth_first depth_first iterative_deepening uniform_cost local_best_first
best_first beam(2) a_star ida_star bidirectional(1,back)
""".split()
SEARCHES = ["path", "path", "and_or(0)", "game(0)", "constraints([x-[1,2],y-[1]],[[1,2],[2]])"]
SEARCH_OPTIONS = """
heuristic(h) order(h) trace(true) draw(f) max_depth(1) max_nodes(2) time_limit(0) time_limit(9)
transpositions(true) choice(given)
""".split()
SEARCH_STEPS = """
next(@,_,_) next(@,_,_) next(@,_,_) next(@,_,_) start(@,#,_) successor(@,a,#,#,_) value(@,#)
reduction(@,[#,#],#) move(@,a,#) report(@) solution(@,_) statistics(@,_) drawn(@,_)
""".split()
CONTINUATIONS = """
@(continuation({})) @(forged({},#,?)) @(cut_short({},#)) driver:resume(#,?) driver:resume(1#,?)
""".split()
UPHEAVALS = """
prolog_cut_to(0) prolog_cut_to(0) prolog_cut_to(#00) prolog_cut_to(#50) '$findall_start'(_)
'$findall_finish'(_) '$findall_add'(a) garbage_collect garbage_collect_atoms abolish_all_tables
shift(out) throw(x) fail driver:fact(_) driver:tabled(_) retractall(made(_)) A=f(B) B=[1.5,"s"|C]
retract(driver:fact(_)) assertz(driver:fact(#)) nb_setarg(1,A,g(_)) setarg(1,A,C)
""".split()


@dataclass(eq=False)
class Predicate:
    name: str
    arity: int
    source: str
    words: list[str]
    # For each outcome seen, arguments that led to it. Varying those gets past the first checks.
    examples: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Step:
    goal: str
    predicate: Predicate | None = None
    arguments: list[str] = field(default_factory=list)

    def learn(self, outcome: str) -> None:
        if self.predicate is not None:
            self.predicate.examples[outcome] = self.arguments


class Inventor:
    def __init__(self, seed: int, with_files: bool = False) -> None:
        def usable(forms: list[str]) -> list[str]:
            return [form for form in forms if not (with_files and form in ROOTED)]

        self.random = random.Random(seed)
        self.atomic = usable(ATOMIC) + (FILES * 4 if with_files else [])
        self.compound = usable(COMPOUND)
        self.operators = usable(OPERATORS)

    def call(self, predicate: Predicate) -> Step:
        """One call, now and then under a control construct."""
        arguments = self._arguments(predicate)
        goal = predicate.name + (f"({','.join(arguments)})" if arguments else "")
        if self.random.random() < 0.3:
            goal = self._within(goal)
        return Step(goal, predicate, arguments)

    def sequence(self, predicates: list[Predicate]) -> Step:
        """Calls that share their variables, streams and handles."""
        return Step(attempts([self.call(p).goal for p in self.random.choices(predicates, k=5)]))

    def search(self) -> Step:
        """The steps of one search, in any order."""
        pick = self.random.choice
        options = [f"strategy({pick(PATH_STRATEGIES)})", *self.random.sample(SEARCH_OPTIONS, 2)]
        handle = f"@(search({pick(SEARCHES)},[{','.join(options)}]))"
        steps = (self._fill(step) for step in self.random.choices(SEARCH_STEPS, k=20))
        goals = ["'$search_" + step.replace("(", "'(", 1).replace("@", "S") for step in steps]
        return Step(f"S = {handle}, {attempts(goals)}")

    def spoiled(self, words: list[str]) -> Step:
        """One of the goals of samples.pl, with an awkward term somewhere inside."""
        choice, place = self.random.randrange(10**6), self.random.randrange(10**6)
        return Step(f"spoiled({choice}, {place}, {self._term(words, 1)})")

    def control(self, depth: int = 3) -> Step:
        """Cuts, collections and continuations, true or forged, deep in control constructs."""
        goals = []
        for kind in self.random.choices(["nested", "upheaval", "resumed"], [depth, 3, 1], k=2):
            if kind == "nested":
                goals.append(self._within(self.control(depth - 1).goal))
            elif kind == "upheaval":
                goals.append(self._fill(self.random.choice(UPHEAVALS)))
            else:
                form = self.random.choice(CONTINUATIONS).format(self.random.choice(CONTEXTS))
                goals.append(f"call({self._fill(form)})")
        return Step(", ".join(goals))

    def _within(self, goal: str) -> str:
        return f"within({self.random.choice(CONTEXTS)}, ({goal}))"

    def _arguments(self, predicate: Predicate) -> list[str]:
        def fresh() -> str:
            return "_" if self.random.random() < 0.2 else self._term(predicate.words, 0)

        if not predicate.examples or not predicate.arity or self.random.random() < 0.2:
            return [fresh() for _ in range(predicate.arity)]
        arguments = list(self.random.choice(list(predicate.examples.values())))
        arguments[self.random.randrange(predicate.arity)] = fresh()
        return arguments

    def _term(self, words: list[str], depth: int) -> str:
        is_compound = self.random.random() < 0.5 - 0.15 * depth
        form = self.random.choice(self.compound if is_compound else self.atomic)
        term = self._fill(form, words, depth + 1)
        return term if is_compound else f"({term})"

    def _fill(self, form: str, words: list[str] | None = None, depth: int = 0) -> str:
        fillers = {
            "?": lambda: " " + self._term(words or [], depth),
            "%": lambda: f"'{self.random.choice(words or ['a'])}'",
            "&": lambda: self.random.choice(self.operators),
            "#": lambda: str(self.random.randrange(6)),
        }
        return re.sub(r"[?%&#]", lambda place: fillers[place[0]](), form)


def attempts(goals: list[str]) -> str:
    return ", ".join(f"within(attempt, ({goal}))" for goal in goals)
