// Checks that ground clauses are unsatisfiable. A SAT solver suggests lemmas, but is not believed:
// each lemma, and at last the empty clause, must follow by unit propagation.
#pragma once

#include <span>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover::check {

// Each atom is taken as a proposition.
bool is_unsatisfiable(std::span<const Literals> clauses, Meter& meter);

}  // namespace entail::prover::check
