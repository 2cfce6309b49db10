"""Drives the real prompt through a pseudo-terminal."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

from tests.support.program import ENTAIL, ProgramTest

CTRL_A, CTRL_C, CTRL_D, CTRL_E, CTRL_R, TAB = "\x01", "\x03", "\x04", "\x05", "\x12", "\t"
UP, LEFT, BACKSPACE = "\x1b[A", "\x1b[D", "\x7f"
PATIENCE_SECONDS = 30


class Terminal:
    def __init__(self, test: ProgramTest, arguments: tuple[str, ...]) -> None:
        self.unread = b""
        self.keyboard, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        self.process = subprocess.Popen(
            [ENTAIL, "-q", *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=test.folder,
            env=test.environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(device)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def expect(self, pattern: str) -> str:
        """Waits for a match, and returns the text since the previous one."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.search(pattern.encode(), self.unread)):
            ready = select.select([self.keyboard], [], [], max(0, deadline - time.monotonic()))[0]
            try:
                text = os.read(self.keyboard, 1 << 16) if ready else b""
            except OSError:  # the program has ended
                text = b""
            if not text:
                raise AssertionError(f"no {pattern!r} in {self.unread.decode(errors='replace')!r}")
            self.unread += text.replace(b"\r", b"")
        seen, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return seen.decode()

    def type(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def press(self, key: str) -> None:
        """Types once the program is waiting for a single key."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while termios.tcgetattr(self.keyboard)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.001)
        self.type(key)

    def until_prompt(self) -> str:
        return re.sub(r"(\[debug\] )?\?- $", "", self.expect(r"(^|\n)(\[debug\] )?\?- $"))

    def enter(self, line: str) -> None:
        """Types a line, and passes over its echo."""
        self.type(line + "\n")
        self.expect("\n")

    def ask(self, line: str) -> str:
        self.enter(line)
        return self.until_prompt().strip()


class TerminalTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment |= {"TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C"}
        self.environment.pop("ENTAIL_HISTORY", None)

    def start(self, *arguments: str) -> Terminal:
        terminal = Terminal(self, arguments)
        self.addCleanup(terminal.close)
        terminal.until_prompt()
        return terminal
