// For built-ins that find all their answers at once and give them one by one.
#pragma once

#include "engine/backward/machine.hpp"

namespace entail {

// Unifies `pattern` with each item of the list `answers` in turn. The last leaves no choice point.
Outcome unify_with_each(Machine& m, Cell pattern, Cell answers);

}  // namespace entail
