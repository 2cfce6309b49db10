#include "repl/terminal/keyboard.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "repl/console.hpp"

namespace entail::repl {
namespace {

// The terminal's own simple editing, which leaves alone whatever is on the line already.
std::optional<std::string> read_plain_line() {
  std::array<char, 4096> line;
  const ssize_t size = read(STDIN_FILENO, line.data(), line.size());
  if (size < 0 && errno == EINTR) return std::nullopt;
  return std::string(line.data(), size > 0 ? static_cast<std::size_t>(size) : 0);
}

}  // namespace

LineEditor& Keyboard::editor() {
  if (!editor_) editor_.emplace(names_, history_file_);
  return *editor_;
}

std::optional<std::string> Keyboard::read_line(std::optional<std::string_view> prompt) {
  const bool edits = prompt && is_terminal(stdout);
  if (!edits) print_message(prompt.value_or(""));
  std::optional<std::string> line = edits ? editor().read_line(*prompt) : read_plain_line();
  // Ctrl-C and Ctrl-D leave the cursor on the line.
  if (!line || line->empty()) print_message("\n");
  return line;
}

// Ctrl-C is a key here, and the end of input reads as Ctrl-D.
char Keyboard::read_key() {
  termios normal{};
  tcgetattr(STDIN_FILENO, &normal);
  termios raw = normal;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  char key = '\x04';
  if (read(STDIN_FILENO, &key, 1) != 1) key = '\x04';
  // The rest of an arrow key or of a wide character must not be taken for more keys.
  if (key == '\x1b' || (key & 0x80) != 0) tcflush(STDIN_FILENO, TCIFLUSH);
  tcsetattr(STDIN_FILENO, TCSANOW, &normal);
  return key;
}

bool Keyboard::shows_colour() const { return wants_colour(stdout); }

}  // namespace entail::repl
