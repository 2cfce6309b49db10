// Results go to standard output; diagnostics and progress go to standard error.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "entail/error.hpp"

namespace entail::repl {

// If one of the three is closed, the next file to be opened would take its place, and be written
// to by mistake. This fills it with one that is empty and refuses writing.
void reserve_standard_descriptors();

// Buffered. Both throw FileError when the disk is full; main() makes the last flush.
void print(std::string_view text);
void flush_output();

// To standard error, after any results that wait in the buffer.
void print_message(std::string_view text);
void report(const Diagnostic& diagnostic);

// One line on standard error, rewritten in place. Erase it before anything else is shown.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  void show(const std::string& text);
  void erase();

 private:
  bool is_shown_ = false;
};

bool is_terminal(std::FILE* stream);

// True on a terminal, unless NO_COLOR is set or TERM is "dumb".
bool wants_colour(std::FILE* stream);

}  // namespace entail::repl
