// Reads first-order logic as textbooks write it. docs/theorem-proving.md describes the notation.
#pragma once

#include "engine/prover/formula/theory.hpp"
#include "parser/source/source.hpp"

namespace entail::textbook {

// Adds the formulas of `source` to `theory`. Those after "?-" are questions, and the others get
// the role `unmarked`. Throws Error at the first fault, and OutOfBudget.
void read_problem(const Source& source, prover::Theory& theory, prover::Meter& meter,
                  prover::Role unmarked = prover::Role::axiom);

}  // namespace entail::textbook
