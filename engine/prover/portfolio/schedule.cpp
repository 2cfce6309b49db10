#include "engine/prover/portfolio/schedule.hpp"

#include <algorithm>

#include "engine/prover/portfolio/tuned_slices.hpp"

namespace entail::prover {
namespace {

constexpr std::size_t large_statement_count = 400;

}  // namespace

ProblemClass classify(const Problem& problem, std::size_t statement_count) {
  bool has_equality = false;
  bool unit_equality = true;
  for (const InputClause& clause : problem.clauses) {
    const bool equational = std::ranges::any_of(
        clause.literals, [&](Literal literal) { return is_equation(problem.terms, literal); });
    has_equality |= equational;
    unit_equality &= equational && clause.literals.size() == 1;
  }
  if (unit_equality) return ProblemClass::unit_equality;
  if (statement_count >= large_statement_count) return ProblemClass::large;
  return has_equality ? ProblemClass::equality : ProblemClass::no_equality;
}

std::span<const Slice> schedule_for(ProblemClass problem_class) {
  switch (problem_class) {
    case ProblemClass::unit_equality: return unit_equality_slices;
    case ProblemClass::no_equality: return no_equality_slices;
    case ProblemClass::equality: return equality_slices;
    case ProblemClass::large: return large_slices;
  }
  return {};
}

}  // namespace entail::prover
