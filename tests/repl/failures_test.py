"""Full disks, closed descriptors and files that cannot be read, for every command."""

import subprocess

from tests.support.program import ENTAIL, PATIENCE_SECONDS, ProgramTest


class Failures(ProgramTest):
    def fails(self, script: str) -> str:
        """Runs a line of shell in which $0 is the program, and gives its message."""
        run = subprocess.run(
            ["bash", "-c", script, ENTAIL], cwd=self.folder, stdin=subprocess.DEVNULL,
            capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False,
        )
        self.assertEqual(run.returncode, 2, script + "\n" + run.stderr[:1000])
        return run.stderr.lower()

    def test_a_full_disk(self) -> None:
        self.write("a.pl", "p(1).\nq(X) :- p(X).\n")
        self.write("a.p", "fof(a, axiom, p).\nfof(c, conjecture, p).\n")
        self.write("proof", self.entail("prove", "a.p").stdout)
        for arguments in (
            "-g 'write(a)' -t halt", "<<< 'X = 1. Y = 2.'", "query 'q(X)' a.pl", "prove a.p",
            "clausify a.p", "check a.p proof", "derive a.pl", "--help",
        ):
            self.assertIn("no space left", self.fails(f'"$0" {arguments} > /dev/full'))

    def test_a_directory_for_a_file(self) -> None:
        for ending in "pl", "p", "dl", "csv":
            (self.folder / f"d.{ending}").mkdir()
        for arguments in (
            "d.pl", "< d.pl", "query true d.csv", "query true - < d.pl", "prove d.p", "clausify d.p",
            "check d.p d.p", "derive d.dl", "derive d.pl",
        ):
            self.assertIn("is a directory", self.fails(f'"$0" {arguments}'))

    def test_a_file_does_not_take_the_place_of_closed_output(self) -> None:
        self.fails('"$0" -g "open(a, write, _), write(astray), flush_output" -t halt >&-')
        self.assertEqual((self.folder / "a").read_text(), "")

    def test_a_table_that_cannot_be_written_leaves_the_old_one(self) -> None:
        table = self.write("a.csv", "old\n")
        goal = "findall(r(N), between(1, 999, N), Rows), csv_write_file('a.csv', Rows)"
        self.assertIn("too large", self.fails(f'ulimit -f 1; "$0" -g "{goal}" -t halt'))
        self.assertEqual(table.read_text(), "old\n")

    def test_a_failed_write_names_its_file(self) -> None:
        message = self.fails("\"$0\" -g \"tell('/dev/full'), write(a), flush_output\"")
        self.assertIn("/dev/full: no space left", message)
