#include "engine/prover/clausify/naming.hpp"

#include <unordered_map>

#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using enum Connective;

// Each equivalence doubles the quantifiers in it, and with them the Skolem functions. In a nest
// deeper than this, the size of the clause form matters more than the number of names.
constexpr std::uint32_t deep_nest = 64;

class Namer {
 public:
  Namer(Theory& theory, std::uint32_t limit, Meter& meter)
      : theory_(theory),
        formulas_(theory.formulas),
        limit_(limit),
        meter_(meter),
        free_(theory, meter) {}

  Named run(Formula root) {
    const auto enter = [&](const Task& task, std::vector<Task>& parts) {
      const Connective connective = formulas_.connective(task.formula);
      const std::uint32_t equivalences = task.equivalences + (connective == equivalence ? 1 : 0);
      std::size_t position = 0;
      for (const Formula operand : formulas_.operands(task.formula)) {
        parts.push_back({operand, task.polarity.of_operand(connective, position++), equivalences});
      }
    };
    const Counted result = recurse<Counted>(
        Task{root, {.positive = true}}, meter_, enter,
        [&](const Task& task, std::span<Counted> parts) { return leave(task, parts); });
    return {result.formula, std::move(definitions_)};
  }

 private:
  struct Task {
    Formula formula;
    Polarity polarity;
    std::uint32_t equivalences = 0;  // that it stands in
  };

  // With the number of its clauses, and of those of its negation. Doubles cannot overflow.
  struct Counted {
    Formula formula = truth;
    double asserted = 1;
    double denied = 1;
  };

  Counted leave(const Task& task, std::span<Counted> parts) {
    const Connective connective = formulas_.connective(task.formula);
    if (connective == equivalence) {
      shrink_equivalence(task, parts);
    } else if (parts.size() > 1 &&
               (connective == conjunction ? task.polarity.negative : task.polarity.positive)) {
      shrink_product(task, parts);
    }
    operands_.clear();
    for (const Counted& part : parts) operands_.push_back(part.formula);
    Counted result = count(connective, parts);
    result.formula = formulas_.with_operands(task.formula, operands_);
    return result;
  }

  // What an operand adds to the product of a junction or an implication, and to its sum.
  static std::pair<double, double> factor_and_summand(Connective connective, std::size_t position,
                                                      const Counted& part) {
    if (connective == conjunction || (connective == implication && position == 0)) {
      return {part.denied, part.asserted};
    }
    return {part.asserted, part.denied};
  }

  static Counted count(Connective connective, std::span<const Counted> parts) {
    if (parts.empty()) return {};
    const Counted& left = parts.front();
    const Counted& right = parts.back();
    if (connective == negation) return {.asserted = left.denied, .denied = left.asserted};
    if (is_quantifier(connective)) return left;
    if (connective == equivalence) {
      return {.asserted = left.denied * right.asserted + left.asserted * right.denied,
              .denied = left.asserted * right.asserted + left.denied * right.denied};
    }
    double product = 1;
    double sum = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto [factor, summand] = factor_and_summand(connective, i, parts[i]);
      product *= factor;
      sum += summand;
    }
    if (connective == conjunction) return {.asserted = sum, .denied = product};
    return {.asserted = product, .denied = sum};
  }

  // Keeps the smallest factors that fit, and names the others.
  void shrink_product(const Task& task, std::span<Counted> parts) {
    const Connective connective = formulas_.connective(task.formula);
    std::vector<std::pair<double, std::size_t>> factors;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const double factor = factor_and_summand(connective, i, parts[i]).first;
      if (factor > 1) factors.emplace_back(factor, i);
    }
    std::ranges::sort(factors);
    double product = 1;
    for (const auto& [factor, position] : factors) {
      product *= factor;
      if (product > limit_) name(parts[position], task.polarity.of_operand(connective, position));
    }
  }

  void shrink_equivalence(const Task& task, std::span<Counted> parts) {
    const auto size = [](const Counted& part) { return part.asserted + part.denied; };
    const bool quantified =
        formulas_.contains(task.formula, forall) || formulas_.contains(task.formula, exists);
    const double limit = quantified && task.equivalences > deep_nest ? 1 : limit_;
    for (;;) {
      const Counted whole = count(equivalence, parts);
      const bool fits = (!task.polarity.positive || whole.asserted <= limit) &&
                        (!task.polarity.negative || whole.denied <= limit);
      Counted& larger = size(parts[0]) > size(parts[1]) ? parts[0] : parts[1];
      if (fits || size(larger) == size(Counted{})) return;
      name(larger, {true, true});
    }
  }

  void name(Counted& part, Polarity polarity) {
    const auto [entry, is_new] = names_.try_emplace(part.formula, definitions_.size());
    if (is_new) {
      const std::vector<Term>& variables = free_.of(part.formula);
      const SymbolId symbol =
          theory_.signature.fresh("def", static_cast<std::uint32_t>(variables.size()),
                                  SymbolKind::predicate, SymbolOrigin::definition);
      const Formula head = formulas_.atom(theory_.terms.make(symbol, variables));
      definitions_.push_back({variables, head, part.formula, polarity});
    }
    definitions_[entry->second].polarity.include(polarity);
    part = {definitions_[entry->second].head};
  }

  Theory& theory_;
  FormulaStore& formulas_;
  double limit_;
  Meter& meter_;
  FreeVariables free_;
  std::vector<Definition> definitions_;
  std::unordered_map<Formula, std::size_t> names_;
  std::vector<Formula> operands_;
};

}  // namespace

Named name_subformulas(Theory& theory, Formula formula, std::uint32_t limit, Meter& meter) {
  if (theory.formulas.is_literal(formula)) return {formula};
  return Namer(theory, limit, meter).run(formula);
}

}  // namespace entail::prover
