// Forward simplification: rewriting, subsumption and subsumption resolution by a set of clauses.
#pragma once

#include <vector>

#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/simplify/joinability.hpp"
#include "engine/prover/simplify/rewriter.hpp"

namespace entail::prover {

// Drops the literals `a = b` between different distinct objects.
void drop_distinct_equations(const Workspace& workspace, Literals& literals);

class Simplifier {
 public:
  struct Reduction {
    bool redundant = false;
    SplitSet reasons;  // the components that the simplifying clauses depend on
  };

  explicit Simplifier(Workspace& workspace);

  void add(Clause& clause);
  void remove(Clause& clause);  // does nothing if the clause was not added

  // Simplifies a tidy draft that has no edits yet, and logs the edits in it. Leaves its splits
  // alone. `draft.unedited` keeps the original literals.
  Reduction reduce(Draft& draft, Screening screening);

  Rewriter& rewriter() { return rewriter_; }
  [[nodiscard]] std::size_t bytes() const { return rewriter_.bytes() + subsumers_.bytes(); }

 private:
  struct Entries {
    CodeTree::Entry subsumer{};
    Rewriter::Rules rules{};
  };

  bool rewrite(Draft& draft);
  bool holds_by_ac(const Literals& literals);
  ClauseId subsume_or_shorten(Draft& draft, std::uint32_t max_length);
  ClauseId subsume_in_context(Term equation);

  Workspace& workspace_;
  Rewriter rewriter_;
  AcTheory ac_;
  CodeTree subsumers_;
  std::vector<Entries> entries_;  // by Clause::simplifier_slot
};

}  // namespace entail::prover
