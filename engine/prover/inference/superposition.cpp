// Superposition, equality resolution and equality factoring.
#include <algorithm>

#include "engine/prover/inference/generator.hpp"

namespace entail::prover {

// False if the unifier makes this side of the premise's equation no greater than the other.
bool Generator::side_stays_maximal(const Premise& premise, std::uint32_t side) {
  const Term equation = premise.literal().atom();
  if (workspace_.ordering.orientation(equation) != Order::incomparable) return true;
  const Term own = unifier_.apply(terms_[equation][side], premise.bank);
  const Term other = unifier_.apply(terms_[equation][1 - side], premise.bank);
  return unifier_.overflowed() || (own != other && !workspace_.ordering.greater(other, own));
}

void Generator::superpose(const Premise& from, std::uint32_t from_side, const Premise& into,
                          std::uint32_t into_side, Term target) {
  const Term replacement = terms_[from.literal().atom()][1 - from_side];
  const auto rewritten_size = [&](std::int64_t limit) {
    const std::int64_t removed = unifier_.instance_size(target, into.bank, limit);
    return unifier_.instance_size(into.literal().atom(), into.bank, limit + removed) - removed +
           unifier_.instance_size(replacement, from.bank, limit);
  };
  if (conclusion_.is_out_of_reach(from, into, rewritten_size)) return;
  conclusion_.begin(Rule::superposition, into.clause, &from.clause);
  if (is_equation(terms_, into.literal()) && !side_stays_maximal(into, into_side)) return;
  if (!side_stays_maximal(from, from_side) || !conclusion_.stays_eligible(from) ||
      !conclusion_.stays_eligible(into)) {
    return;
  }
  const Term left = unifier_.apply(target, into.bank);
  const Term right = unifier_.apply(replacement, from.bank);
  for (const Literal literal : into.clause.literals()) {
    conclusion_.draft.literals.push_back(
        unifier_.apply_replacing(literal, into.bank, target, left, right));
  }
  conclusion_.add_others(from);
  if (conclusion_.finish()) sink_(conclusion_.draft);
}

void Generator::superposition(const Clause& given) {
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    const Premise own{given, i, Bank::first};
    const bool rewrites = given[i].positive() && is_equation(terms_, given[i]);
    for_each_rewritable_side(workspace_, given[i], [&](Term top, std::uint32_t side) {
      if (rewrites) {
        for_each_partner(active_.eligible_subterms, top, [&](Term target, const Occurrence& into) {
          superpose(own, side, {*into.clause, into.literal, Bank::second}, into.side, target);
        });
      }
      targets_.clear();
      for_each_application(terms_, top, [&](Term term) {
        targets_.push_back(term);
        return true;
      });
      std::ranges::sort(targets_);
      targets_.erase(std::unique(targets_.begin(), targets_.end()), targets_.end());
      for (const Term target : targets_) {
        for_each_partner(active_.equation_sides, target, [&](Term left, const Occurrence& from) {
          // Both cases were met above, with the given clause as the one that rewrites.
          if (from.clause == &given) return;
          if (rewrites && target == top && !left.is_variable() && given.size == 1 &&
              from.clause->size == 1) {
            return;
          }
          superpose({*from.clause, from.literal, Bank::second}, from.side, own, side, target);
        });
      }
    });
  }
}

void Generator::equality_resolution(const Clause& given) {
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    if (given[i].positive() || !is_equation(terms_, given[i])) continue;
    const TermNode& equation = terms_[given[i].atom()];
    if (unifier_.unify(equation[0], Bank::first, equation[1], Bank::first) &&
        conclusion_.without_literal(Rule::equality_resolution, {given, i, Bank::first})) {
      sink_(conclusion_.draft);
    }
  }
}

void Generator::equality_factoring(const Clause& given) {
  const auto is_positive_equation = [&](std::uint32_t position) {
    return given[position].positive() && is_equation(terms_, given[position]);
  };
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    if (!is_positive_equation(i)) continue;
    for_each_rewritable_side(workspace_, given[i], [&](Term /*top*/, std::uint32_t side) {
      for (std::uint32_t j = 0; j < given.size && !workspace_.budget.exhausted(); ++j) {
        if (j != i && is_positive_equation(j)) factor_equations({given, i, Bank::first}, side, j);
      }
    });
  }
}

void Generator::factor_equations(const Premise& premise, std::uint32_t side,
                                 std::uint32_t other_position) {
  const TermNode& own = terms_[premise.literal().atom()];
  const TermNode& other = terms_[premise.clause[other_position].atom()];
  for (std::uint32_t other_side = 0; other_side < 2; ++other_side) {
    if (!unifier_.unify(own[side], premise.bank, other[other_side], premise.bank)) continue;
    conclusion_.begin(Rule::equality_factoring, premise.clause);
    if (!side_stays_maximal(premise, side) || !conclusion_.stays_eligible(premise)) continue;
    const Term condition = make_equation(terms_, own[1 - side], other[1 - other_side]);
    conclusion_.draft.literals.push_back(unifier_.apply(Literal(condition, false), premise.bank));
    conclusion_.add_others(premise);
    if (conclusion_.finish()) sink_(conclusion_.draft);
  }
}

}  // namespace entail::prover
