// The slow, obvious way to look for a small model: try every interpretation.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/prover/formula/theory.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::test {

class PlainEvaluator {
 public:
  PlainEvaluator(const prover::Theory& theory, const prover::Model& model)
      : theory_(theory), model_(model), values_(theory.variables.size()) {}

  // The premises are true, and the goals false.
  bool is_counter_model() {
    return std::ranges::all_of(theory_.statements, [&](const prover::Statement& statement) {
      return holds(statement.formula) != is_goal(statement.role);
    });
  }

  bool holds(prover::Formula formula) {
    using enum prover::Connective;
    const auto parts = theory_.formulas.operands(formula);
    const auto part_holds = [&](prover::Formula part) { return holds(part); };
    const prover::Connective connective = theory_.formulas.connective(formula);
    switch (connective) {
      case constant: return formula == prover::truth;
      case atom: return value(theory_.formulas.term(formula)) != 0;
      case negation: return !holds(parts[0]);
      case conjunction: return std::ranges::all_of(parts, part_holds);
      case disjunction: return std::ranges::any_of(parts, part_holds);
      case implication: return !holds(parts[0]) || holds(parts[1]);
      case equivalence: return holds(parts[0]) == holds(parts[1]);
      default: break;
    }
    prover::Element& variable = values_[theory_.formulas.term(formula).variable_number()];
    const prover::Element outer = variable;
    prover::Element count = 0;
    for (variable = 0; variable < model_.size; ++variable) count += holds(parts[0]) ? 1 : 0;
    variable = outer;
    return connective == forall ? count == model_.size : count > 0;
  }

 private:
  prover::Element value(prover::Term term) {
    if (term.is_variable()) return values_[term.variable_number()];
    const prover::TermNode& node = theory_.terms[term];
    prover::Element arguments[4] = {};
    for (std::uint32_t i = 0; i < node.arity; ++i) arguments[i] = value(node[i]);
    if (node.symbol == prover::equality_symbol) return arguments[0] == arguments[1] ? 1 : 0;
    return model_[node.symbol](arguments);
  }

  const prover::Theory& theory_;
  const prover::Model& model_;
  std::vector<prover::Element> values_;
};

// The size of the smallest counter-model, if it has one or two elements. Call it before
// clausifying.
inline std::optional<prover::Element> smallest_counter_model(const prover::Theory& theory) {
  for (prover::Element size = 1; size <= 2; ++size) {
    prover::Model model{size, {{}}};
    std::vector<prover::Element> ranges;
    for (std::uint32_t i = 1; i < theory.signature.size(); ++i) {
      const prover::Symbol& symbol = theory.signature[prover::SymbolId{i}];
      const std::size_t rows = size == 1 ? 1 : 1uz << symbol.arity;
      model.tables.push_back({std::vector(symbol.arity, size), std::vector<prover::Element>(rows)});
      ranges.insert(ranges.end(), rows, symbol.is_predicate() ? 2 : size);
    }
    PlainEvaluator evaluator(theory, model);
    std::vector<prover::Element> cells(ranges.size());
    do {
      const prover::Element* cell = cells.data();
      for (prover::Table& table : model.tables) {
        for (prover::Element& value : table.values) value = *cell++;
      }
      if (evaluator.is_counter_model()) return size;
    } while (prover::next_row(cells, ranges));
  }
  return std::nullopt;
}

}  // namespace entail::test
