// Ctrl-C and closed pipes.
#pragma once

#include <atomic>

namespace entail::repl {

// From now on Ctrl-C raises the flag, for a computation to notice. While the flag stays raised,
// pressing it twice more ends the process, so nothing can make the program deaf.
std::atomic<bool>& catch_interrupts();

// If nobody reads our output any more, the process ends quietly, like any filter. Writing to any
// other closed pipe, or past the file size limit, is an ordinary error.
void handle_failed_writes();

}  // namespace entail::repl
