// Prepares clauses for grounding: infers sorts, takes nested terms apart, and splits clauses so
// that each has few variables. Follows Claessen and Sörensson, "New techniques that improve
// MACE-style finite model finding".
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/prover/core/problem.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover::model {

// Positions in the lists of a FlatProblem, and in FlatClause::sorts.
using SortNumber = std::uint32_t;
using RelationNumber = std::uint32_t;
using VariableNumber = std::uint32_t;

struct Sort {
  // No variable of it stands alone in a positive equation, so an element can always be cloned.
  bool can_grow = true;
};

// A predicate, or the graph of a function, whose last column is the value.
struct Relation {
  std::vector<SortNumber> columns;
  bool is_function = false;
};

struct FlatLiteral {
  RelationNumber relation = 0;
  bool positive = true;
  std::vector<VariableNumber> arguments;
};

struct FlatClause {
  std::vector<SortNumber> sorts;  // of its variables
  std::vector<FlatLiteral> literals;
  std::vector<std::pair<VariableNumber, VariableNumber>> equations;  // further literals x = y
};

struct FlatProblem {
  std::vector<Sort> sorts;
  // First one for each symbol; then names for ground terms, and for the parts of split clauses.
  std::vector<Relation> relations;
  std::vector<FlatClause> unsplit;  // still to be given to add_split()
  std::vector<FlatClause> clauses;
};

// Answer literals count as false. Gives nothing for a problem far too large to ground.
// Spends from `budget`, but always finishes.
std::optional<FlatProblem> flatten(const Problem& problem, Budget& budget);

// Replaces `clause` by clauses with fewer variables where it can, and adds them to `problem`.
void add_split(FlatProblem& problem, FlatClause clause, Budget& budget);

}  // namespace entail::prover::model
