// Conjunctive normal form by the distributive law.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

struct TooManyLiterals {};

// The clauses of a formula in negation normal form, whose quantifiers are universal and renamed
// apart. Throws TooManyLiterals if multiplying out would give more than `max_literals`.
std::vector<Literals> distribute(
    const FormulaStore& formulas, Formula formula, Meter& meter,
    std::size_t max_literals = std::numeric_limits<std::size_t>::max());

// Drops repeated literals, and keeps the order of the rest. False if the clause is a tautology.
bool tidy(Literals& clause);

}  // namespace entail::prover
