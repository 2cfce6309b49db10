// Backward simplification only finds the active clauses that a new clause affects. Forward
// simplification then does the work.
#pragma once

#include <vector>

#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/saturation/active_set.hpp"
#include "engine/prover/simplify/rewriter.hpp"

namespace entail::prover {

class BackwardSearch {
 public:
  BackwardSearch(Workspace& workspace, ActiveSet& active, Rewriter& rewriter)
      : workspace_(workspace),
        active_(active),
        rewriter_(rewriter),
        alone_(workspace.terms, workspace.budget) {}

  // The active clauses that `simplifier` subsumes, shortens or rewrites, oldest first. It must not
  // be active itself, and the rewriter must know it. Valid until the next call.
  std::span<Clause* const> affected_by(const Clause& simplifier);

 private:
  void find_rewritten(Term equation);
  void find_subsumed(const Clause& simplifier);
  void gather_instances(Term atom, std::uint32_t min_size);

  Workspace& workspace_;
  ActiveSet& active_;
  Rewriter& rewriter_;
  CodeTree alone_;  // holds just the simplifier while candidates are matched against it
  std::vector<FingerprintIndex::Candidate> candidates_;
  std::vector<Clause*> affected_;
};

}  // namespace entail::prover
