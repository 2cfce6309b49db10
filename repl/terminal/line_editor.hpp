// Line editing through libedit: history that persists, reverse search and completion.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "repl/terminal/completion.hpp"
#include "repl/terminal/held_signals.hpp"
#include "repl/terminal/history.hpp"

struct editline;

namespace entail::repl {

// Reads standard input, which must be a terminal. The terminal is in its normal mode between calls.
class LineEditor {
 public:
  LineEditor(NameSource names, std::string history_file);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  // A line with its end; empty at the end of input; nothing after Ctrl-C.
  std::optional<std::string> read_line(std::string_view prompt);

  void remember(const std::string& entry) { history_.add(entry); }

 private:
  static LineEditor& owner_of(editline* editor);
  bool wait_for_key();
  int read_character(wchar_t* character);
  unsigned char complete_word();

  NameSource names_;
  std::string prompt_;
  QueryHistory history_;
  std::unique_ptr<editline, void (*)(editline*)> editor_;
  std::optional<HeldSignals> signals_;  // while a line is read
};

}  // namespace entail::repl
