"""Runs the programs in bounded/, which write files or must stay within a time and a memory limit.

A line `% limits: seconds=N megabytes=N` sets them. Time is CPU time.
"""

import os
import re
import subprocess
from pathlib import Path

from tests.support.program import ENTAIL, IS_SANITIZED, ProgramTest

DEFAULT_LIMITS = {"seconds": 10, "megabytes": 256}


class Bounded(ProgramTest):
    def check(self, program: Path) -> None:
        stated = re.findall(r"(seconds|megabytes)=(\d+)", program.read_text(encoding="utf-8"))
        limits = DEFAULT_LIMITS | {name: int(value) for name, value in stated}
        command = [ENTAIL, "-g", "main", "-t", "halt", str(program)]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        self.assertEqual(output, program.with_suffix(".output").read_bytes())
        if not IS_SANITIZED:
            self.assertLessEqual(usage.ru_utime + usage.ru_stime, limits["seconds"])
            self.assertLessEqual(usage.ru_maxrss // 1024, limits["megabytes"])

    def test_programs(self) -> None:
        programs = sorted(Path(__file__).with_name("bounded").resolve().glob("*.pl"))
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program.stem):
                self.check(program)
