#!/usr/bin/env python3
"""Writes docs/predicates.md from the comments on the predicates under stdlib/.

A comment is one line per form, then its sentences:

    %!  name(+In, -Out) is det.        //! name(+In, -Out) is det.
    %   What it does.                  // What it does.

The first sentence of a file is the title of its section.
"""

import itertools
import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "predicates.md"
LIBRARY = ROOT / "stdlib" / "library"
INTRODUCTION = """\
# Predicates

Generated from the source by `scripts/reference.py`. `help(Name)` shows the same at the prompt.

An argument marked `+` is an input, `-` an output, `?` either, `@` left untouched, and `:` a goal or
a name that is taken in the caller's module. A predicate is `det` if it succeeds once, `semidet` if
at most once, `multi` if at least once, and `nondet` otherwise. `//` marks a grammar rule.
"""
DETERMINISM = re.compile(r"\s+is (det|semidet|multi|nondet|failure|erroneous)\.?$")
QUOTED = r"'(?:[^'\\]|\\.)*'"
NAME = rf"[a-z]\w*|{QUOTED}|[-+*/\\^<>=~:.?@#&$]+|[!;,|]"
ARGUMENT = r"[-+?@:]*[A-Z_]\w*"


@dataclass
class Entry:
    forms: list[str]
    text: str


@dataclass
class Section:
    title: str
    origin: str
    entries: list[Entry]


def count_arguments(arguments: str) -> int:
    flat, nested = re.sub(QUOTED, "", arguments), 1
    while nested:
        flat, nested = re.subn(r"[(\[{][^()\[\]{}]*[)\]}]", "", flat)
    return flat.count(",") + 1


def indicator(form: str) -> str:
    """Name/Arity for a form such as `name(+A, -B) is det.` or `+A =:= +B is semidet.`"""
    head = DETERMINISM.sub("", form)
    slashes = "//" if head.endswith("//") else "/"
    head = head.removesuffix("//")
    if match := re.fullmatch(rf"\(?({NAME})\)?(?:\((.*)\))?", head):
        name, arity = match[1], count_arguments(match[2]) if match[2] else 0
    elif match := re.fullmatch(rf"\(?{ARGUMENT}\s*({NAME})\s*{ARGUMENT}\)?", head):
        name, arity = match[1], 2
    elif match := re.fullmatch(rf"({NAME})\s+{ARGUMENT}", head):
        name, arity = match[1], 1
    else:
        raise ValueError(f"cannot read the form {form!r}")
    bare = name[1:-1] if name.startswith("'") else name
    return f"{bare}{slashes}{arity}"


def entries_of(lines: list[str], mark: str) -> Iterator[Entry]:
    def kind(line: str) -> str:
        return "form" if line.startswith(f"{mark}!") else "text" if line.startswith(mark) else ""

    runs = [(key, list(run)) for key, run in itertools.groupby(lines, kind)]
    for (key, forms), (next_key, text) in itertools.pairwise(runs):
        if key == "form":
            words = " ".join(line.removeprefix(mark) for line in text) if next_key == "text" else ""
            yield Entry([form[len(mark) + 1 :].strip() for form in forms], " ".join(words.split()))


def origin_of(path: Path, source: str) -> str:
    if path.suffix == ".cpp" or ":- module('$" in source:
        return "Built in."
    library = f"`library({path.relative_to(LIBRARY).with_suffix('')})`"
    if "\n% Not autoloaded" in source:
        return f"Import {library} to use these."
    return f"From {library}, which loads on first use."


def section_of(path: Path) -> Section:
    source = path.read_text(encoding="utf-8")
    mark = "%" if path.suffix == ".pl" else "//"
    lines = [line.strip() for line in source.splitlines()]
    opening = itertools.takewhile(lambda line: line.startswith(mark), lines)
    words = " ".join(line.removeprefix(mark).strip() for line in opening)
    title = re.split(r"[.:](?: |$)", words)[0] or path.stem
    return Section(title, origin_of(path, source), list(entries_of(lines, mark)))


def sections() -> list[Section]:
    paths = sorted(path for kind in ("cpp", "pl") for path in (ROOT / "stdlib").rglob(f"*.{kind}"))
    found = [section for section in map(section_of, paths) if section.entries]
    return sorted(found, key=lambda section: (section.origin != "Built in.", section.title.lower()))


def page() -> str:
    blocks = [INTRODUCTION.rstrip()]
    for section in sections():
        blocks += [f"## {section.title}", section.origin]
        for entry in section.entries:
            names = dict.fromkeys(map(indicator, entry.forms))
            blocks.append("### " + " ".join(f"`{name}`" for name in names))
            blocks.append("\n".join(f"    {form}" for form in entry.forms))
            blocks.append(
                textwrap.fill(entry.text, 100, break_long_words=False, break_on_hyphens=False)
            )
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    try:
        PAGE.write_text(page(), encoding="utf-8")
    except ValueError as error:
        sys.exit(f"reference.py: {error}")
