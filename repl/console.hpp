// Results go to standard output; diagnostics and progress go to standard error.
#pragma once

#include <cstdio>
#include <string_view>

#include "entail/error.hpp"

namespace entail::repl {

// Buffered. Both throw FileError when the disk is full; main() makes the last flush.
void print(std::string_view text);
void flush_output();

// To standard error, after any results that wait in the buffer.
void print_message(std::string_view text);
void report(const Diagnostic& diagnostic);

bool is_terminal(std::FILE* stream);

// True on a terminal, unless NO_COLOR is set or TERM is "dumb".
bool wants_colour(std::FILE* stream);

}  // namespace entail::repl
