"""Pictures of proofs and searches. The tests of the web pages need Chromium on the PATH."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from typing import Any

from tests.support.program import PATIENCE_SECONDS, ROOT, ProgramTest

CHROMIUM = shutil.which("chromium")
OFFLINE = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()

MARKUP = '</script><img src=x> "&amp; \\N'
PROGRAM = r"""
markup('</script><img src=x> "&amp; \\N').
odd(File) :-
    markup(Text),
    search(Text, ==(end), [_, Text, end, 1]>>true, _, [show(=), draw(File)]).
branch(Tree, Index, Child) :- is_list(Tree), nth1(Index, Tree, Child).
tree(File) :- game_search([[[2, 3], [5, 9]], [[0], [7, 4]]], branch, =, _, [draw(File)]).
chain(0, proof(p(0), fact(none), [])) :- !.
chain(N, proof(p(N), rule(step, none, []), [Below, Below])) :- M is N - 1, chain(M, Below).
"""

# Runs in the page, and leaves what `steps` returns in the title.
PROBE = """<script>
const count = (selector) => document.querySelectorAll(selector).length;
const shown = () => count(".node:not(.absent)");
const click = (selector) => document.querySelector(selector).dispatchEvent(new Event("click"));
const text = (selector) => document.querySelector(selector).innerText;
document.title = JSON.stringify((() => { %s })());
</script></body>"""


class Pictures(ProgramTest):
    def draw(self, goal: str, status: int = 0) -> str:
        program = self.write("program.pl", PROGRAM)
        puzzle = ROOT / "examples/search/eight_puzzle.pl"
        return self.entail("-g", goal, "-t", "halt", program, puzzle, status=status).stderr

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")


class FileTest(Pictures):
    def test_text_stays_text_in_svg_and_json(self) -> None:
        self.draw("odd('a.svg'), odd('a.json')")
        labels = [node.text for node in ElementTree.fromstring(self.read("a.svg")).iter()]
        self.assertIn(MARKUP, labels)
        self.assertEqual(json.loads(self.read("a.json"))["vertices"][0]["label"], MARKUP)

    def test_pruned_branches_and_the_best_line_are_marked(self) -> None:
        self.draw("tree('a.json')")
        tones: dict[str, list[str]] = {}
        for vertex in json.loads(self.read("a.json"))["vertices"]:
            tones.setdefault(vertex["tone"], []).append(vertex["label"])
        self.assertEqual(sorted(tones["pruned"]), ["9", "[7,4]"])
        self.assertEqual(tones["solution"][1:], ["[[2,3],[5,9]]", "[2,3]", "3"])

    def test_a_full_picture_still_has_the_solution(self) -> None:
        self.draw("solve([strategy(breadth_first), max_drawn(6), draw('a.json')])")
        vertices = json.loads(self.read("a.json"))["vertices"]
        self.assertEqual(sum(vertex["tone"] == "solution" for vertex in vertices), 6)

    def test_without_graphviz(self) -> None:
        self.environment["PATH"] = str(self.folder)
        self.assertIn("install the package graphviz", self.draw("tree('a.svg')", status=2))
        self.assertFalse((self.folder / "a.svg").exists())
        self.draw("tree('a.dot'), tree('a.html')")
        self.assertIn("digraph", self.read("a.dot"))
        self.assertIn("install the package graphviz", self.read("a.html"))


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class PageTest(Pictures):
    def probe(self, name: str, steps: str) -> Any:
        page = self.write("probe.html", self.read(name).replace("</body>", PROBE % steps))
        command = [str(CHROMIUM), *OFFLINE, f"--user-data-dir={self.folder / 'profile'}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        document = subprocess.run(
            [*command, "--dump-dom", page.as_uri()],
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=True,
        ).stdout
        return json.loads(html.unescape(re.findall("<title>(.*?)</title>", document)[0]))

    def test_a_search_is_replayed_beside_open_and_closed(self) -> None:
        self.draw("solve([draw('a.html')])")
        steps = """
            const seen = [shown(), count(".node.solution")];
            click("#first"); seen.push(shown(), count(".node.solution"));
            click("#forward"); seen.push(shown(), count("#row .item"));
            const row = text("#row");
            click("#last"); click("#v0"); seen.push(shown());
            click("#v0"); seen.push(shown());
            return [seen, row];"""
        seen, row = self.probe("a.html", steps)
        self.assertEqual(seen, [14, 6, 1, 0, 4, 4, 1, 14])
        self.assertRegex(row, r"(?s)OPEN.*g=1 h=3 f=4.*CLOSED.*g=0 h=4 f=4")

    def test_a_refutation_folds_and_its_text_stays_text(self) -> None:
        name = MARKUP.replace("\\", "\\\\")
        self.write("a.p", f"fof(a, axiom, '{name}'). fof(b, conjecture, '{name}').")
        self.write("a.html", self.entail("prove", "--format", "html", "a.p").stdout)
        steps = """
            const before = [count(".line"), count("img"), text("#outline").includes("<img src=x>")];
            click("#fold");
            return [before[0] === shown(), before[1], before[2], count(".line")];"""
        self.assertEqual(self.probe("a.html", steps), [True, 0, True, 1])

    def test_a_huge_proof_opens_in_part_and_can_be_searched(self) -> None:
        self.draw("chain(20000, Proof), draw_proof(Proof, 'a.html')")
        steps = """
            const seen = [shown(), count(".line") < 400];
            const find = document.getElementById("find");
            find.value = "p(7)"; find.oninput();
            click(".line button");
            return [...seen, count(".line"), text(".line:last-child .label")];"""
        self.assertEqual(self.probe("a.html", steps), [400, True, 3, "p(6)"])
