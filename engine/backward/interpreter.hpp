#pragma once

#include "engine/backward/instruction.hpp"

namespace entail {

// Runs from `start`, in native code where there is some, until a `stop` instruction; returns that.
const Instruction& interpret(Machine& m, const Instruction* start);

}  // namespace entail
