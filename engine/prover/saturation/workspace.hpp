// What the parts of one saturation share. It has its own terms and its own, densely numbered
// symbols, so that saturations of one problem can run side by side.
#pragma once

#include <optional>
#include <vector>

#include "engine/prover/core/problem.hpp"
#include "engine/prover/order/ordering.hpp"
#include "engine/prover/saturation/clause.hpp"
#include "engine/prover/saturation/strategy.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

struct LocalSymbol {
  std::optional<SymbolId> original;  // none if this saturation made it up
  std::uint32_t arity = 0;
  bool is_predicate = false;
  SymbolOrigin origin = SymbolOrigin::input;
  // These describe the clauses that the given-clause loop starts from.
  std::uint32_t occurrences = 0;
  bool in_goal = false;
  std::uint8_t distance = 0;  // from the goal, if the strategy needs it
};

// A conclusion that is both older and larger than this is not worth building.
struct Reach {
  std::uint32_t age = 0;
  std::uint32_t size = 0;
};

struct Workspace {
  Workspace(const Strategy& chosen, const Limits& limits) : strategy(chosen), budget(limits) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  // Copies in the clauses at `positions`, without tautologies and those that are too large.
  std::vector<Clause*> import(const Problem& problem, std::span<const std::uint32_t> positions);

  SymbolId add_symbol(const LocalSymbol& symbol);

  // Counts the symbols of the initial clauses and fixes the ordering by them.
  void settle_ordering(std::span<Clause* const> initial);

  [[nodiscard]] const LocalSymbol& top_symbol(Term application) const {
    return symbols[index_of(terms.symbol(application))];
  }
  [[nodiscard]] bool is_answer(Literal literal) const {
    return has_answers && top_symbol(literal.atom()).origin == SymbolOrigin::answer;
  }
  [[nodiscard]] bool is_distinct_object(Term term) const {
    return !term.is_variable() && top_symbol(term).origin == SymbolOrigin::distinct;
  }
  [[nodiscard]] bool is_unit_equation(std::span<const Literal> literals) const {
    return literals.size() == 1 && literals[0].positive() && is_equation(terms, literals[0]);
  }

  Strategy strategy;
  Budget budget;
  TermStore terms;
  std::vector<LocalSymbol> symbols{{equality_symbol, 2, true}};
  Ordering ordering{terms, budget};
  ClauseStore clauses;
  SplitSets split_sets;
  std::optional<Reach> reach;
  bool has_answers = false;
  bool has_distinct_objects = false;
  bool has_equations = false;      // positive ones, without which nothing is rewritten
  bool may_bound_domain = false;   // some clause has a positive literal X = t
  bool objects_are_least = false;  // the ordering puts distinct objects below all other terms
  // Cleared when something is dropped that a refutation might have needed.
  bool complete = true;
};

// A repeatable stand-in for a random number.
constexpr std::uint64_t scramble(std::uint64_t value, std::uint64_t seed = 0) {
  value = (value + (seed + 1) * 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 31) * 0x94D049BB133111EB;
  return value ^ value >> 29;
}

}  // namespace entail::prover
