"""Replays the transcripts of the manual.

A code block whose first line is a comment with a file name is saved as that file. In a `console`
block, each `$` line is run and must print the lines after it; if those hold `?-` prompts, the
queries are typed at a terminal.
"""

import re
import shlex

from tests.support.program import ROOT
from tests.support.terminal import Terminal, TerminalTest


def pieces(text: str, prompt: str) -> list[tuple[str, str]]:
    """Each line that starts with the prompt, with the text up to the next."""
    parts = re.split(rf"^{re.escape(prompt)}(.*)\n", text, flags=re.MULTILINE)
    return list(zip(parts[1::2], parts[2::2]))


class Transcripts(TerminalTest):
    def replay(self, page: str) -> None:
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        commands = 0
        for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            if name := re.match(r"% (\w+\.\w+)\n", block):
                self.write(name[1], block)
            elif language == "console":
                for command, output in pieces(block, "$ "):
                    self.run_command(shlex.split(command)[1:], output)
                    commands += 1
        self.assertGreater(commands, 0)

    def run_command(self, arguments: list[str], output: str) -> None:
        if not output.startswith("?- "):
            self.assertEqual(self.entail(*arguments).stdout.rstrip(), output.rstrip())
            return
        terminal = self.start(*arguments)
        for query, reply in pieces(output, "?- "):
            self.assertEqual(self.converse(terminal, query, reply), reply.strip(), query)

    def converse(self, terminal: Terminal, query: str, reply: str) -> str:
        terminal.enter(query)
        shown = ""
        for answer in re.findall(r"(.*) ;\n", reply):
            shown += terminal.expect(re.escape(answer))
            terminal.press(";")
        return (shown + terminal.until_prompt()).strip()

    def test_tutorial(self) -> None:
        self.replay("tutorial.md")

    def test_command_line(self) -> None:
        self.replay("command-line.md")
