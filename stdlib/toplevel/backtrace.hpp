// Where an error was raised. By the time it is known to be uncaught the stack is gone, so the
// top of the stack is noted at every error.
#pragma once

#include "engine/backward/machine.hpp"
#include "entail/error.hpp"

namespace entail {

void record_backtraces(Machine& machine);

// The message for `ball`, followed by the program's clauses that were waiting for the goal.
Diagnostic describe_uncaught(Machine& machine, Cell ball);

}  // namespace entail
