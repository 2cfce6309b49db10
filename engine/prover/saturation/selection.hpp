// Literal selection. Answer literals are never eligible.
#pragma once

#include "engine/prover/saturation/active_set.hpp"

namespace entail::prover {

constexpr bool is_complete(Selection selection) { return selection <= Selection::maximal; }

// Moves the literals that the strategy makes eligible to the front, and counts them.
void select_literals(Workspace& workspace, ActiveSet& active, Clause& clause);

void select_all_literals(const Workspace& workspace, Clause& clause);

}  // namespace entail::prover
