"""Runs the entail program under test, which the variable ENTAIL names."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENTAIL = str(Path(os.environ.get("ENTAIL", ROOT / "build" / "entail")).resolve())
PATIENCE_SECONDS = 120
# Sanitizers multiply time and memory.
IS_SANITIZED = re.search(rb"__[at]san_init", Path(ENTAIL).read_bytes()) is not None


class ProgramTest(unittest.TestCase):
    """Each test runs in a temporary folder of its own, which is also its home."""

    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = os.environ | {"HOME": folder.name, "XDG_STATE_HOME": ""}

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def entail(
        self, *arguments: str | Path, stdin: str = "", status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        """Runs the program to its end and checks its exit status."""
        result = subprocess.run(
            [ENTAIL, *arguments],
            input=stdin,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr[-2000:])
        return result
