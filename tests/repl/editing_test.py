"""Line editing, completion and history at the prompt."""

import signal
import termios

from tests.support.terminal import (
    BACKSPACE, CTRL_A, CTRL_C, CTRL_D, CTRL_E, CTRL_R, LEFT, TAB, UP, Terminal, TerminalTest,
)


def complete(terminal: Terminal, start: str, shown: str) -> None:
    terminal.type(start + TAB)
    terminal.expect(shown)


class Editing(TerminalTest):
    def test_the_cursor_moves_and_text_is_inserted(self) -> None:
        keys = f"is 1 + 39{BACKSPACE}{LEFT}2{CTRL_A}X {CTRL_E}."
        self.assertEqual(self.start().ask(keys), "X = 24.")

    def test_chinese_is_edited_by_characters_in_the_c_locale(self) -> None:
        keys = f"X = 父亲们{BACKSPACE}, atom_length(X, N)."
        self.assertEqual(self.start().ask(keys), "X = 父亲,\nN = 2.")

    def test_ctrl_c_drops_a_half_typed_query(self) -> None:
        terminal = self.start()
        terminal.enter("X = (1,")
        terminal.expect(r"\|    ")
        terminal.type("half")
        terminal.expect("half")
        terminal.type(CTRL_C)
        self.assertEqual(terminal.until_prompt(), "\n")
        self.assertEqual(terminal.ask("X = 2."), "X = 2.")

    def test_ctrl_d_leaves_with_success_even_after_an_error(self) -> None:
        terminal = self.start()
        terminal.ask("atom_length(_, _).")
        terminal.type(CTRL_D)
        self.assertEqual(terminal.process.wait(30), 0)

    def test_editing_goes_on_after_the_process_was_stopped(self) -> None:
        terminal = self.start()
        terminal.type("X = 1")
        terminal.expect("X = 1")
        terminal.process.send_signal(signal.SIGSTOP)
        mode = termios.tcgetattr(terminal.keyboard)
        mode[3] |= termios.ICANON | termios.ECHO  # as a shell would
        termios.tcsetattr(terminal.keyboard, termios.TCSANOW, mode)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.expect(r"\?- X = 1")
        self.assertEqual(terminal.ask(f"{LEFT}2{CTRL_E}."), "X = 21.")

    def test_the_terminal_is_left_in_its_normal_mode_on_a_signal(self) -> None:
        terminal = self.start()
        terminal.process.terminate()
        self.assertEqual(terminal.process.wait(30), -signal.SIGTERM)
        self.assertTrue(termios.tcgetattr(terminal.keyboard)[3] & termios.ICANON)

    def test_colour_is_shown_unless_refused(self) -> None:
        self.assertEqual(self.start().ask("fail."), "false.")
        del self.environment["NO_COLOR"]
        self.assertEqual(self.start().ask("fail."), "\x1b[1;31mfalse.\x1b[0m")


class Completion(TerminalTest):
    def test_predicates_and_atoms_of_the_program(self) -> None:
        self.write("family.pl", "grandmother(wilhelmina).\n")
        terminal = self.start("family.pl")
        complete(terminal, "grandm", "other")
        complete(terminal, "(wilh", "elmina")
        self.assertEqual(terminal.ask(")."), "true.")

    def test_library_predicates_that_are_not_loaded_yet(self) -> None:
        complete(self.start(), "list_to_ass", "oc")

    def test_several_choices_are_listed(self) -> None:
        complete(self.start(), "atom_c", r"atom_chars +atom_codes +atom_concat")

    def test_file_names(self) -> None:
        self.write("data/家族.pl", "loaded.\n")
        terminal = self.start()
        complete(terminal, "consult('da", "ta/")
        complete(terminal, "", "家族.pl'")
        self.assertEqual(terminal.ask("), loaded."), "true.")

    def test_a_pasted_tab_is_white_space(self) -> None:
        self.assertEqual(self.start().ask("X = atom_len\t, Y = 1."), "X = atom_len,\nY = 1.")


class History(TerminalTest):
    def test_a_query_of_several_lines_is_one_entry_in_the_next_session(self) -> None:
        first = self.start()
        first.enter("X = 父, % why")
        first.expect(r"\|    ")
        first.ask("Y = 2.")
        second = self.start()
        self.assertTrue(second.ask(UP).endswith("\nX = 父,\nY = 2."))

    def test_sessions_side_by_side_keep_each_others_entries(self) -> None:
        first, second = self.start(), self.start()
        first.ask("X = first.")
        second.ask("X = second.")
        self.assertEqual(self.start().ask(UP + UP), "X = first.")

    def test_a_file_that_holds_something_else_is_left_alone(self) -> None:
        notes = self.write("notes", "my notes\n")
        self.environment["ENTAIL_HISTORY"] = str(notes)
        self.start().ask("X = 1.")
        self.assertEqual(notes.read_text(), "my notes\n")

    def test_a_sandbox_writes_no_file(self) -> None:
        self.assertEqual(self.start("--sandbox").ask("X = 1."), "X = 1.")
        self.assertFalse((self.folder / ".entail_history").exists())

    def test_reverse_search(self) -> None:
        terminal = self.start()
        for value in ("apple", "banana", "cherry"):
            terminal.ask(f"X is 1, Y = {value}.")
        terminal.type(CTRL_R + "app\n")
        terminal.expect(r"X = 1,\nY = apple\.")
