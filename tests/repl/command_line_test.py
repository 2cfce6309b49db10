"""Options, help and exit statuses, for every command."""

import re
import subprocess

from tests.support.program import ENTAIL, ProgramTest


class CommandLine(ProgramTest):
    def commands(self) -> list[str]:
        listed = self.entail("--help").stdout.split("Commands")[1].split("Options:")[0]
        return re.findall(r"^  (\w+) ", listed, re.MULTILINE)

    def test_version(self) -> None:
        self.assertRegex(self.entail("--version").stdout, r"^entail \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_examples(self) -> None:
        for command in self.commands():
            self.assertRegex(self.entail(command, "--help").stdout, rf"Examples:\n.*entail {command}")

    def test_a_mistyped_option_gets_a_suggestion(self) -> None:
        self.assertIn("did you mean '--help'?", self.entail("--hlep", status=2).stderr)

    def test_a_full_disk_is_an_error(self) -> None:
        with open("/dev/full", "w", encoding="utf-8") as full:
            run = subprocess.run([ENTAIL, "--help"], stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual(run.returncode, 2)
        self.assertIn(b"no space left on device", run.stderr)
