// The truth of a formula in a finite model, by Tarski's definition. It knows nothing of clauses
// or of how the model was found.
#pragma once

#include "engine/prover/formula/theory.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::prover {

// Free variables are universal. Throws OutOfBudget.
bool holds(Theory& theory, const Model& model, Formula formula, Meter& meter);

// With these values for the free variables, which must be all of them.
bool holds_at(const Theory& theory, const Model& model, Formula formula,
              std::span<const Term> variables, std::span<const Element> values, Meter& meter);

}  // namespace entail::prover
