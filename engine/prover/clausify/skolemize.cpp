#include "engine/prover/clausify/skolemize.hpp"

#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using enum Connective;

class Skolemizer {
 public:
  Skolemizer(Theory& theory, Meter& meter)
      : theory_(theory), formulas_(theory.formulas), meter_(meter), free_(theory, meter) {}

  Skolemized run(Formula root) {
    const Formula result = recurse<Formula>(
        Task{root}, meter_, [&](Task& task, std::vector<Task>& parts) { enter(task, parts); },
        [&](const Task& task, std::span<const Formula> parts) { return leave(task, parts); });
    return {result, std::move(symbols_)};
  }

 private:
  struct Task {
    Formula formula;
    bool in_disjunction = false;
    std::size_t values = 0;  // the sizes of the scopes on entry
    std::size_t taken = 0;
  };

  void enter(Task& task, std::vector<Task>& parts) {
    task.values = values_.size();
    task.taken = taken_.size();
    const Connective connective = formulas_.connective(task.formula);
    if (connective == exists) {
      parts.push_back({bind_witnesses(task.formula), task.in_disjunction});
      return;
    }
    if (connective == forall) bind_universal(formulas_.term(task.formula));
    for (const Formula operand : formulas_.operands(task.formula)) {
      parts.push_back({operand, task.in_disjunction || connective == disjunction});
    }
  }

  Formula leave(const Task& task, std::span<const Formula> parts) {
    const Formula result = rebuild(task.formula, parts);
    values_.unbind(values_.size() - task.values);
    // Within a disjunction, a variable can meet those of any later operand.
    if (!task.in_disjunction) taken_.unbind(taken_.size() - task.taken);
    return result;
  }

  Formula rebuild(Formula formula, std::span<const Formula> parts) {
    const Term term = formulas_.term(formula);
    switch (formulas_.connective(formula)) {
      case atom: return formulas_.atom(values_.apply(theory_.terms, term, meter_));
      case forall: return formulas_.quantify(forall, values_[term], parts[0]);
      case exists: return parts[0];
      default: return formulas_.with_operands(formula, parts);
    }
  }

  void bind_universal(Term variable) {
    Term name = variable;
    while (taken_[name]) name = theory_.variables.numbered(variable, ++renamed_);
    taken_.bind(name, name);
    values_.bind(variable, name);
  }

  // Binds a run of existential variables, and gives their scope.
  Formula bind_witnesses(Formula formula) {
    std::vector<Term> arguments;
    for (const Term variable : free_.of(formula)) {
      const Term value = values_[variable];
      if (value.is_variable()) {
        arguments.push_back(value);
      } else {
        arguments.append_range(theory_.terms.arguments(value));
      }
    }
    meter_.tick(arguments.size());
    std::ranges::sort(arguments);
    arguments.erase(std::ranges::unique(arguments).begin(), arguments.end());

    std::vector<Term> variables;
    const Formula body = formulas_.strip(exists, formula, variables);
    for (const Term variable : variables) {
      if (!free_.occurs(variable, body)) continue;
      meter_.tick(arguments.size() / 4);
      symbols_.push_back(theory_.signature.fresh("sk", static_cast<std::uint32_t>(arguments.size()),
                                                 SymbolKind::function, SymbolOrigin::skolem));
      values_.bind(variable, theory_.terms.make(symbols_.back(), arguments));
    }
    return body;
  }

  Theory& theory_;
  FormulaStore& formulas_;
  Meter& meter_;
  FreeVariables free_;
  Scopes values_;
  Scopes taken_;  // the names that a universal variable may not have
  std::uint32_t renamed_ = 0;
  std::vector<SymbolId> symbols_;
};

}  // namespace

Skolemized skolemize(Theory& theory, Formula formula, Meter& meter) {
  // Without a quantifier under the leading universal ones, there is nothing to do.
  Formula matrix = formula;
  while (theory.formulas.connective(matrix) == forall) matrix = theory.formulas.operand(matrix);
  if (!theory.formulas.contains(matrix, forall) && !theory.formulas.contains(matrix, exists)) {
    return {formula};
  }
  return Skolemizer(theory, meter).run(formula);
}

}  // namespace entail::prover
