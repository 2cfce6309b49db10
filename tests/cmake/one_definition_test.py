"""Two types of one name would have their members merged by the linker, without a word."""

import re
import unittest
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tests.support.program import ROOT

FOLDERS = ("engine", "parser", "stdlib", "repl", "include")
TYPE = re.compile(r"(?:struct|class|enum class) (?:\[\[\w+\]\] |alignas\(.+?\) )?([\w:]+)[^;]*\{")


def linked_types(file: Path) -> Iterator[str]:
    """The qualified names of the outermost types, less those in unnamed namespaces."""
    scope: list[str] = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if opened := re.match(r"namespace ?([\w:]*) \{", line):
            scope.append(opened[1])
        elif line.startswith("}  // namespace"):
            scope.pop()
        elif (defined := TYPE.match(line)) and all(scope):
            yield "::".join([*scope, defined[1]])


class OneDefinition(unittest.TestCase):
    def test_no_type_is_defined_in_two_files(self) -> None:
        homes: dict[str, set[str]] = defaultdict(set)
        for folder in FOLDERS:
            for file in (ROOT / folder).rglob("*.[ch]pp"):
                for name in linked_types(file):
                    homes[name].add(str(file.relative_to(ROOT)))
        self.assertIn("entail::Engine", homes)
        self.assertEqual({name: files for name, files in homes.items() if len(files) > 1}, {})
