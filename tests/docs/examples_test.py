"""Runs the examples of the manual, each page in a folder of its own.

block                        what is done with it
any, opening with a comment  saved as the file that the comment names, such as `% family.pl`
console                      each `$` line is run by bash, and must print the lines after it; if
                             those have `?-` prompts, the queries are typed at a terminal
sh                           each `scripts/run` line with arguments must succeed
cpp                          joined into one program by CMakeLists.txt, which must print what the
                             `// prints:` comments say

An indented block is a synopsis, and is not run.
"""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.support.program import ENTAIL, PATIENCE_SECONDS, ROOT
from tests.support.terminal import Terminal, TerminalTest

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#!.*\n)?(?:%|//) (\w+\.\w+)\n")
# The predicate reference is generated, and has a test of its own.
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/predicates.md"})]


def pieces(text: str, prompt: str) -> list[tuple[str, str]]:
    """Each line that starts with the prompt, with the text up to the next."""
    parts = re.split(rf"^{re.escape(prompt)}(.*)\n", text, flags=re.MULTILINE)
    return list(zip(parts[1::2], parts[2::2]))


class Examples(TerminalTest):
    def test_pages(self) -> None:
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                self.replay(page.read_text(encoding="utf-8"))

    def replay(self, page: str) -> None:
        self.assertNotRegex(BLOCK.sub("", page), r"(?m)^    (\$|\?-) ", "use a console block")
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        shutil.copytree(ROOT / "examples/logic", self.folder, dirs_exist_ok=True)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{self.environment['PATH']}"
        (self.folder / "bin").mkdir()
        (self.folder / "bin/entail").symlink_to(ENTAIL)

        blocks = BLOCK.findall(page)
        for language, block in blocks:
            if name := FILE_NAME.match(block):
                self.write(name[1], block)
            elif language == "console":
                for command, output in pieces(block, "$ "):
                    self.run_command(command, output)
            elif language == "sh":
                for arguments in re.findall(r"^scripts/run +([^#\s].*)", block, re.MULTILINE):
                    self.entail(*shlex.split(arguments, comments=True))
            else:
                self.assertIn(language, ("cpp", "cmake"), f"nothing runs this block:\n{block}")
        if code := "".join(block for language, block in blocks if language == "cpp"):
            program = Path(ENTAIL).parent / "tests/docs/embedding"
            printed = "\n".join(re.findall(r"// prints: (.*)", code))
            self.run_command(shlex.quote(str(program)), printed)

    def run_command(self, command: str, output: str) -> None:
        shown_file = re.fullmatch(r"cat (\S+)", command)
        if shown_file and not (self.folder / shown_file[1]).exists():
            self.write(shown_file[1], output)
        elif output.startswith("?- "):
            terminal = self.start(*shlex.split(command)[1:])
            for query, reply in pieces(output, "?- "):
                self.assertEqual(self.converse(terminal, query, reply), reply.strip(), query)
        else:
            run = subprocess.run(
                ["bash", "-c", command],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=PATIENCE_SECONDS,
                check=False,
            )
            self.assertEqual(run.stdout.rstrip(), output.rstrip(), command)
            self.assertIn(run.returncode, (1, 2) if "error: " in output else (0,), command)

    def converse(self, terminal: Terminal, query: str, reply: str) -> str:
        terminal.enter(query)
        shown = ""
        for answer in re.findall(r"(.*) ;\n", reply):
            shown += terminal.expect(re.escape(answer))
            terminal.press(";")
        return (shown + terminal.until_prompt()).strip()
