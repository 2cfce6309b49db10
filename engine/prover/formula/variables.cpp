#include "engine/prover/formula/variables.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/prover/formula/traversal.hpp"

namespace entail::prover {
namespace {

void sort_unique(std::vector<Term>& variables) {
  std::ranges::sort(variables);
  variables.erase(std::ranges::unique(variables).begin(), variables.end());
}

// A run of quantifiers is taken as one, or n of them would cost n sets.
Formula below_quantifiers(const FormulaStore& formulas, Formula formula, std::vector<Term>& bound) {
  while (is_quantifier(formulas.connective(formula))) {
    formula = formulas.strip(formulas.connective(formula), formula, bound);
  }
  return formula;
}

}  // namespace

std::vector<Term> variables_of(const TermStore& terms, std::span<const Literal> literals) {
  std::vector<Term> variables;
  std::unordered_set<Term> seen;
  for (const Literal literal : literals) {
    for_each_subterm(terms, literal.atom(), [&](Term term) {
      if (terms.is_ground(term) || !seen.insert(term).second) return false;
      if (term.is_variable()) variables.push_back(term);
      return true;
    });
  }
  return variables;
}

const std::vector<Term>& FreeVariables::of(Formula root) {
  using Set = const std::vector<Term>*;
  if (const auto found = known_.find(root); found != known_.end()) return found->second;
  const FormulaStore& formulas = theory_.formulas;
  std::vector<Term> bound;
  const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
    if (known_.contains(formula)) return;
    if (is_quantifier(formulas.connective(formula))) {
      parts.push_back(below_quantifiers(formulas, formula, bound));
    } else {
      parts.append_range(formulas.operands(formula));
    }
  };
  const auto leave = [&](Formula formula, std::span<const Set> parts) -> Set {
    const auto [entry, is_new] = known_.try_emplace(formula);
    std::vector<Term>& free = entry->second;
    if (!is_new) return &free;
    if (formulas.connective(formula) == Connective::atom) {
      for_each_subterm(theory_.terms, formulas.term(formula), [&](Term term) {
        if (term.is_variable()) free.push_back(term);
        return !theory_.terms.is_ground(term);
      });
    }
    for (const Set part : parts) free.append_range(*part);
    meter_.tick(free.size() / 4);
    meter_.hold(free.size() * sizeof(Term));
    sort_unique(free);
    bound.clear();
    below_quantifiers(formulas, formula, bound);
    sort_unique(bound);
    std::erase_if(free, [&](Term variable) { return std::ranges::binary_search(bound, variable); });
    return &free;
  };
  return *recurse<Set>(root, meter_, enter, leave);
}

bool FreeVariables::occurs(Term variable, Formula formula) {
  return std::ranges::binary_search(of(formula), variable);
}

Formula closure(Theory& theory, Formula formula, Meter& meter) {
  return theory.formulas.quantify(Connective::forall, FreeVariables(theory, meter).of(formula),
                                  formula);
}

void Scopes::bind(Term variable, Term value) {
  hidden_.push_back({variable, std::exchange(values_[variable], value), changed_});
  if (value != variable) changed_ |= variable_bit(variable.variable_number());
}

void Scopes::unbind(std::size_t count) {
  for (; count > 0; --count) {
    values_[hidden_.back().variable] = hidden_.back().value;
    changed_ = hidden_.back().changed;
    hidden_.pop_back();
  }
}

Term Scopes::apply(TermStore& terms, Term root, Meter& meter) const {
  const auto affected = [&](Term term) { return (terms.variables(term) & changed_) != 0; };
  if (!affected(root)) return root;
  return recurse<Term>(
      root, meter,
      [&](Term term, std::vector<Term>& arguments) {
        if (!term.is_variable() && affected(term)) arguments.append_range(terms.arguments(term));
      },
      [&](Term term, std::span<const Term> arguments) {
        if (term.is_variable()) return (*this)[term] ? (*this)[term] : term;
        return arguments.empty() ? term : terms.make(terms.symbol(term), arguments);
      });
}

Literals Scopes::apply(TermStore& terms, Literals literals, Meter& meter) const {
  for (Literal& literal : literals)
    literal = {apply(terms, literal.atom(), meter), literal.positive()};
  return literals;
}

Formula substitute(Theory& theory, Formula root, const Scopes& values, Meter& meter) {
  FormulaStore& formulas = theory.formulas;
  return transform(
      formulas, root, meter, [](Formula) { return true; },
      [&](Formula formula, std::span<const Formula> operands) {
        if (!formulas.term(formula)) return formulas.with_operands(formula, operands);
        const Term term = values.apply(theory.terms, formulas.term(formula), meter);
        if (operands.empty()) return formulas.atom(term);
        return formulas.quantify(formulas.connective(formula), term, operands[0]);
      });
}

}  // namespace entail::prover
