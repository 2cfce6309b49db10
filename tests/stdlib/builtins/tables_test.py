"""Tables as facts, and library(csv)."""

from tests.support.program import ProgramTest

CLEAN = "name,age,code,score\nAnn,34,02134,1.5\nBo,,0x1A,2\n"
FACTS = "t('Ann',34,'02134',1.5)\nt('Bo','','0x1A',2.0)\n"
SHOW = "forall((current_predicate(t/N), functor(T, t, N), T), (writeq(T), nl))"


class TablesTest(ProgramTest):
    def facts(self, text: str, options: str = "", name: str = "t.csv") -> str:
        self.write(name, text)
        return self.entail("-g", f"load_files('{name}', [{options}]), {SHOW}", "-t", "halt").stdout

    def refusal(self, text: str) -> str:
        self.write("t.csv", text)
        result = self.entail("-g", f"catch(consult('t.csv'), E, print_message(error, E)), {SHOW}",
                             "-t", "halt", status=1)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_ways_of_saving_give_the_same_facts(self) -> None:
        variants = {
            "clean": CLEAN,
            "excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
            "old mac": CLEAN.replace("\n", "\r"),
            "no last line end": CLEAN.rstrip(),
            "tabs": CLEAN.replace(",", "\t"),
            "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
            "declared": "sep=;\n" + CLEAN.replace(",", ";"),
            "blanks": CLEAN.replace(",", " , "),
            "quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
            "empty rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
            "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
            "title": "Staff\n\n" + CLEAN,
            "padded title": "Staff, 2024;;;\n" + CLEAN.replace(",", ";"),
        }
        for name, text in variants.items():
            with self.subTest(name):
                self.assertEqual(self.facts(text), FACTS)

    def test_quotes_hold_separators_quotes_and_lines(self) -> None:
        self.assertEqual(self.facts('a,b\n"x,""y""","1\r\n2"\n'), "t('x,\"y\"','1\\n2')\n")

    def test_numbers(self) -> None:
        big = "9" * 30
        text = f'a,b,c,d\n{big},"1,234.5",1E5,0.5\n-1,1e-05,7,{big}\n'
        self.assertEqual(self.facts(text), f"t({big},1234.5,'1E5','0.5')\nt(-1,1.0e-5,'7','{big}')\n")

    def test_one_column_and_no_rows(self) -> None:
        self.assertEqual(self.facts("name\nAnn\nBo\n"), "t('Ann')\nt('Bo')\n")
        self.write("t.csv", "a,b\n")
        self.entail("-g", "\\+ t(_, _), table_columns(t, [a-atom, b-atom])", "-t", "halt", "t.csv")

    def test_facts_files_with_a_capital_ending_and_a_line_of_spaces(self) -> None:
        self.write("t.FACTS", "a\tb\n  \nb\tc\n")
        self.entail("-g", "findall(X-Y, t(X, Y), [a-b, b-c])", "-t", "halt", "t.FACTS")

    def test_facts_files_have_no_header_and_no_quotes(self) -> None:
        self.assertEqual(self.facts('1\t"a\n2\t b\n', name="t.facts"), "t(1,'\"a')\nt(2,' b')\n")

    def test_facts_files_do_not_group_digits(self) -> None:
        self.assertEqual(self.facts("1,234\t1.5\n", name="t.facts"), "t('1,234',1.5)\n")

    def test_every_row_of_a_long_file_arrives(self) -> None:
        self.write("t.csv", "n,s\n" + "".join(f'{n},"a""{n % 7}"\n' for n in range(100_000)))
        goal = "aggregate_all(sum(N), (t(N, S), M is N mod 7, atom_concat('a\"', M, S)), 4999950000)"
        self.entail("-g", goal, "-t", "halt", "t.csv")

    def test_a_row_of_endless_cells_is_refused(self) -> None:
        self.assertIn("more than 1000000 cells", self.refusal("a,b" + "," * 1_000_000))

    def test_a_faulty_file_gives_its_line_and_no_facts(self) -> None:
        self.assertRegex(self.refusal("a,b\n1,2\n3\n"), "t.csv:3:1: .* has 1 cell, but line 1 has 2")
        self.assertRegex(self.refusal('a,b\n1,2\n3,"x\n4,y\n'), "t.csv:3:3: .* never closed")
        self.assertRegex(self.refusal('a,b\n3,"x\n4,"y"\n'), "t.csv:2:3: .* not closed")
        self.assertIn("t.csv:3:1", self.refusal("a,b,\n1,2,3\n4,5\n"))

    def test_an_ambiguous_file_names_the_option_that_settles_it(self) -> None:
        for text, option, facts in [
            ("a;b\nx;1,234\n", "decimal(comma)", "t(x,1.234)\n"),
            ("a;b\nx;1.234\n", "decimal(point)", "t(x,1.234)\n"),
            ("x,1\ny,2\n", "header(false)", "t(x,1)\nt(y,2)\n"),
            ("a,b;c\nx,y;z\n", "separator(';')", "t('x,y',z)\n"),
            ("Staff, May\na,b,c\nx,y,z\n", "skip_lines(1)", "t(x,y,z)\n"),
        ]:
            with self.subTest(option):
                self.assertIn(option, self.refusal(text))
                self.assertEqual(self.facts(text, option), facts)

    def test_a_stray_word_among_numbers_is_reported(self) -> None:
        self.write("t.csv", "a,n\nx,1\ny,N/A\nz,3\n")
        result = self.entail("-g", "t(x, '1')", "-t", "halt", "t.csv")
        self.assertRegex(result.stderr, "t.csv:3.*column n is loaded as text.*N/A")

    def test_amounts_and_totals_are_reported(self) -> None:
        self.write("t.csv", "a,n\nx,$1\nTotal,$1\n")
        result = self.entail("-g", "t('Total', '$1')", "-t", "halt", "t.csv")
        self.assertRegex(result.stderr, "t.csv:2.*column n is loaded as text")
        self.assertRegex(result.stderr, "t.csv:3.*looks like a total")

    def test_options_and_reloading(self) -> None:
        self.assertEqual(self.facts("a,b\n1,2\n", "functor(t), text_column(b)", "u.csv"), "t(1,'2')\n")
        self.write("t.csv", CLEAN)
        self.assertEqual(self.entail("-g", f"['t.csv'], {SHOW}", "-t", "halt", "t.csv").stdout, FACTS)

    def test_library_writes_what_it_reads_back(self) -> None:
        rows = "[row(a, 1, 'x,\"y\"'), row('', -2.5, 'p\\nq')]"
        goal = (
            f"R = {rows}, csv_write_file('o.csv', R), csv_read_file('o.csv', Q), Q == R, "
            "phrase(csv(R), Cs), phrase(csv(P), Cs), P == R, phrase_from_file(csv(F), 'o.csv'), "
            "F == R, csv_read_file_row('o.csv', r(_, '-2.5', _), [functor(r), convert(false), line(2)])"
        )
        self.entail("-g", goal, "-t", "halt")
        self.assertEqual((self.folder / "o.csv").read_bytes(), b'a,1,"x,""y"""\r\n,-2.5,"p\nq"\r\n')

    def test_library_reads_a_row_at_a_time(self) -> None:
        self.write("r.csv", 'A;"x\r\n"";y";1\r\n5" Disk;;2\rlast;"";3')
        goal = (
            "open('r.csv', read, S), csv_options(O, [separator(0';), case(down)]), "
            "forall(between(1, 4, _), (csv_read_row(S, Row, O), print(Row), nl))"
        )
        rows = ["row(a,'x\\n\";y',1)", "row('5\" disk','',2)", "row(last,'',3)", "end_of_file"]
        self.assertEqual(self.entail("-g", goal, "-t", "halt").stdout.splitlines(), rows)

    def test_library_checks_the_arity(self) -> None:
        self.write("r.csv", "a,b\nc\n")
        goal = "catch(csv_read_file('r.csv', _), error(E, _), print(E))"
        self.assertEqual(self.entail("-g", goal, "-t", "halt").stdout, "domain_error(row_arity(2),1)")
