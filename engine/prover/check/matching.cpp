#include "engine/prover/check/matching.hpp"

#include <unordered_set>

#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover::check {
namespace {

// Pairs up the arguments, if the two have one symbol.
bool decompose(const TermStore& terms, Term left, Term right,
               std::vector<std::pair<Term, Term>>& pairs) {
  if (terms.symbol(left) != terms.symbol(right)) return false;
  for (std::uint32_t i = terms[left].arity; i-- > 0;)
    pairs.emplace_back(terms[left][i], terms[right][i]);
  return true;
}

// Backtracking, which always goes on with the literal that has the fewest matches left.
class SubsumptionSearch {
 public:
  SubsumptionSearch(TermStore& terms, std::span<const Literal> specific, Meter& meter)
      : terms_(terms), meter_(meter) {
    for (const Literal literal : specific) targets_.append_range(orientations(terms, literal));
    std::ranges::sort(targets_);
  }

  std::optional<Assignment> run(std::span<const Literal> general) {
    for (const Literal literal : general) {
      if (!terms_.is_ground(literal.atom())) {
        patterns_.push_back(literal);
      } else if (!std::ranges::binary_search(targets_, literal)) {
        return std::nullopt;
      }
    }
    while (choices_.size() < patterns_.size()) {
      choose_pattern();
      while (choices_.back().untried.empty()) {
        choices_.pop_back();
        if (choices_.empty()) return std::nullopt;
      }
      Choice& choice = choices_.back();
      undo(choice.trail);
      match(patterns_[choices_.size() - 1], choice.untried.back());
      choice.untried.pop_back();
    }
    return std::move(assignment_);
  }

 private:
  struct Choice {
    Literals untried;
    std::size_t trail = 0;
  };

  void choose_pattern() {
    const std::size_t next = choices_.size();
    Choice best{matches_of(patterns_[next]), trail_.size()};
    for (std::size_t i = next + 1; i < patterns_.size() && best.untried.size() > 1; ++i) {
      Literals matches = matches_of(patterns_[i]);
      if (matches.size() >= best.untried.size()) continue;
      best.untried = std::move(matches);
      std::swap(patterns_[next], patterns_[i]);
    }
    choices_.push_back(std::move(best));
  }

  Literals matches_of(Literal pattern) {
    Literals matches;
    const std::size_t mark = trail_.size();
    for (const Literal target : targets_) {
      if (match(pattern, target)) matches.push_back(target);
      undo(mark);
    }
    return matches;
  }

  bool match(Literal pattern, Literal target) {
    if (pattern.positive() != target.positive()) return false;
    for (pairs_.assign(1, {pattern.atom(), target.atom()}); !pairs_.empty();) {
      meter_.tick();
      const auto [general, specific] = pairs_.back();
      pairs_.pop_back();
      if (general.is_variable()) {
        const auto [binding, is_new] = assignment_.try_emplace(general, specific);
        if (is_new) trail_.push_back(general);
        if (binding->second != specific) return false;
      } else if (terms_.is_ground(general)) {
        if (general != specific) return false;
      } else if (specific.is_variable() || !decompose(terms_, general, specific, pairs_)) {
        return false;
      }
    }
    return true;
  }

  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) assignment_.erase(trail_.back());
  }

  TermStore& terms_;
  Meter& meter_;
  Literals targets_;
  Literals patterns_;  // the first of them are matched by `choices_`
  std::vector<Choice> choices_;
  Assignment assignment_;
  std::vector<Term> trail_;
  std::vector<std::pair<Term, Term>> pairs_;
};

}  // namespace

Term Unifier::follow(Term term) const {
  while (term.is_variable() && bindings_.contains(term)) term = bindings_.at(term);
  return term;
}

bool Unifier::occurs(Term variable, Term root) const {
  std::unordered_set<Term> seen;
  for (std::vector<Term> pending{root}; !pending.empty();) {
    const Term term = follow(pending.back());
    pending.pop_back();
    if (term == variable) return true;
    if (term.is_variable() || terms_.is_ground(term) || !seen.insert(term).second) continue;
    pending.append_range(terms_.arguments(term));
  }
  return false;
}

bool Unifier::unify(Term first, Term second) {
  bindings_.clear();
  domain_.clear();
  applied_ = {};
  for (std::vector<std::pair<Term, Term>> pairs{{first, second}}; !pairs.empty();) {
    meter_.tick();
    Term left = follow(pairs.back().first);
    Term right = follow(pairs.back().second);
    pairs.pop_back();
    if (left == right) continue;
    if (!left.is_variable() && !right.is_variable()) {
      if (!decompose(terms_, left, right, pairs)) return false;
      continue;
    }
    if (!left.is_variable()) std::swap(left, right);
    if (occurs(left, right)) return false;
    bindings_.emplace(left, right);
    domain_.push_back(left);
  }
  return true;
}

Term Unifier::apply(Term root) {
  return recurse<Term>(
      root, meter_,
      [&](Term& term, std::vector<Term>& arguments) {
        term = follow(term);
        if (term.is_variable() || terms_.is_ground(term) || applied_.contains(term)) return;
        arguments.append_range(terms_.arguments(term));
      },
      [&](Term term, std::span<const Term> arguments) {
        if (!arguments.empty()) applied_.emplace(term, terms_.make(terms_.symbol(term), arguments));
        return applied_.contains(term) ? applied_.at(term) : term;
      });
}

Literals Unifier::apply(Literals literals) {
  for (Literal& literal : literals) literal = {apply(literal.atom()), literal.positive()};
  return literals;
}

Literals replace(TermStore& terms, Literals literals, Assignment replacements, Meter& meter) {
  const auto enter = [&](Term term, std::vector<Term>& arguments) {
    if (!term.is_variable() && !replacements.contains(term))
      arguments.append_range(terms.arguments(term));
  };
  const auto leave = [&](Term term, std::span<const Term> arguments) {
    const Term rebuilt = arguments.empty() ? term : terms.make(terms.symbol(term), arguments);
    return replacements.try_emplace(term, rebuilt).first->second;
  };
  for (Literal& literal : literals) {
    literal = {recurse<Term>(literal.atom(), meter, enter, leave), literal.positive()};
  }
  return literals;
}

Literals shift(TermStore& terms, Literals literals, std::uint32_t offset, Meter& meter) {
  Assignment shifted;
  for (const Term variable : variables_of(terms, literals)) {
    shifted.emplace(variable, Term::variable(variable.variable_number() + offset));
  }
  return replace(terms, std::move(literals), std::move(shifted), meter);
}

std::uint32_t variable_limit(const TermStore& terms, std::span<const Literal> literals) {
  const std::vector<Term> variables = variables_of(terms, literals);
  return variables.empty() ? 0 : std::ranges::max(variables).variable_number() + 1;
}

Literals orientations(TermStore& terms, Literal literal) {
  if (!is_equation(terms, literal)) return {literal};
  const TermNode& equation = terms[literal.atom()];
  if (equation[0] == equation[1]) return {literal};
  return {literal, {terms.make(equality_symbol, {equation[1], equation[0]}), literal.positive()}};
}

std::optional<Assignment> subsumes(TermStore& terms, std::span<const Literal> general,
                                   std::span<const Literal> specific, Meter& meter) {
  return SubsumptionSearch(terms, specific, meter).run(general);
}

}  // namespace entail::prover::check
