// Ctrl-C and closed pipes.
#pragma once

#include <atomic>

namespace entail::repl {

// From now on Ctrl-C raises the flag, for a computation to notice. While the flag stays raised,
// pressing it twice more ends the process, so nothing can make the program deaf.
std::atomic<bool>& catch_interrupts();

// Makes writing to a closed pipe, or past the file size limit, an ordinary error. A program that
// catches it and goes on writing to an output that nobody reads is ended.
void handle_failed_writes();

}  // namespace entail::repl
