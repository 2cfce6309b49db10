// A clause with v variables has n^v instances. If x shares literals with only the variables y, then
// A(x, y) | B(y, z) is split into A(x, y) | s(y) and ~s(y) | B(y, z), for a new predicate s.
#include <algorithm>
#include <bitset>

#include "engine/prover/model/flatten.hpp"

namespace entail::prover::model {
namespace {

// A clause with more variables is not split.
constexpr std::size_t max_variables = 256;

using Variables = std::bitset<max_variables>;

// Drops the variables that do not occur.
FlatClause compact(FlatClause clause) {
  constexpr VariableNumber unused = UINT32_MAX;
  std::vector<VariableNumber> numbers(clause.sorts.size(), unused);
  std::vector<SortNumber> sorts;
  const auto renumber = [&](VariableNumber& variable) {
    if (numbers[variable] == unused) {
      numbers[variable] = static_cast<VariableNumber>(sorts.size());
      sorts.push_back(clause.sorts[variable]);
    }
    variable = numbers[variable];
  };
  for (FlatLiteral& literal : clause.literals) std::ranges::for_each(literal.arguments, renumber);
  for (auto& [left, right] : clause.equations) {
    renumber(left);
    renumber(right);
  }
  clause.sorts = std::move(sorts);
  return clause;
}

Variables variables_of(const FlatLiteral& literal) {
  Variables variables;
  for (const VariableNumber variable : literal.arguments) variables.set(variable);
  return variables;
}

Variables variables_of(std::pair<VariableNumber, VariableNumber> equation) {
  return Variables().set(equation.first).set(equation.second);
}

// A variable with all those that share a literal with it. The new predicate will join these, so
// the best is the one that joins the fewest pairs that were apart (the min-fill heuristic).
Variables best_neighbourhood(const FlatClause& clause, Budget& budget) {
  std::vector<Variables> neighbours(clause.sorts.size());
  for (const FlatLiteral& literal : clause.literals) {
    const Variables together = variables_of(literal);
    for (const VariableNumber variable : literal.arguments) neighbours[variable] |= together;
  }
  for (const auto& equation : clause.equations) {
    neighbours[equation.first] |= variables_of(equation);
    neighbours[equation.second] |= variables_of(equation);
  }
  const auto cost = [&](const Variables& set) {
    std::size_t fill = 0;
    for (VariableNumber variable = 0; variable < neighbours.size(); ++variable) {
      if (set[variable]) fill += (set & ~neighbours[variable]).count();
    }
    budget.spend(neighbours.size() / 8 + set.count());
    return std::pair(fill, set.count());
  };
  std::vector<std::pair<std::size_t, std::size_t>> costs(neighbours.size());
  std::ranges::transform(neighbours, costs.begin(), cost);
  return neighbours[static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin())];
}

}  // namespace

void add_split(FlatProblem& problem, FlatClause clause, Budget& budget) {
  for (;;) {
    clause = compact(std::move(clause));
    budget.spend(10 * (clause.literals.size() + clause.sorts.size()));
    if (clause.sorts.size() < 3 || clause.sorts.size() > max_variables) break;
    const Variables inside = best_neighbourhood(clause, budget);
    if (inside.count() == clause.sorts.size()) break;

    FlatClause part{clause.sorts};
    FlatClause rest{clause.sorts};
    Variables outside;
    const auto side_of = [&](const Variables& variables) -> FlatClause& {
      if ((variables & ~inside).none()) return part;
      outside |= variables;
      return rest;
    };
    for (FlatLiteral& literal : clause.literals) {
      FlatClause& side = side_of(variables_of(literal));
      side.literals.push_back(std::move(literal));
    }
    for (const auto& equation : clause.equations) {
      side_of(variables_of(equation)).equations.push_back(equation);
    }

    FlatLiteral link{static_cast<RelationNumber>(problem.relations.size())};
    Relation& relation = problem.relations.emplace_back();
    for (VariableNumber variable = 0; variable < clause.sorts.size(); ++variable) {
      if (!inside[variable] || !outside[variable]) continue;
      link.arguments.push_back(variable);
      relation.columns.push_back(clause.sorts[variable]);
    }
    part.literals.push_back(link);
    problem.clauses.push_back(compact(std::move(part)));
    link.positive = false;
    rest.literals.push_back(std::move(link));
    clause = std::move(rest);
  }
  problem.clauses.push_back(std::move(clause));
}

}  // namespace entail::prover::model
