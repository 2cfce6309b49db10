#include "engine/prover/clausify/unused_definitions.hpp"

#include <optional>
#include <ranges>
#include <set>

#include "engine/prover/clausify/naming.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/model/evaluate.hpp"

namespace entail::prover {
namespace {

using enum Connective;
using Candidate = UnusedDefinitions::Definition;

// Repairing a model fills in a table of this many dimensions.
constexpr std::uint32_t max_arity = 4;

// Calls `visit(predicate, polarity)` on each atom.
template <class Visit>
void for_each_occurrence(const Theory& theory, Formula root, Polarity start, Meter& meter,
                         Visit visit) {
  for (std::vector<std::pair<Formula, Polarity>> pending{{root, start}}; !pending.empty();) {
    meter.tick();
    const auto [formula, polarity] = pending.back();
    pending.pop_back();
    const Connective connective = theory.formulas.connective(formula);
    if (connective == atom) visit(theory.terms.symbol(theory.formulas.term(formula)), polarity);
    std::size_t position = 0;
    for (const Formula operand : theory.formulas.operands(formula)) {
      pending.emplace_back(operand, polarity.of_operand(connective, position++));
    }
  }
}

// The statement as a definition of the predicate on one side of its equivalence.
std::optional<Candidate> as_definition(const Theory& theory, StatementId statement,
                                       std::size_t side, Meter& meter) {
  const FormulaStore& formulas = theory.formulas;
  std::vector<Formula> prefix;
  std::vector<Term> variables;
  Formula formula = theory[statement].formula;
  while (formulas.connective(formula) == forall || formulas.connective(formula) == implication) {
    prefix.push_back(formula);
    if (formulas.connective(formula) == forall) variables.push_back(formulas.term(formula));
    formula = formulas.operands(formula).back();
  }
  if (formulas.connective(formula) != equivalence) return std::nullopt;
  const Formula head = formulas.operand(formula, side);
  if (formulas.connective(head) != atom) return std::nullopt;

  const TermNode& node = theory.terms[formulas.term(head)];
  const std::set<Term> arguments(node.begin(), node.end());
  std::ranges::sort(variables);
  if (node.symbol == equality_symbol || node.arity > max_arity || arguments.size() != node.arity ||
      !std::ranges::equal(arguments, variables)) {
    return std::nullopt;
  }
  std::size_t occurrences = 0;
  for_each_occurrence(theory, theory[statement].formula, {}, meter, [&](SymbolId symbol, Polarity) {
    occurrences += symbol == node.symbol ? 1 : 0;
  });
  if (occurrences != 1) return std::nullopt;
  return Candidate{statement, std::move(prefix), head, formulas.operand(formula, 1 - side)};
}

// The definition with just the directions that these uses of its predicate need.
Formula weakened(FormulaStore& formulas, const Candidate& definition, Polarity uses) {
  if (!uses.positive && !uses.negative) return truth;
  Formula formula = uses.positive ? formulas.binary(implication, definition.head, definition.body)
                                  : formulas.binary(implication, definition.body, definition.head);
  for (const Formula above : definition.prefix | std::views::reverse) {
    formula = formulas.connective(above) == forall
                  ? formulas.quantify(forall, formulas.term(above), formula)
                  : formulas.binary(implication, formulas.operand(above), formula);
  }
  return formula;
}

class Weakener {
 public:
  Weakener(Theory& theory, Meter& meter)
      : theory_(theory), meter_(meter), predicates_(theory.signature.size()) {}

  std::map<StatementId, Formula> needed;
  std::vector<Candidate> history;

  void run(std::span<const StatementId> goals) {
    std::vector<StatementId> premises;
    for (std::uint32_t i = 0; i < theory_.statements.size(); ++i) {
      if (is_goal(theory_.statements[i].role)) continue;
      premises.push_back(StatementId{i});
      add_candidates(StatementId{i});
    }
    if (candidates_.empty()) return;
    for (const StatementId premise : premises)
      count(theory_[premise].formula, {.positive = true}, 1);
    for (const StatementId goal : goals) count(theory_[goal].formula, {.negative = true}, 1);
    for (const Candidate& candidate : candidates_) changed_.insert(symbol_of(candidate));
    while (!changed_.empty()) {
      const SymbolId predicate = changed_.extract(changed_.begin()).value();
      for (const std::size_t candidate : predicates_[index_of(predicate)].candidates)
        weaken(candidates_[candidate]);
    }
  }

 private:
  struct Predicate {
    std::ptrdiff_t positive = 0;
    std::ptrdiff_t negative = 0;
    std::vector<std::size_t> candidates;
  };

  // What is left of a definition: the predicate that it was weakened for, and the uses it serves.
  struct Kept {
    SymbolId predicate;
    Polarity serves{true, true};
  };

  [[nodiscard]] SymbolId symbol_of(const Candidate& candidate) const {
    return theory_.terms.symbol(theory_.formulas.term(candidate.head));
  }

  void add_candidates(StatementId statement) {
    if (!theory_.formulas.contains(theory_[statement].formula, equivalence)) return;
    for (std::size_t side = 0; side < 2; ++side) {
      std::optional<Candidate> candidate = as_definition(theory_, statement, side, meter_);
      if (!candidate) continue;
      predicates_[index_of(symbol_of(*candidate))].candidates.push_back(candidates_.size());
      candidates_.push_back(std::move(*candidate));
    }
  }

  void count(Formula formula, Polarity start, int step) {
    for_each_occurrence(theory_, formula, start, meter_, [&](SymbolId symbol, Polarity polarity) {
      Predicate& predicate = predicates_[index_of(symbol)];
      predicate.positive += polarity.positive ? step : 0;
      predicate.negative += polarity.negative ? step : 0;
      if (step < 0 && std::min(predicate.positive, predicate.negative) <= 1)
        changed_.insert(symbol);
    });
  }

  void weaken(const Candidate& definition) {
    const SymbolId symbol = symbol_of(definition);
    const Kept kept =
        kept_.contains(definition.statement) ? kept_.at(definition.statement) : Kept{symbol};
    if (kept.predicate != symbol) return;
    // The direction that serves positive uses is itself a negative one.
    const Predicate& predicate = predicates_[index_of(symbol)];
    const Polarity uses{
        kept.serves.positive && predicate.positive > (kept.serves.negative ? 1 : 0),
        kept.serves.negative && predicate.negative > (kept.serves.positive ? 1 : 0)};
    if (uses.positive == kept.serves.positive && uses.negative == kept.serves.negative) return;

    Formula& current =
        needed.try_emplace(definition.statement, theory_[definition.statement].formula)
            .first->second;
    const Formula before = std::exchange(current, weakened(theory_.formulas, definition, uses));
    count(current, {.positive = true}, 1);
    count(before, {.positive = true}, -1);
    kept_[definition.statement] = {symbol, uses};
    history.push_back(definition);
  }

  Theory& theory_;
  Meter& meter_;
  std::vector<Predicate> predicates_;  // by symbol
  std::vector<Candidate> candidates_;
  std::map<StatementId, Kept> kept_;
  std::set<SymbolId> changed_;
};

}  // namespace

UnusedDefinitions::UnusedDefinitions(Theory& theory, std::span<const StatementId> goals,
                                     Meter& meter) {
  Weakener weakener(theory, meter);
  weakener.run(goals);
  needed_ = std::move(weakener.needed);
  history_ = std::move(weakener.history);
}

Formula UnusedDefinitions::needed_part(const Theory& theory, StatementId statement) const {
  const auto found = needed_.find(statement);
  return found == needed_.end() ? theory[statement].formula : found->second;
}

void UnusedDefinitions::repair(const Theory& theory, Model& model, Meter& meter) const {
  const FormulaStore& formulas = theory.formulas;
  for (const Definition& definition : history_ | std::views::reverse) {
    const Term head = formulas.term(definition.head);
    const std::span<const Term> variables = theory.terms.arguments(head);
    Table table{std::vector(variables.size(), model.size)};
    std::vector<Element> row(variables.size());
    const auto is_true = [&](Formula formula) {
      return holds_at(theory, model, formula, variables, row, meter);
    };
    do {
      const bool applies = std::ranges::all_of(definition.prefix, [&](Formula above) {
        return formulas.connective(above) == forall || is_true(formulas.operand(above));
      });
      table.values.push_back(is_true(applies ? definition.body : definition.head) ? 1 : 0);
    } while (next_row(row, table.extents));
    model.tables[index_of(theory.terms.symbol(head))] = std::move(table);
  }
}

}  // namespace entail::prover
