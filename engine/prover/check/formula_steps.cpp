#include "engine/prover/check/formula_steps.hpp"

#include <unordered_map>

#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover::check {
namespace {

using enum Connective;

// Flat, sorted and free of constants, so that equal junctions are one formula.
Formula canonical_junction(FormulaStore& formulas, Connective connective,
                           std::span<const Formula> operands) {
  const Formula neutral = connective == conjunction ? truth : falsity;
  std::vector<Formula> flat;
  for (const Formula operand : operands) {
    if (formulas.connective(operand) == connective) {
      flat.append_range(formulas.operands(operand));
    } else if (formulas.connective(operand) != constant) {
      flat.push_back(operand);
    } else if (operand != neutral) {
      return operand;
    }
  }
  std::ranges::sort(flat);
  return formulas.junction(connective, flat);
}

// Applies the textbook's laws at the top, until a literal, a junction or a quantifier stands there.
Formula rewrite_top(FormulaStore& formulas, Formula formula) {
  const auto either = [&](Formula left, Formula right) {
    return formulas.binary(disjunction, left, right);
  };
  bool negated = false;
  for (; formulas.connective(formula) == negation; formula = formulas.operand(formula))
    negated = !negated;
  const Connective connective = formulas.connective(formula);
  std::vector<Formula> operands;
  operands.append_range(formulas.operands(formula));
  if (connective == equivalence) {
    const Formula a = operands[0];
    const Formula b = negated ? formulas.negation(operands[1]) : operands[1];
    return formulas.binary(conjunction, either(formulas.negation(a), b),
                           either(a, formulas.negation(b)));
  }
  if (connective == implication) {
    return negated ? formulas.binary(conjunction, operands[0], formulas.negation(operands[1]))
                   : either(formulas.negation(operands[0]), operands[1]);
  }
  if (!negated) return formula;
  if (connective == constant) return formula == truth ? falsity : truth;
  if (connective == atom) return formulas.negation(formula);
  for (Formula& operand : operands) operand = formulas.negation(operand);
  if (is_junction(connective)) return formulas.junction(dual(connective), operands);
  return formulas.quantify(dual(connective), formulas.term(formula), operands[0]);
}

Formula canonical_form(FormulaStore& formulas, Formula root, Meter& meter) {
  std::unordered_map<Formula, Formula> known;
  const auto enter = [&](Formula& formula, std::vector<Formula>& parts) {
    formula = rewrite_top(formulas, formula);
    const Connective connective = formulas.connective(formula);
    if (formulas.is_literal(formula) || known.contains(formula)) return;
    std::vector<Formula> pending;
    for (pending.append_range(formulas.operands(formula)); !pending.empty();) {
      const Formula part = rewrite_top(formulas, pending.back());
      pending.pop_back();
      if (is_junction(connective) && formulas.connective(part) == connective) {
        pending.append_range(formulas.operands(part));
      } else {
        parts.push_back(part);
      }
    }
  };
  const auto leave = [&](Formula formula, std::span<const Formula> parts) {
    if (parts.empty()) return known.contains(formula) ? known.at(formula) : formula;
    const Connective connective = formulas.connective(formula);
    if (is_junction(connective))
      return known[formula] = canonical_junction(formulas, connective, parts);
    if (formulas.connective(parts[0]) == constant) return known[formula] = parts[0];
    return known[formula] = formulas.with_operands(formula, parts);
  };
  return recurse<Formula>(root, meter, enter, leave);
}

// ∀x (A ∧ B) is ∀x A ∧ ∀x B, and ∀x (A ∨ C) is ∀x A ∨ C if x is not free in C. Dually for ∃.
Formula move_inward(FormulaStore& formulas, FreeVariables& free, Connective quantifier,
                    Term variable, Formula scope, Meter& meter) {
  const auto split = [&](Formula junction) {
    std::pair<std::vector<Formula>, std::vector<Formula>> with_and_without;
    for (const Formula operand : formulas.operands(junction)) {
      (free.occurs(variable, operand) ? with_and_without.first : with_and_without.second)
          .push_back(operand);
    }
    return with_and_without;
  };
  const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
    const Connective connective = formulas.connective(formula);
    if (!is_junction(connective)) return;
    const std::vector<Formula> with = split(formula).first;
    if ((quantifier == forall) == (connective == conjunction) || with.size() == 1)
      parts.append_range(with);
  };
  const auto leave = [&](Formula formula, std::span<const Formula> parts) {
    const Connective connective = formulas.connective(formula);
    if (!free.occurs(variable, formula)) return formula;
    if (!is_junction(connective)) return formulas.quantify(quantifier, variable, formula);
    auto [with, without] = split(formula);
    without.append_range(parts);
    if (parts.empty()) {
      without.push_back(
          formulas.quantify(quantifier, variable, canonical_junction(formulas, connective, with)));
    }
    return canonical_junction(formulas, connective, without);
  };
  return recurse<Formula>(scope, meter, enter, leave);
}

class SkolemCheck {
 public:
  SkolemCheck(const Theory& theory, Meter& meter)
      : formulas_(theory.formulas), terms_(theory.terms), meter_(meter), free_(theory, meter) {}

  std::optional<std::vector<SymbolId>> run(Formula parent, Formula child) {
    if (!free_.of(parent).empty()) return std::nullopt;
    recurse<char>(
        Pair{parent, child}, meter_,
        [&](const Pair& pair, std::vector<Pair>& parts) { holds_ = holds_ && enter(pair, parts); },
        [&](const Pair& pair, std::span<const char>) {
          holds_ = holds_ && leave(pair);
          return char{};
        });
    return holds_ ? std::optional(functions_) : std::nullopt;
  }

 private:
  struct Pair {
    Formula parent;
    Formula child;
  };

  // What stands in the child for a variable of the parent: no term until its first occurrence.
  Term& image(Term variable) { return images_[slots_[variable].variable_number()]; }

  void open_scope(Term variable, Term value) {
    slots_.bind(variable, Term::variable(static_cast<std::uint32_t>(images_.size())));
    images_.push_back(value);
  }

  bool enter(const Pair& pair, std::vector<Pair>& parts) {
    const Connective connective = formulas_.connective(pair.parent);
    if (connective == exists) {
      std::vector<Term> variables;
      parts.push_back({formulas_.strip(exists, pair.parent, variables), pair.child});
      for (const Term variable : variables) open_scope(variable, {});
      return true;
    }
    if (connective != formulas_.connective(pair.child)) return false;
    if (connective == constant) return pair.parent == pair.child;
    if (connective == atom) return match(formulas_.term(pair.parent), formulas_.term(pair.child));
    if (connective == forall) {
      const Term renamed = formulas_.term(pair.child);
      if (visible_[renamed]) return false;  // it could capture a variable of a Skolem term
      visible_.bind(renamed, renamed);
      open_scope(formulas_.term(pair.parent), renamed);
    } else if (!is_junction(connective) && !formulas_.is_literal(pair.parent)) {
      return false;
    }
    const std::span<const Formula> parents = formulas_.operands(pair.parent);
    const std::span<const Formula> children = formulas_.operands(pair.child);
    if (parents.size() != children.size()) return false;
    for (std::size_t i = 0; i < parents.size(); ++i) parts.push_back({parents[i], children[i]});
    return true;
  }

  bool leave(const Pair& pair) {
    const Connective connective = formulas_.connective(pair.parent);
    if (connective == forall) {
      visible_.unbind();
      slots_.unbind();
    }
    if (connective != exists) return true;
    std::vector<Term> variables;
    formulas_.strip(exists, pair.parent, variables);
    const std::vector<Term> needed = dependencies(pair.parent);
    for (; !variables.empty(); variables.pop_back()) {
      const Term witness = image(variables.back());
      if (witness && !is_function_of(witness, needed)) return false;
      if (witness) functions_.push_back(terms_.symbol(witness));
      slots_.unbind();
    }
    return true;
  }

  // The variables of the child on which the truth of this part of the parent depends.
  std::vector<Term> dependencies(Formula formula) {
    std::vector<Term> needed;
    for (const Term variable : free_.of(formula)) {
      for_each_subterm(terms_, image(variable), [&](Term term) {
        if (term.is_variable()) needed.push_back(term);
        return true;
      });
    }
    std::ranges::sort(needed);
    needed.erase(std::ranges::unique(needed).begin(), needed.end());
    return needed;
  }

  bool is_function_of(Term witness, const std::vector<Term>& needed) {
    if (witness.is_variable()) return false;
    std::vector<Term> arguments(terms_[witness].begin(), terms_[witness].end());
    std::ranges::sort(arguments);
    const auto in_scope = [&](Term term) { return term.is_variable() && visible_[term]; };
    return std::ranges::all_of(arguments, in_scope) && std::ranges::includes(arguments, needed);
  }

  bool match(Term parent_atom, Term child_atom) {
    for (std::vector<std::pair<Term, Term>> pairs{{parent_atom, child_atom}}; !pairs.empty();) {
      const auto [parent, child] = pairs.back();
      pairs.pop_back();
      if (parent.is_variable()) {
        if (!image(parent)) image(parent) = child;
        if (image(parent) != child) return false;
        continue;
      }
      if (child.is_variable() || terms_.symbol(parent) != terms_.symbol(child)) return false;
      for (std::uint32_t i = 0; i < terms_[parent].arity; ++i)
        pairs.emplace_back(terms_[parent][i], terms_[child][i]);
    }
    return true;
  }

  const FormulaStore& formulas_;
  const TermStore& terms_;
  Meter& meter_;
  FreeVariables free_;
  Scopes slots_;  // positions in `images_`, held as variables
  std::vector<Term> images_;
  Scopes visible_;  // the universal variables of the child
  std::vector<SymbolId> functions_;
  bool holds_ = true;
};

}  // namespace

bool same_normal_form(Theory& theory, Formula parent, Formula child, Meter& meter) {
  return canonical_form(theory.formulas, parent, meter) ==
         canonical_form(theory.formulas, child, meter);
}

bool is_miniscoped(Theory& theory, Formula parent, Formula child, Meter& meter) {
  FormulaStore& formulas = theory.formulas;
  FreeVariables free(theory, meter);
  const Formula innermost = transform(
      formulas, canonical_form(formulas, parent, meter), meter,
      [&](Formula formula) {
        return formulas.contains(formula, forall) || formulas.contains(formula, exists);
      },
      [&](Formula formula, std::span<const Formula> operands) {
        const Connective connective = formulas.connective(formula);
        if (is_junction(connective)) return canonical_junction(formulas, connective, operands);
        return move_inward(formulas, free, connective, formulas.term(formula), operands[0], meter);
      });
  return innermost == canonical_form(formulas, child, meter);
}

std::optional<Equivalence> as_equivalence(const FormulaStore& formulas, Formula formula) {
  std::vector<Term> variables;
  formula = formulas.strip(forall, formula, variables);
  if (formulas.connective(formula) != equivalence) return std::nullopt;
  return Equivalence{formulas.operand(formula, 0), formulas.operand(formula, 1)};
}

bool unfolds_to(const FormulaStore& formulas, Formula child, Formula parent,
                std::span<const Equivalence> definitions, Meter& meter) {
  std::unordered_map<Formula, Formula> meanings;
  for (const auto& [name, meaning] : definitions) meanings.emplace(name, meaning);
  for (std::vector<std::pair<Formula, Formula>> pairs{{child, parent}}; !pairs.empty();) {
    meter.tick();
    const auto [folded, unfolded] = pairs.back();
    pairs.pop_back();
    if (folded == unfolded) continue;
    if (meanings.contains(folded)) {
      pairs.emplace_back(meanings.at(folded), unfolded);
      continue;
    }
    const std::span<const Formula> left = formulas.operands(folded);
    const std::span<const Formula> right = formulas.operands(unfolded);
    if (formulas.connective(folded) != formulas.connective(unfolded) ||
        formulas.term(folded) != formulas.term(unfolded) || left.empty() ||
        left.size() != right.size()) {
      return false;
    }
    for (std::size_t i = 0; i < left.size(); ++i) pairs.emplace_back(left[i], right[i]);
  }
  return true;
}

bool implies_clause(const FormulaStore& formulas, Formula parent, Literals clause, Meter& meter) {
  std::ranges::sort(clause);
  const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
    const Connective connective = formulas.connective(formula);
    if (is_junction(connective) || connective == forall)
      parts.append_range(formulas.operands(formula));
  };
  const auto is_false = [&](Formula formula, std::span<const char> false_parts) -> char {
    if (formulas.is_literal(formula))
      return std::ranges::binary_search(clause, formulas.as_literal(formula));
    if (formulas.connective(formula) == disjunction) return !std::ranges::contains(false_parts, 0);
    return formula == falsity || std::ranges::contains(false_parts, 1);
  };
  return recurse<char>(parent, meter, enter, is_false) != 0;
}

std::optional<std::vector<SymbolId>> skolem_functions(const Theory& theory, Formula parent,
                                                      Formula child, Meter& meter) {
  return SkolemCheck(theory, meter).run(parent, child);
}

}  // namespace entail::prover::check
