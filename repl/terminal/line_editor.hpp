// Line editing through libedit: history that persists, reverse search and completion.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "repl/terminal/completion.hpp"

struct editline;
struct history;

namespace entail::repl {

// Reads standard input, which must be a terminal. The terminal is in its normal mode between calls.
class LineEditor {
 public:
  explicit LineEditor(NameSource names);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  // A line with its end; empty at the end of input; nothing after Ctrl-C.
  std::optional<std::string> read_line(std::string_view prompt);

  // Adds one entry, of any number of lines, to the history and to its file.
  void remember(const std::string& entry);

 private:
  static LineEditor& owner_of(editline* editor);
  unsigned char complete_word();

  NameSource names_;
  std::string prompt_;
  std::string history_file_;
  std::unique_ptr<history, void (*)(history*)> history_;
  std::unique_ptr<editline, void (*)(editline*)> editor_;
};

}  // namespace entail::repl
