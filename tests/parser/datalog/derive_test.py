"""Soufflé programs, run by `entail derive`."""

import math
import random
import textwrap
import unittest

from tests.support.program import ProgramTest

EDGE = ".decl e(from: number, to: symbol)\n.input e\n.output e\n"


class DatalogTest(ProgramTest):
    def derive(self, program: str, *options: str) -> list[str]:
        """The rows of the relation r, with spaces for tabs."""
        self.write("p.dl", textwrap.dedent(program) + "\n.output r\n")
        self.assertEqual(self.entail("derive", "p.dl", *options).stderr, "")
        return (self.folder / "r.csv").read_text().replace("\t", " ").splitlines()

    def refuses(self, program: str, *words: str) -> None:
        self.write("p.dl", program)
        message = self.entail("derive", "p.dl", status=2).stderr
        for word in words:
            self.assertIn(word, message)
        self.assertEqual(list(self.folder.glob("*.csv")), [])


class Language(DatalogTest):
    def test_aggregates_over_a_range_of_values(self) -> None:
        values = sorted(random.Random(1).sample(range(-5000, 5000), 800))
        self.write("v.facts", "".join(f"{value}\n" for value in values))
        rows = self.derive("""
            .decl v(x: number)
            .input v
            .decl r(x: number, rank: number, near: number, next: number, previous: number)
            r(x, rank, near, next, previous) :- v(x),
                rank = count : { v(y), y < x }, near = count : { v(y), y >= x - 40, y <= x + 40 },
                next = min y : { v(y), y > x }, previous = max y : { v(y), x > y }.""")
        near = [sum(abs(x - y) <= 40 for y in values) for x in values]
        expected = [f"{values[i]} {i} {near[i]} {values[i + 1]} {values[i - 1]}" for i in range(1, 799)]
        self.assertEqual(rows, expected)

    def test_habits_from_other_languages_are_named(self) -> None:
        declared = ".decl p, r(x: number)\n.output r\n"
        self.refuses(declared + "r(x) :- p(x), not p(x + 1).", "write ! for negation")
        self.refuses(declared + "r(x) :- p(x), x == 1.", "write = for equality")
        self.refuses(declared + "?- r(x).", "name a relation in .output")

    def test_a_quoted_separator_suggests_the_option(self) -> None:
        self.write("r.facts", '1,"Lee, Ann",2\n')
        program = '.decl r(a: number, b: symbol, c: number)\n.input r(delimiter=",")\n.output r\n'
        self.refuses(program, "rfc4180=true")

    def test_a_program_without_output_gets_a_warning(self) -> None:
        self.write("p.dl", ".decl p(x: number)\np(1).")
        self.assertIn("there is no .output", self.entail("derive", "p.dl").stderr)

    def test_negative_zero_is_not_below_zero(self) -> None:
        rows = self.derive("""
            .decl v, r(x: float)
            v(-1). v(0 * -1.0). v(1).
            r(x) :- v(x), x >= 0, !(x < 0), x <= 0.5.""")
        self.assertEqual(rows, ["-0"])

    def test_a_sum_of_floats_loses_nothing_on_the_way(self) -> None:
        dice = random.Random(2)
        values = [dice.uniform(-1, 1) * 10 ** dice.randrange(-30, 3) for _ in range(2000)]
        values += [1e300, 5e-324, -1e300]
        self.write("v.facts", "".join(f"{value!r}\n" for value in values))
        rows = self.derive(".decl v, r(x: float)\n.input v\nr(s) :- s = sum x : v(x).")
        self.assertEqual(float(rows[0]), math.fsum(values))

    def test_a_term_too_long_to_write_is_refused_at_once(self) -> None:
        tree = ".type T = [a: T, b: T]\n.decl r(t: T, d: number)\n.output r\nr(nil, 0).\n"
        self.refuses(tree + "r([t, t], d + 1) :- r(t, d), d < 60.", "limit of 256 MiB")

    def test_functors(self) -> None:
        cases = {
            "number": {
                "2 + 3 * 4": "14", "-7 / 2": "-3", "-7 % 3": "-1", "2 ^ 3 ^ 2": "512",
                "-2 ^ 2": "-4", "--2": "2", "0xFF band 0b1010 bor 1": "11", "bnot 0": "-1",
                "5 bxor 1": "4", "1 bshl 40": "1099511627776", "-8 bshr 1": "-4",
                "-1 bshru 60": "15", "2 land 0 lor 3": "1", "1 lxor 1": "0", "lnot 5": "0",
                "max(1, 9, 4) - min(3, 2)": "7", 'strlen("four")': "4", 'to_number("-12")': "-12",
                "to_number(2.9)": "2", 'to_number(" +12")': "12",
                "-9223372036854775808": "-9223372036854775808",
                "as(7u, number)": "7", "99999999 + 1": "100000000",
                "ord(-5)": "-5", "ord(5000000000)": "5000000000",
            },
            "unsigned": {"bnot 0": "18446744073709551615", "18446744073709551615 / 5u": "3689348814741910323"},
            "float": {"1 / 4": "0.25", "2.5 * 2": "5", 'to_float("1e3")': "1000", "0.1 + 0.2": "0.30000000000000004"},
            "symbol": {
                'cat("a", "b", "c")': "abc", 'substr("Hello_", 2, 3)': "llo", "to_string(12)": "12",
                'min("b", "ab")': "ab", r'"q\"\\"': 'q"\\', 'cat("x", substr("a", 5, 1))': "x",
            },
        }  # fmt: skip
        for kind, results in cases.items():
            facts = "".join(f"r({n}, {term}).\n" for n, term in enumerate(results))
            rows = self.derive(f".decl r(n: number, x: {kind})\n{facts}")
            self.assertEqual(rows, [f"{n} {value}" for n, value in enumerate(results.values())])

    def test_disjunction_negation_and_several_heads(self) -> None:
        program = """
            .decl n, r, s(x: number) brie inline
            .decl yes()
            .pragma "magic-transform" "*"
            n(range(0, 10)). yes().
            r(x), s(x) :- n(x), (x < 2; (x + 1) > 8, yes(); false), !(x = 0; x = 9), true.
            .plan 0: (1, 2)
            r(-x) :- s(x)."""
        self.assertEqual(self.derive(program), ["-8", "-1", "1", "8"])

    def test_ranges(self) -> None:
        program = """
            .decl r(k: number, x: float)
            r(1, x) :- x = range(5, 3.75, -0.5).
            r(2, to_float(x)) :- x = range(2, 0).
            r(3, to_float(range(5, 9, 0)))."""
        self.assertEqual(self.derive(program), ["1 4", "1 4.5", "1 5", "2 1", "2 2", "3 5"])

    def test_text_constraints(self) -> None:
        program = r"""
            .decl w, r(x: symbol)
            w("a.b"). w("axb"). w("cab"). w("a.bc").
            r(x) :- w(x), match("a\\.b", x).
            r(x) :- w(x), contains("ab", x), !match("a.*", x)."""
        self.assertEqual(self.derive(program), ["a.b", "cab"])

    def test_a_backslash_continues_a_string_on_the_next_line(self) -> None:
        for end in ("\n", "\r\n", "\r"):
            self.assertEqual(self.derive(f'.decl r(x: symbol) r("a\\{end}b").'), ["ab"])

    def test_aggregates(self) -> None:
        program = """
            .decl age(who: symbol, years: number)
            .decl r(what: symbol, n: number)
            age("ann", 30). age("bob", 30). age("cy", 60).
            r("sum", sum y : age(_, y)).
            r("mean", to_number(mean y : { age(_, y) })).
            r("none", count : { age(_, y), y > 99 }).
            r("no min", n) :- n = min y : { age(_, y), y > 99 }.
            r(cat("youngest ", who), n) :- n = min y : age(who, y).
            r(cat("below ", who), count : { age(_, z), z < y }) :- age(who, y), y > 30.
            r("hidden", sum y : age(_, y)) :- age("cy", y).
            r("nested", max (k) + 1 : { age(_, y), k = count : age(_, y) })."""
        expected = ["below cy 2", "hidden 120", "mean 40", "nested 3", "none 0", "sum 120"]
        self.assertEqual(self.derive(program), [*expected, "youngest ann 30", "youngest bob 30"])

    def test_records_and_algebraic_types(self) -> None:
        program = """
            .type List = [head: number, tail: List]
            .type Tree = Leaf {} | Node {left: Tree, name: symbol, right: Tree}
            .decl l(x: List)
            .decl t(x: Tree)
            .decl r(x: List, y: Tree)
            l(nil). l([n + 1, [n, rest]]) :- l([n, rest]), n < 2. l([1, nil]).
            t($Node($Leaf, "a", $Node($Leaf(), "b", $Leaf))).
            r(x, y) :- l(x), x != nil, !l([_, x]), t($Node(_, _, y))."""
        self.assertEqual(self.derive(program), ["[2, [1, nil]] $Node($Leaf, b, $Leaf)"])

    def test_components(self) -> None:
        program = """
            .type Id <: number
            .comp Graph<T> { .decl edge(a: T, b: T) overridable  edge(8, 9). }
            .comp Line : Graph<Id> { .override edge  edge(1, 2). }
            .comp Reach<G> {
                .init g = G
                .decl path(a: Id, b: Id)
                path(a, b) :- g.edge(a, b).
                path(a, c) :- path(a, b), g.edge(b, c).
            }
            .init one = Reach<Line>
            .init other = Reach<Line>
            one.g.edge(2, 3).
            .decl r(a: Id, b: Id)
            r(a, b) :- one.path(a, b), !other.path(a, b)."""
        self.assertEqual(self.derive(program), ["1 3", "2 3"])

    def test_includes_and_macros(self) -> None:
        self.write("lib/a.dl", ".once\n.decl r(x: number)\n#define TWICE(x) \\\n (2 * (x))\n")
        program = """
            .include "lib/a.dl"
            #include "a.dl"
            #ifndef TWICE
            r(0).
            #else
            r(TWICE(TWICE(1 + 2))).
            #endif"""
        self.assertEqual(self.derive(program, "-I", "lib"), ["12"])

    def test_conditions_hide_any_text(self) -> None:
        program = """
            .decl r(x: number)
            #if 0x0
            r(1). Don't "read & this
            #elif 0xb
            r(RAM_DOMAIN_SIZE).
            #endif"""
        self.assertEqual(self.derive(program), ["64"])

    def test_inline_rules_take_values_from_their_callers(self) -> None:
        program = """
            .decl n, r(x: number)
            .decl small(x: number) inline
            .decl next(x: number, y: number) inline
            small(x) :- x < 2.
            small(4).
            next(x, x + 1).
            n(range(0, 6)). r(0).
            r(y) :- n(x), !small(x), next(x, y)."""
        self.assertEqual(self.derive(program), ["0", "3", "4", "6"])

    def test_equivalence(self) -> None:
        rows = self.derive(".decl r(a: number, b: number) eqrel\nr(1, 2). r(3, 2). r(5, 5).")
        self.assertEqual(rows, [f"{a} {b}" for a in (1, 2, 3) for b in (1, 2, 3)] + ["5 5"])

    def test_comparisons_over_many_rows(self) -> None:
        dice = random.Random(2)
        points = sorted({(dice.randrange(3), dice.randrange(-4000, 4000)) for _ in range(3000)})
        start = ".decl p(k: number, x: number) .decl r(k: number, x: number, y: number)\n"
        start += "".join(f"p({k}, {x})." for k, x in points)
        groups = {key: [x for k, x in points if k == key] for key in range(3)}
        for body, partners in {
            "p(k, y), y > x, y <= x + 9": lambda x, ys: [y for y in ys if x < y <= x + 9],
            "p(k, y), x - 9 <= y, x > y": lambda x, ys: [y for y in ys if x - 9 <= y < x],
            "y = min z : { p(k, z), z > x }": lambda x, ys: [y for y in ys if y > x][:1],
            "y = max z : { p(k, z), z < x }": lambda x, ys: [y for y in ys if y < x][-1:],
            "y = max z : { p(k, z), z <= x + 5, z % 2 = 0 }": lambda x, ys: [
                y for y in ys if y <= x + 5 and y % 2 == 0
            ][-1:],
        }.items():
            expected = [f"{k} {x} {y}" for k, x in points for y in partners(x, groups[k])]
            self.assertEqual(self.derive(f"{start} r(k, x, y) :- p(k, x), {body}."), expected)

    def test_a_chain_of_joins_does_not_multiply_its_repeats(self) -> None:
        program = """
            .decl e, r(a: number, b: number)
            e(x, x + range(1, 41)) :- x = range(0, 300).
            r(a, g) :- e(a, b), e(b, c), e(c, d), e(d, f), e(f, g)."""
        expected = [f"{a} {g}" for a in range(296) for g in range(a + 5, min(a + 201, 340))]
        self.assertEqual(self.derive(program, "--jobs", "2"), expected)

    def test_a_guard_prevents_a_fault_wherever_it_stands(self) -> None:
        program = """
            .decl n, r(x: number)
            .decl safe(x: number, y: number)
            n(0). n(2). safe(2, range(0, 500)).
            r(x) :- n(x), 10 / x > 1, safe(x, y), y * y > x."""
        self.assertEqual(self.derive(program), ["2"])


class Refusals(DatalogTest):
    def test_a_fault_in_a_macro_is_shown_where_it_is_used(self) -> None:
        self.refuses(".decl a(x: number)\na(1 RAM_DOMAIN_SIZE).", "p.dl:2:5:")
        self.refuses('#define A "a"\n.decl a(x: number)\na(A).', "p.dl:3:3:", "type clash")

    def test_faulty_rules(self) -> None:
        start = ".decl a, b(x: number)\n.decl s(x: symbol)\n.output a\nb(0).\n"
        for rule, words in {
            "a(y) :- b(x).": ["p.dl:5:", "unsafe variable y"],
            "a(x) :- b(x), y > x.": ["unsafe variable y"],
            "a(x) :- b(x), !b(y).": ["unsafe variable y"],
            "a(x) :- b(x), !a(x).": ["negation through a cycle: a -> not a"],
            "a(x) :- b(x). b(count : a(_)).": ["b -> not a -> b"],
            "a(x) :- s(x).": ["type clash: x has the type symbol, where number"],
            "a(1.5).": ["type clash"],
            "a(x, x) :- b(x).": ["a has 1 attribute, not 2"],
            "a(x) :- bb(x).": ["bb is not declared"],
            "a(1 / x) :- b(x).": ["p.dl:5:", "division by zero"],
            "a(1). a(x * 2) :- a(x).": ["overflow in *"],
            "a(9223372036854775808).": ["out of range"],
            'a(to_number("1x")).': ['cannot convert "1x"'],
            'a(1) :- match("(", "").': ["cannot match the pattern"],
            "a(1)\n.output b": ["full stop"],
            "a(" + "(" * 100_000 + "1).": ["nested more than"],
            "a(1" + " + 1" * 100_000 + ").": ["nested more than"],
            "a(1) :- " + "(b(1); b(2)), " * 40 + "true.": ["alternatives"],
            "a(1) :- " + "(b(1); b(2)), " * 12 + "b(3), " * 900 + "true.": ["premises in all"],
            "a(1) :- " + "b(1); " * 4096 + "true.": ["more than 4096 alternatives"],
            "a(1) :- " + "b(1), " * 1000 + "true.": ["more than 1000 premises"],
            "a('x').": ["p.dl:5:3", "double quotes"],
            'a("x).': ["not closed"],
            ".comp C { a(1). } .comp C { a(2). }": ["component C is declared twice"],
            ".comp C {} .init c = C .init c = C": ["instance c is declared twice"],
            '.include "p.dl"': ["include itself"],
            ".comp C : C {} .init c = C": ["extend itself"],
            ".type T = T": ["in terms of itself"],
            ".type T <: number .type U <: number .decl t(x: T) .decl u(x: U) t(x) :- u(x).": ["type clash"],
        }.items():  # fmt: skip
            with self.subTest(rule[:60]):
                self.refuses(start + rule, *words)

    def test_what_else_souffle_has_is_refused_by_name(self) -> None:
        for text, name in {
            ".functor f(x: number): number": ".functor",
            "a(@f(1)).": "@f",
            "a(autoinc()).": "autoinc",
            "a($).": "$",
            "a(x) <= a(y) :- x < y.": "subsumption",
            ".decl c(x: number) choice-domain x": "choice-domain",
            ".limitsize a(n=3)": ".limitsize",
            ".input a(IO=sqlite)": "sqlite",
            ".output a(compress=true)": "compress",
            "#if A > 1 && B\n#endif": "#if",
        }.items():
            with self.subTest(text):
                self.refuses(f".decl a(x: number)\n{text}", name, "is not supported")

    def test_limits_name_the_growing_relation(self) -> None:
        self.write("p.dl", ".decl up(x: number)\n.output up\nup(0). up(x + 1) :- up(x).")
        self.write("up.csv", "kept")
        for limit, value in ("memory", "1M"), ("time", "0.05"):
            message = self.entail("derive", "p.dl", f"--{limit}-limit", value, status=2).stderr
            self.assertIn(f"{limit} limit while up was still growing", message)
        self.assertEqual((self.folder / "up.csv").read_text(), "kept")

    def test_no_output_appears_unless_all_do(self) -> None:
        self.refuses('.decl a, b(x: number) a(1). .output a .output b(filename="no/b")', "no/b")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["p.dl"])


class Files(DatalogTest):
    def copy(self, facts: str, program: str = EDGE) -> str:
        self.write("p.dl", program)
        self.write("in/e.facts", facts)
        self.entail("derive", "-F", "in", "-D", "out", "p.dl")
        return (self.folder / "out/e.csv").read_text()

    def test_files_as_people_save_them(self) -> None:
        for facts in (
            "2\tb c\n-1\ta\n2\tb c\n",
            "\ufeff2\tb c\r\n-1\ta",
            "2\tb c\r-1\ta\r",
            "\n 2 \tb c\t\n\t\n  \n-1\ta\n\n",
        ):
            self.assertEqual(self.copy(facts), "-1\ta\n2\tb c\n")

    def test_malformed_rows(self) -> None:
        for facts, words in {
            "1\ta\n\n2\n": ["e.facts:3:", "1 of the 2 fields"],
            "1\ta\tb\n": ["e.facts:1:", "more than the 2 fields"],
            "1,a\n": ['delimiter=","'],
            "from\tto\n": ["headers=true"],
            "1\ta\n" * 50_000 + "1.5\ta\n" + "x\ta\n" * 50_000: ["e.facts:50001:", "e.from"],
            "99999999999999999999\ta\n": ["64-bit number"],
        }.items():
            self.write("e.facts", facts)
            self.refuses(EDGE, *words)

    def test_options(self) -> None:
        program = EDGE.replace(".input e", '.input e(delimiter="::", headers=true, columns="2:0")')
        program = program.replace(".output e", '.output e(delimiter=", ", headers=true)')
        self.assertEqual(self.copy("x::y::z\na::skip::1::more\n", program), "from, to\n1, a\n")

    def test_quoted_values_read_back(self) -> None:
        program = """.type L = [s: symbol, rest: L] .type T = A {} | B {f: float}
            .decl e(s: symbol, l: L, t: T) .input e(rfc4180=true) .output e(rfc4180=true)"""
        facts = '"a,""b""\nc","[""x\\""]"", nil]","$B(1.5)"\n"z","nil","$A"\n'
        self.assertEqual(self.copy(facts, program), facts)

    def test_a_deep_record(self) -> None:
        program = ".type L = [n: number, rest: L] .decl e(l: L) .input e .output e"
        facts = "[1, " * 200_000 + "nil" + "]" * 200_000 + "\n"
        self.assertEqual(self.copy(facts, program), facts)

    def test_standard_streams(self) -> None:
        self.write("p.dl", EDGE.replace(".input e", ".input e(IO=stdin)") + ".printsize e")
        printed = self.entail("derive", "-D-", "p.dl", "--stats", stdin="1\ta\n").stdout
        lines = ["-" * 15, "e", "from\tto", "=" * 15, "1\ta", "=" * 15, "e\t1"]
        self.assertEqual(printed.splitlines(), lines)

    def test_any_number_of_jobs_gives_the_same_bytes(self) -> None:
        dice = random.Random(1)
        edges = (f"n{dice.randrange(30_000)}\tn{dice.randrange(30_000)}\n" for _ in range(24_000))
        self.write("e.facts", "".join(edges))
        program = """
            .decl e, path(a: symbol, b: symbol)
            .decl r(a: symbol, x: float)
            .input e
            path(a, b) :- e(a, b).
            path(a, c) :- path(a, b), path(b, c).
            r(cat(a, b), sum 1 / to_float(strlen(c)) : path(b, c)) :- path(a, b)."""
        alone = self.derive(program)
        self.assertGreater(len(alone), 50_000)
        self.assertEqual(alone, sorted(alone))
        for jobs in "2", "5":
            self.assertEqual(self.derive(program, "--jobs", jobs), alone)


if __name__ == "__main__":
    unittest.main()
