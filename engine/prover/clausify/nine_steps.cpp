#include "engine/prover/clausify/nine_steps.hpp"

#include <ranges>

#include "engine/prover/clausify/distribute.hpp"
#include "engine/prover/clausify/normal_form.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using enum Connective;

constexpr auto everywhere = [](Formula) { return true; };

}  // namespace

TextbookSteps TextbookClausifier::convert(Formula formula) {
  FormulaStore& formulas = theory_.formulas;
  formula = remove_constants(formulas, closure(theory_, formula, meter_), meter_);
  // A step may make the formula somewhat larger than it was, or as large as anyone would read.
  std::size_t limit = 20'000;
  for_each_subformula(formulas, formula, [&](Formula) { limit += 8; });

  TextbookSteps steps;
  const auto record = [&](Formula next) { return steps.formulas.emplace_back(next); };
  if (size_without_implications(formula) > static_cast<double>(limit)) return steps;
  formula = record(remove_implications(formula));
  formula = record(negation_normal_form(formulas, formula, meter_));
  formula = record(rectify(formula));
  std::vector<Quantifier> prefix;
  Formula matrix = extract_quantifiers(formula, prefix);
  record(prefixed(prefix, matrix));

  std::size_t universals = 0;
  std::size_t skolem_arguments = 0;
  for (const Quantifier& quantifier : prefix) {
    universals += quantifier.kind == forall ? 1 : 0;
    skolem_arguments += quantifier.kind == exists ? universals : 0;
  }
  if (skolem_arguments > limit) return steps;
  matrix = skolemize(matrix, prefix);
  record(prefixed(prefix, matrix));

  try {
    steps.split = distribute(formulas, matrix, meter_, limit);
  } catch (const TooManyLiterals&) {
    return steps;
  }
  std::vector<Formula> clauses;
  for (Literals& clause : steps.split) {
    clauses.push_back(formulas.clause(clause));
    tidy(clause);  // a tautology stays, as it would on paper
    steps.clauses.push_back(rename_apart(clause));
  }
  matrix = formulas.junction(conjunction, clauses);
  record(prefixed(prefix, matrix));
  record(matrix);
  return steps;
}

double TextbookClausifier::size_without_implications(Formula root) const {
  const FormulaStore& formulas = theory_.formulas;
  return recurse<double>(
      root, meter_,
      [&](Formula formula, std::vector<Formula>& parts) {
        parts.append_range(formulas.operands(formula));
      },
      [&](Formula formula, std::span<const double> parts) {
        double size = 1;
        for (const double part : parts) size += part;
        return formulas.connective(formula) == equivalence ? 2 * size : size;
      });
}

Formula TextbookClausifier::remove_implications(Formula root) {
  FormulaStore& formulas = theory_.formulas;
  const auto implies = [&](Formula premise, Formula conclusion) {
    return formulas.binary(disjunction, formulas.negation(premise), conclusion);
  };
  return transform(formulas, root, meter_, everywhere,
                   [&](Formula formula, std::span<const Formula> parts) {
                     switch (formulas.connective(formula)) {
                       case implication: return implies(parts[0], parts[1]);
                       case equivalence:
                         return formulas.binary(conjunction, implies(parts[0], parts[1]),
                                                implies(parts[1], parts[0]));
                       default: return formulas.with_operands(formula, parts);
                     }
                   });
}

Formula TextbookClausifier::rectify(Formula root) {
  FormulaStore& formulas = theory_.formulas;
  // A new name must not take that of a later quantifier, which should keep its own.
  Scopes written;
  for_each_subformula(formulas, root, [&](Formula formula) {
    if (is_quantifier(formulas.connective(formula)))
      written.bind(formulas.term(formula), formulas.term(formula));
  });
  Scopes taken;
  Scopes names;
  std::uint32_t number = 0;
  const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
    parts.append_range(formulas.operands(formula));
    if (!is_quantifier(formulas.connective(formula))) return;
    const Term variable = formulas.term(formula);
    Term name = variable;
    while (taken[name] || (name != variable && written[name]))
      name = theory_.variables.numbered(variable, ++number);
    taken.bind(name, name);
    names.bind(variable, name);
  };
  const auto leave = [&](Formula formula, std::span<const Formula> parts) {
    if (!formulas.term(formula)) return formulas.with_operands(formula, parts);
    const Term renamed = names.apply(theory_.terms, formulas.term(formula), meter_);
    if (parts.empty()) return formulas.atom(renamed);
    names.unbind();
    return formulas.quantify(formulas.connective(formula), renamed, parts[0]);
  };
  return recurse<Formula>(root, meter_, enter, leave);
}

Formula TextbookClausifier::extract_quantifiers(Formula root, std::vector<Quantifier>& prefix) {
  FormulaStore& formulas = theory_.formulas;
  for_each_subformula(formulas, root, [&](Formula formula) {
    const Connective connective = formulas.connective(formula);
    if (is_quantifier(connective)) prefix.push_back({connective, formulas.term(formula)});
  });
  const Formula matrix = transform(
      formulas, root, meter_, everywhere, [&](Formula formula, std::span<const Formula> parts) {
        return is_quantifier(formulas.connective(formula)) ? parts[0]
                                                           : formulas.with_operands(formula, parts);
      });
  return negation_normal_form(formulas, matrix, meter_);  // joins the junctions that now touch
}

// Each existential variable becomes a function of all the universal ones before it.
Formula TextbookClausifier::skolemize(Formula matrix, std::vector<Quantifier>& prefix) {
  Scopes witnesses;
  std::vector<Term> universals;
  for (const auto& [kind, variable] : prefix) {
    if (kind == forall) {
      universals.push_back(variable);
    } else {
      const SymbolId symbol = skolem_symbol(static_cast<std::uint32_t>(universals.size()));
      witnesses.bind(variable, theory_.terms.make(symbol, universals));
    }
  }
  std::erase_if(prefix, [](const Quantifier& quantifier) { return quantifier.kind == exists; });
  return substitute(theory_, matrix, witnesses, meter_);
}

// The letters that a book would choose, while they last.
SymbolId TextbookClausifier::skolem_symbol(std::uint32_t arity) {
  Signature& signature = theory_.signature;
  const std::string_view letters = arity == 0 ? "abcd" : "fgh";
  for (const char& letter : letters) {
    const std::string_view name(&letter, 1);
    bool is_free = !theory_.variables.contains(name);
    for (std::uint32_t i = 0; is_free && i < signature.size(); ++i)
      is_free = signature[SymbolId{i}].name != name;
    if (is_free) return signature.intern(name, arity, SymbolKind::function, SymbolOrigin::skolem);
  }
  return signature.fresh(letters.substr(0, 1), arity, SymbolKind::function, SymbolOrigin::skolem);
}

Formula TextbookClausifier::prefixed(const std::vector<Quantifier>& prefix, Formula matrix) {
  for (const auto& [kind, variable] : prefix | std::views::reverse) {
    matrix = theory_.formulas.quantify(kind, variable, matrix);
  }
  return matrix;
}

Literals TextbookClausifier::rename_apart(Literals clause) {
  Scopes names;
  for (const Term variable : variables_of(theory_.terms, clause)) {
    const std::string stem = theory_.variables[theory_.variables.numbered(variable, 0)];
    names.bind(variable, theory_.variables.numbered(variable, ++last_number_[stem]));
  }
  return names.apply(theory_.terms, std::move(clause), meter_);
}

}  // namespace entail::prover
