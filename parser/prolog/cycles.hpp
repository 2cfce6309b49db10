// Finds where to cut a cyclic term so that it can be written.
#pragma once

#include <vector>

#include "engine/term/cell.hpp"

namespace entail::prolog {

// Compound subterms such that every cycle passes through one, in the order that they are met.
std::vector<Cell> cycle_entries(Cell term);

}  // namespace entail::prolog
