#include "engine/prover/simplify/simplifier.hpp"

#include <algorithm>
#include <limits>

namespace entail::prover {

void drop_distinct_equations(const Workspace& workspace, Literals& literals) {
  std::erase_if(literals, [&](Literal literal) {
    const TermNode& atom = workspace.terms[literal.atom()];
    return literal.positive() && atom.symbol == equality_symbol && atom[0] != atom[1] &&
           workspace.is_distinct_object(atom[0]) && workspace.is_distinct_object(atom[1]);
  });
}

Simplifier::Simplifier(Workspace& workspace)
    : workspace_(workspace),
      rewriter_(workspace),
      ac_(workspace),
      subsumers_(workspace.terms, workspace.budget),
      entries_(1) {}

void Simplifier::add(Clause& clause) {
  assert(clause.simplifier_slot == 0);
  clause.simplifier_slot = static_cast<std::uint32_t>(entries_.size());
  clause.never_named = true;
  Entries& entries = entries_.emplace_back();
  entries.subsumer = subsumers_.insert(clause.literals(), index_of(clause.id));
  if (!workspace_.is_unit_equation(clause.literals())) return;
  entries.rules = rewriter_.add(clause);
  if (workspace_.strategy.drop_joinable && clause.splits.empty()) ac_.learn(clause[0].atom());
}

void Simplifier::remove(Clause& clause) {
  const Entries& entries = entries_[std::exchange(clause.simplifier_slot, 0)];
  subsumers_.remove(entries.subsumer);
  rewriter_.remove(entries.rules);
}

Simplifier::Reduction Simplifier::reduce(Draft& draft, Screening screening) {
  assert(draft.edits.empty());
  draft.unedited = draft.literals;
  Reduction reduction{.redundant = !rewrite(draft) || holds_by_ac(draft.literals)};
  const auto depend_on = [&](ClauseId simplifier) {
    if (simplifier == ClauseId::none || workspace_.strategy.splitting == Splitting::off) return;
    reduction.reasons =
        workspace_.split_sets.join(reduction.reasons, workspace_.clauses[simplifier].splits);
  };
  if (!reduction.redundant && screening != Screening::none) {
    ClauseId subsumer = subsume_or_shorten(
        draft, screening == Screening::units ? 1 : std::numeric_limits<std::uint32_t>::max());
    if (subsumer == ClauseId::none && workspace_.is_unit_equation(draft.literals)) {
      subsumer = subsume_in_context(draft.literals[0].atom());
    }
    reduction.redundant = subsumer != ClauseId::none;
    depend_on(subsumer);
  }
  for (const Edit& edit : draft.edits) depend_on(edit.by);
  return reduction;
}

// False if the draft becomes a tautology.
bool Simplifier::rewrite(Draft& draft) {
  rewriter_.rewrite(draft.literals, draft.edits);
  if (!draft.edits.empty() && !tidy(workspace_.terms, draft.literals)) return false;
  if (workspace_.has_distinct_objects) {
    const std::size_t size = draft.literals.size();
    drop_distinct_equations(workspace_, draft.literals);
    if (draft.literals.size() < size) draft.edits.push_back({});
  }
  return true;
}

bool Simplifier::holds_by_ac(const Literals& literals) {
  const bool holds =
      workspace_.strategy.drop_joinable && std::ranges::any_of(literals, [&](Literal literal) {
        return literal.positive() && is_equation(workspace_.terms, literal) &&
               ac_.makes_trivial(literal.atom());
      });
  if (holds) workspace_.complete = false;
  return holds;
}

// Cuts literals by subsumption resolution until none goes. Returns the subsumer if one is met.
ClauseId Simplifier::subsume_or_shorten(Draft& draft, std::uint32_t max_length) {
  while (const auto match = subsumers_.find(draft.literals, max_length, true)) {
    const ClauseId found{match->value};
    if (!match->resolved) return found;
    const auto literal = draft.literals.begin() + *match->resolved;
    draft.edits.push_back({literal->atom(), Term(), found});
    draft.literals.erase(literal);
    if (workspace_.budget.exhausted()) break;
  }
  return ClauseId::none;
}

// u[s] = u[t] follows from any unit that subsumes s = t.
ClauseId Simplifier::subsume_in_context(Term equation) {
  TermStore& terms = workspace_.terms;
  Term left = terms[equation][0];
  Term right = terms[equation][1];
  while (!left.is_variable() && !right.is_variable() && terms.symbol(left) == terms.symbol(right)) {
    const TermNode& first = terms[left];
    const auto [one, other] = std::mismatch(first.begin(), first.end(), terms[right].begin());
    if (!std::equal(one + 1, first.end(), other + 1)) break;
    left = *one;
    right = *other;
    workspace_.budget.spend(4);
    const Literal inner(make_equation(terms, left, right), true);
    if (const auto match = subsumers_.find(std::span(&inner, 1), 1, false)) {
      return ClauseId{match->value};
    }
  }
  return ClauseId::none;
}

}  // namespace entail::prover
