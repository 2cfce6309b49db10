// Goals answered by forward chaining, restricted by their bound arguments.
#pragma once

#include "engine/backward/machine.hpp"

namespace entail::forward {

// Unifies `pattern` with a term that holds the goal's variables, and `answers` with the list of its
// distinct instances.
Outcome find_answers(Machine& m, Module& module, Cell goal, Cell pattern, Cell answers);

// Unifies `steps` with the derivation of the goal's first answer, as forward_derivation/2 describes
// it, except that a fact's reason is just `fact`.
Outcome find_derivation(Machine& m, Module& module, Cell goal, Cell steps);

}  // namespace entail::forward
