// Applies the hooks term_expansion/2,4 and goal_expansion/2,4. Those of a module apply to it and
// to the modules below it: a module's own first, then user's, then system's.
#pragma once

#include <optional>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"

namespace entail {

bool is_expansion_hook(const Machine& m, Functor functor);
bool has_expansion_hooks(Machine& m, Module& module);

// Expands the term, translates grammar rules, then expands goals. Gives a term or a proper list.
std::optional<Cell> expand_term(Machine& m, Module& module, Cell term);

}  // namespace entail
