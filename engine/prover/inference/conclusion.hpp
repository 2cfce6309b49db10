// Assembles the conclusion of an inference from the instances of its premises.
#pragma once

#include <functional>

#include "engine/prover/saturation/workspace.hpp"
#include "engine/prover/unify/substitution.hpp"

namespace entail::prover {

// A clause as an inference uses it: with the literal that the inference is on.
struct Premise {
  const Clause& clause;
  std::uint32_t position;
  Bank bank;

  [[nodiscard]] Literal literal() const { return clause[position]; }
};

// Takes each conclusion. It may change the draft, but not the active clauses.
using ConclusionSink = std::function<void(Draft&)>;

// After `unifier` has been computed: begin(), add literals, finish(). One unifier may serve
// several conclusions.
class Conclusion {
 public:
  explicit Conclusion(Workspace& workspace)
      : unifier(workspace.terms, workspace.budget), workspace_(workspace) {}

  void begin(Rule rule, const Clause& parent, const Clause* other_parent = nullptr);

  // Adds the instances of the premise's other literals, in order.
  void add_others(const Premise& premise);

  // False if the unifier makes the premise's literal smaller than another one, where it was
  // eligible for being maximal.
  bool stays_eligible(const Premise& premise);

  // True if the strategy has no use for a clause made of the other literals of the two premises and
  // of the instances that `more_size(limit)` measures.
  template <class MoreSize>
  bool is_out_of_reach(const Premise& first, const Premise& second, MoreSize&& more_size) const {
    const std::optional<Reach>& reach = workspace_.reach;
    if (!reach || std::max(first.clause.age, second.clause.age) < reach->age) return false;
    const std::int64_t limit = std::min(reach->size, max_atom_size / 2);
    return size_of_others(first, limit) + size_of_others(second, limit) + more_size(limit) > limit;
  }

  // False if the draft is a tautology or too large to keep.
  bool finish();

  // The rules that have no conditions but their unifier. Each begins and finishes.
  bool resolvent(const Premise& first, const Premise& second);
  bool without_literal(Rule rule, const Premise& premise);

  Substitution unifier;
  Draft draft;

 private:
  [[nodiscard]] std::int64_t size_of_others(const Premise& premise, std::int64_t limit) const;

  Workspace& workspace_;
  SplitSet other_splits_;
};

}  // namespace entail::prover
