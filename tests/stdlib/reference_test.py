"""docs/predicates.md is current and leaves nothing out."""

import re
import unittest

from scripts import reference

ROW = re.compile(r'\{"((?:[^"\\]|\\.)+)", (\d+),')
HEADER = re.compile(r"^:- module\(([^]]*)\]", re.M)
EXPORT = re.compile(r"(?<![\w$'])([a-z]\w*)(//?)(\d+)")


def public_predicates() -> set[str]:
    found = set()
    for path in (reference.ROOT / "stdlib").rglob("*.cpp"):
        source = path.read_text(encoding="utf-8")
        for table in re.findall(r"BuiltinRow[^;(]*\(?\{(.*?)\}\)?;", source, re.S):
            found |= {f"{name}/{arity}".replace("\\\\", "\\") for name, arity in ROW.findall(table)}
    for path in reference.LIBRARY.rglob("*.pl"):
        header = HEADER.search(path.read_text(encoding="utf-8"))
        assert header is not None
        found |= {"".join(parts) for parts in EXPORT.findall(header[1])}
    return {name for name in found if not name.startswith("$")}


class Reference(unittest.TestCase):
    def test_is_current(self) -> None:
        is_current = reference.PAGE.read_text(encoding="utf-8") == reference.page()
        self.assertTrue(is_current, "run scripts/reference.py")

    def test_describes_every_public_predicate(self) -> None:
        entries = [entry for section in reference.sections() for entry in section.entries]
        described = {reference.indicator(form) for entry in entries for form in entry.forms}
        self.assertEqual(sorted(public_predicates() - described), [])
        self.assertEqual([entry.forms for entry in entries if not entry.text], [])
