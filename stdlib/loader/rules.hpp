// Translates `Head, Guard => Body`, whose head matches a call without binding it.
#pragma once

#include <optional>

#include "engine/term/heap.hpp"

namespace entail {

// A clause whose body tests the arguments, runs the guard, cuts, and runs Body.
std::optional<Cell> translate_rule(Heap& heap, Cell rule);

}  // namespace entail
