#include "engine/prover/simplify/backward.hpp"

#include <algorithm>
#include <bit>

namespace entail::prover {
namespace {

void sort_and_merge(std::vector<Clause*>& clauses) {
  std::ranges::sort(clauses, {}, &Clause::id);
  clauses.erase(std::unique(clauses.begin(), clauses.end()), clauses.end());
}

}  // namespace

std::span<Clause* const> BackwardSearch::affected_by(const Clause& simplifier) {
  affected_.clear();
  find_subsumed(simplifier);
  if (workspace_.is_unit_equation(simplifier.literals())) {
    find_rewritten(simplifier[0].atom());
    sort_and_merge(affected_);
  }
  return affected_;
}

void BackwardSearch::find_rewritten(Term equation) {
  for (std::uint32_t side = 0; side < 2; ++side) {
    const Term left = workspace_.terms[equation][side];
    if (left.is_variable() || !workspace_.ordering.may_be_greater_side(equation, side)) continue;
    active_.subterms.retrieve(left, Retrieval::instances, candidates_);
    for (const FingerprintIndex::Candidate candidate : candidates_) {
      const std::span<const Occurrence> occurrences = active_.subterms.occurrences(candidate);
      if (occurrences.empty() || !rewriter_.rewrites_at_top(candidate.term)) continue;
      for (const Occurrence& occurrence : occurrences) affected_.push_back(occurrence.clause);
    }
  }
}

// Whatever the simplifier subsumes or shortens has an instance of each of its atoms, so it is
// enough to look up the one that is likely to have the fewest.
void BackwardSearch::find_subsumed(const Clause& simplifier) {
  TermStore& terms = workspace_.terms;
  const Literal key = std::ranges::max(simplifier.literals(), {}, [&](Literal literal) {
    const TermNode& atom = terms[literal.atom()];
    return std::pair(atom.size - std::popcount(atom.variables),
                     ~workspace_.top_symbol(literal.atom()).occurrences);
  });
  const std::uint64_t needed = symbol_mask(terms, simplifier.literals());
  gather_instances(key.atom(), simplifier.size);
  if (is_equation(terms, key)) {
    const TermNode& equation = terms[key.atom()];
    gather_instances(terms.make(equality_symbol, {equation[1], equation[0]}), simplifier.size);
  }
  // At most one signed predicate may be missing: that of the literal which is resolved.
  std::erase_if(affected_, [&](const Clause* clause) {
    const std::uint64_t missing = needed & ~clause->symbols();
    return static_cast<std::uint32_t>(missing) != 0 || (missing & (missing - 1)) != 0;
  });
  if (affected_.empty()) return;
  sort_and_merge(affected_);
  const CodeTree::Entry entry = alone_.insert(simplifier.literals(), 0);
  std::erase_if(affected_, [&](const Clause* clause) {
    return workspace_.budget.exhausted() || !alone_.find(clause->literals(), simplifier.size, true);
  });
  alone_.remove(entry);
}

void BackwardSearch::gather_instances(Term atom, std::uint32_t min_size) {
  const TermNode& pattern = workspace_.terms[atom];
  for (FingerprintIndex& index : active_.atoms) {
    index.retrieve(atom, Retrieval::instances, candidates_);
    for (const FingerprintIndex::Candidate candidate : candidates_) {
      const TermNode& node = workspace_.terms[candidate.term];
      if (node.size < pattern.size || (pattern.symbols & ~node.symbols) != 0) continue;
      for (const Occurrence& occurrence : index.occurrences(candidate)) {
        if (occurrence.clause->size >= min_size) affected_.push_back(occurrence.clause);
      }
    }
  }
}

}  // namespace entail::prover
