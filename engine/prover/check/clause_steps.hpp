// Replays one inference between clauses. Every way to apply the rule to the parents is tried, and
// the step holds if one of the results subsumes the clause that is claimed.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/prover/check/matching.hpp"

namespace entail::prover::check {

// The literals of a disjunction of literals, under any universal quantifiers.
std::optional<Literals> as_clause(const FormulaStore& formulas, Formula formula);

// How a step came about. In it, the variables of the second parent are shifted by `offset`.
struct Replay {
  std::uint32_t offset = 0;
  std::vector<std::pair<Term, Term>> unifier;
  Assignment renaming;  // from the variables of the parents to terms of the conclusion
};

// How many parents the rule takes, if it is one of those that replay() knows.
std::optional<std::size_t> parent_count(std::string_view rule);

std::optional<Replay> replay(Theory& theory, std::string_view rule,
                             std::span<const Literals> parents, const Literals& conclusion,
                             Meter& meter);

}  // namespace entail::prover::check
