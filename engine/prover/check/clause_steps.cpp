#include "engine/prover/check/clause_steps.hpp"

#include <unordered_set>

#include "engine/prover/formula/traversal.hpp"

namespace entail::prover::check {
namespace {

Literals operator+(Literals left, const Literals& right) {
  left.append_range(right);
  return left;
}

class Replayer {
 public:
  Replayer(Theory& theory, std::span<const Literals> parents, const Literals& conclusion,
           Meter& meter)
      : theory_(theory),
        terms_(theory.terms),
        meter_(meter),
        unifier_(terms_, meter),
        conclusion_(conclusion),
        first_(parents[0]) {
    result_.offset = variable_limit(terms_, first_);
    if (parents.size() > 1) second_ = shift(terms_, parents[1], result_.offset, meter);
  }

  Replay result() { return std::move(result_); }

  bool resolution() {
    for (const Literal left : first_) {
      for (const Literal right : second_) {
        if (left.positive() == right.positive()) continue;
        for (const Literal turned : orientations(terms_, right)) {
          if (unifier_.unify(turned.atom(), left.atom()) &&
              gives(unifier_.apply(without(first_, left) + without(second_, right)))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  bool factoring() {
    for (const Literal kept : first_) {
      for (const Literal other : first_) {
        if (other == kept || other.positive() != kept.positive()) continue;
        for (const Literal turned : orientations(terms_, other)) {
          if (unifier_.unify(turned.atom(), kept.atom()) && gives(unifier_.apply(first_)))
            return true;
        }
      }
    }
    return simplification();  // the merged literals may have been answer literals, or equal
  }

  bool superposition() { return rewrite(first_, second_) || rewrite(second_, first_); }

  bool equality_resolution() {
    return std::ranges::any_of(first_, [&](Literal literal) {
      return literal.negative() && is_equation(terms_, literal) &&
             unifier_.unify(side(literal, 0), side(literal, 1)) && gives(unifier_.apply(first_));
    });
  }

  bool equality_factoring() {
    for (const auto& [dropped, s, t] : equations_of(first_)) {
      for (const auto& [kept, u, v] : equations_of(first_)) {
        if ((s == u && t == v) || (s == v && t == u) || !unifier_.unify(s, u)) continue;
        const Literal differ{terms_.make(equality_symbol, {t, v}), false};
        if (gives(unifier_.apply(without(first_, dropped) + Literals{differ}))) return true;
      }
    }
    return false;
  }

  // The second parent has an instance within C | ~L | S, where S are its propositions.
  bool subsumption_resolution() {
    for (const Literal cut : first_) {
      Literals rest = without(first_, cut);
      for (const Literal literal : second_) {
        if (terms_[literal.atom()].arity == 0 && literal != ~cut) rest.push_back(literal);
      }
      const std::optional<Assignment> match =
          subsumes(terms_, second_, rest + Literals{~cut}, meter_);
      if (!match || !gives(rest)) continue;
      result_.unifier.assign(match->begin(), match->end());
      std::ranges::sort(result_.unifier);
      return true;
    }
    return false;
  }

  bool simplification() {
    const Term any = Term::variable(0);
    return unifier_.unify(any, any) && gives(first_);
  }

  bool distinct_objects() {
    const auto is_distinct = [&](Term term) {
      return !term.is_variable() &&
             theory_.signature[terms_.symbol(term)].origin == SymbolOrigin::distinct;
    };
    Literals rest = first_;
    for (const auto& [literal, left, right] : equations_of(first_)) {
      if (left != right && is_distinct(left) && is_distinct(right)) std::erase(rest, literal);
    }
    return gives(rest);
  }

 private:
  struct Equation {
    Literal literal;
    Term left;
    Term right;
  };

  // An equation and its mirror image are one literal.
  Literals without(Literals clause, Literal literal) {
    for (const Literal same : orientations(terms_, literal)) std::erase(clause, same);
    return clause;
  }

  [[nodiscard]] Term side(Literal equation, std::uint32_t which) const {
    return terms_[equation.atom()][which];
  }

  // Each positive equation, both ways round.
  [[nodiscard]] std::vector<Equation> equations_of(const Literals& clause) const {
    std::vector<Equation> equations;
    for (const Literal literal : clause) {
      if (literal.negative() || !is_equation(terms_, literal)) continue;
      equations.push_back({literal, side(literal, 0), side(literal, 1)});
      equations.push_back({literal, side(literal, 1), side(literal, 0)});
    }
    return equations;
  }

  [[nodiscard]] std::vector<Term> subterms_of(const Literals& clause) const {
    std::vector<Term> subterms;
    std::unordered_set<Term> seen;
    for (const Literal literal : clause) {
      for (const Term argument : terms_[literal.atom()]) {
        for_each_subterm(terms_, argument, [&](Term term) {
          if (!seen.insert(term).second) return false;
          subterms.push_back(term);
          return true;
        });
      }
    }
    // Variables unify with anything, and are hardly ever the place that was meant.
    std::ranges::partition(subterms, [](Term term) { return !term.is_variable(); });
    return subterms;
  }

  bool rewrite(const Literals& into, const Literals& from) {
    const std::vector<Equation> equations = equations_of(from);
    for (const Term place : subterms_of(into)) {
      for (const auto& [equation, left, right] : equations) {
        if (!unifier_.unify(left, place)) continue;
        const Assignment step{{unifier_.apply(left), unifier_.apply(right)}};
        if (gives(replace(terms_, unifier_.apply(into), step, meter_) +
                  unifier_.apply(without(from, equation)))) {
          return true;
        }
      }
    }
    return false;
  }

  bool gives(Literals derived) {
    std::erase_if(derived, [&](Literal literal) {
      return literal.negative() && is_equation(terms_, literal) &&
             side(literal, 0) == side(literal, 1);
    });
    std::optional<Assignment> renaming = subsumes(terms_, derived, conclusion_, meter_);
    if (!renaming) return false;
    result_.renaming = std::move(*renaming);
    for (const Term variable : unifier_.domain()) {
      result_.unifier.emplace_back(variable, unifier_.apply(variable));
    }
    return true;
  }

  const Theory& theory_;
  TermStore& terms_;
  Meter& meter_;
  Unifier unifier_;
  const Literals& conclusion_;
  const Literals& first_;
  Literals second_;
  Replay result_;
};

struct ClauseRule {
  std::string_view name;
  std::size_t parents;
  bool (Replayer::*holds)();
};

constexpr ClauseRule clause_rules[] = {
    {"resolution", 2, &Replayer::resolution},
    {"factoring", 1, &Replayer::factoring},
    {"superposition", 2, &Replayer::superposition},
    {"rewriting", 2, &Replayer::superposition},
    {"equality_resolution", 1, &Replayer::equality_resolution},
    {"equality_factoring", 1, &Replayer::equality_factoring},
    {"subsumption_resolution", 2, &Replayer::subsumption_resolution},
    {"simplification", 1, &Replayer::simplification},
    {"distinct_objects", 1, &Replayer::distinct_objects},
};

const ClauseRule* rule_named(std::string_view name) {
  const ClauseRule* const found = std::ranges::find(clause_rules, name, &ClauseRule::name);
  return found == std::end(clause_rules) ? nullptr : found;
}

}  // namespace

std::optional<Literals> as_clause(const FormulaStore& formulas, Formula formula) {
  std::vector<Term> variables;
  Literals literals;
  std::vector<Formula> pending{formulas.strip(Connective::forall, formula, variables)};
  while (!pending.empty()) {
    const Formula next = pending.back();
    pending.pop_back();
    if (formulas.is_literal(next)) {
      literals.push_back(formulas.as_literal(next));
    } else if (formulas.connective(next) == Connective::disjunction) {
      append_reversed(pending, formulas.operands(next));
    } else if (next != falsity) {
      return std::nullopt;
    }
  }
  return literals;
}

std::optional<std::size_t> parent_count(std::string_view rule) {
  const ClauseRule* const known = rule_named(rule);
  return known != nullptr ? std::optional(known->parents) : std::nullopt;
}

std::optional<Replay> replay(Theory& theory, std::string_view rule,
                             std::span<const Literals> parents, const Literals& conclusion,
                             Meter& meter) {
  if (parent_count(rule) != parents.size()) return std::nullopt;
  Replayer replayer(theory, parents, conclusion, meter);
  if (!(replayer.*rule_named(rule)->holds)()) return std::nullopt;
  return replayer.result();
}

}  // namespace entail::prover::check
