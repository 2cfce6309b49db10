"""What `cmake --install` lays down is enough for a user, and for another project."""

import subprocess
from pathlib import Path

from tests.support.program import ENTAIL, ROOT, ProgramTest

BUILD = Path(ENTAIL).parent


class Install(ProgramTest):
    def output_of(self, *command: str | Path) -> str:
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.output_of("cmake", "--install", BUILD, "--prefix", self.prefix)

    def test_the_program_has_its_libraries_and_its_man_page(self) -> None:
        answer = self.output_of(self.prefix / "bin/entail", "query", "last([a, b], X)")
        self.assertEqual(answer, "X = b\n")
        manual = (self.prefix / "share/man/man1/entail.1").read_text(encoding="utf-8")
        self.assertIn(".SS entail prove\n", manual)

    def test_the_example_builds_through_find_package(self) -> None:
        source, prefix = ROOT / "examples/embed", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.output_of("cmake", "-G", "Ninja", "-S", source, "-B", "embed", prefix)
        self.output_of("cmake", "--build", "embed")
        self.assertEqual(
            self.output_of("embed/embed").splitlines(),
            ["O'Brien may read it", "Lee may read it", "Ada may read it",
             "gave up: the time limit was reached", "Theorem"],
        )
