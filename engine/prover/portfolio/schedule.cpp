#include "engine/prover/portfolio/schedule.hpp"

#include <algorithm>

#include "engine/prover/portfolio/tuned_slices.hpp"

namespace entail::prover {
namespace {

constexpr std::size_t large_statement_count = 400;

constexpr std::string_view textbook_strategy = "unfold=off screen=all";
constexpr std::uint64_t opening_kiloticks = 150;
constexpr std::uint64_t readable_kiloticks = 3'000;
constexpr std::uint64_t closing_kiloticks = 20'000;

// The slices are tuned on problems of up to about so many clauses.
constexpr std::size_t largest_tuned_problem = 12'000;
constexpr std::size_t slices_before_sweep = 8;
constexpr std::uint64_t sweep_kiloticks_per_clause = 1;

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

std::span<const Slice> tuned_slices(ProblemClass problem_class) {
  switch (problem_class) {
    case ProblemClass::unit_equality: return unit_equality_slices;
    case ProblemClass::no_equality: return no_equality_slices;
    case ProblemClass::equality: return equality_slices;
    case ProblemClass::large: return large_slices;
  }
  return {};
}

std::vector<Slice> make_schedule(const Problem& problem, std::size_t statement_count,
                                 bool readable) {
  std::vector<Slice> slices{{readable ? readable_kiloticks : opening_kiloticks, textbook_strategy}};
  const std::span<const Slice> tuned = tuned_slices(classify(problem, statement_count));
  slices.append_range(tuned);
  slices.push_back({closing_kiloticks, complete_strategy});

  const std::size_t clauses = problem.clauses.size();
  if (clauses <= largest_tuned_problem) return slices;
  for (Slice& slice : slices) slice.kiloticks = slice.kiloticks * clauses / largest_tuned_problem;
  // So many clauses are often plain data, which one run decides if it gets to see them all.
  const auto position = static_cast<std::ptrdiff_t>(std::min(slices_before_sweep, slices.size()));
  slices.insert(slices.begin() + position,
                {sweep_kiloticks_per_clause * clauses, complete_strategy});
  return slices;
}

}  // namespace entail::prover
