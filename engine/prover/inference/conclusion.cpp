#include "engine/prover/inference/conclusion.hpp"

#include <algorithm>

namespace entail::prover {

void Conclusion::begin(Rule rule, const Clause& parent, const Clause* other_parent) {
  const Clause& other = other_parent != nullptr ? *other_parent : parent;
  workspace_.budget.spend(6);
  draft.start({.parents = {parent.id, other_parent != nullptr ? other.id : ClauseId::none},
               .age = std::max(parent.age, other.age) + 1,
               .splits = parent.splits,
               .rule = rule,
               .from_goal = parent.from_goal || other.from_goal});
  other_splits_ = other.splits;
  unifier.restart_numbering();
}

void Conclusion::add_others(const Premise& premise) {
  for (std::uint32_t i = 0; i < premise.clause.size; ++i) {
    if (i != premise.position)
      draft.literals.push_back(unifier.apply(premise.clause[i], premise.bank));
  }
}

bool Conclusion::stays_eligible(const Premise& premise) {
  const Clause& clause = premise.clause;
  if (!clause.eligible_by_order || clause.eligible == 1) return true;
  const Literal own = unifier.apply(premise.literal(), premise.bank);
  // Any other literal is below an eligible one, and stays so.
  for (std::uint32_t i = 0; i < clause.eligible; ++i) {
    if (i == premise.position) continue;
    const Literal other = unifier.apply(clause[i], premise.bank);
    if (!unifier.overflowed() && workspace_.ordering.greater(other, own)) return false;
  }
  return true;
}

std::int64_t Conclusion::size_of_others(const Premise& premise, std::int64_t limit) const {
  workspace_.budget.spend();
  std::int64_t size = 0;
  for (std::uint32_t i = 0; i < premise.clause.size && size <= limit; ++i) {
    if (i != premise.position)
      size += unifier.instance_size(premise.clause[i].atom(), premise.bank, limit - size);
  }
  return size;
}

bool Conclusion::finish() {
  draft.variable_count = unifier.variable_count();
  if (unifier.overflowed() || draft.variable_count >= first_ranked_variable) {
    workspace_.complete = false;
    return false;
  }
  workspace_.budget.spend(draft.literals.size());
  if (!tidy(workspace_.terms, draft.literals)) return false;
  draft.splits = workspace_.split_sets.join(draft.splits, other_splits_);
  return true;
}

bool Conclusion::resolvent(const Premise& first, const Premise& second) {
  begin(Rule::resolution, first.clause, &second.clause);
  add_others(first);
  add_others(second);
  return finish();
}

bool Conclusion::without_literal(Rule rule, const Premise& premise) {
  begin(rule, premise.clause);
  add_others(premise);
  return finish();
}

}  // namespace entail::prover
