// Demodulation: rewriting to normal form with unit equations.
//
// Every term remembers either how many rules existed when it was last found normal, or the step
// that rewrites it. A normal term is therefore checked only against newer rules, and a reducible
// one is matched only once.
#pragma once

#include <array>
#include <vector>

#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/saturation/workspace.hpp"
#include "engine/prover/unify/substitution.hpp"

namespace entail::prover {

class Rewriter {
 public:
  enum class RuleId : std::uint32_t { none };
  using Rules = std::array<RuleId, 2>;  // an equation may rewrite in both directions

  explicit Rewriter(Workspace& workspace);

  Rules add(const Clause& unit_equation);
  void remove(Rules rules);

  // Rewrites the literals in place and logs each step. Replaying the log, where every step replaces
  // all occurrences of its term, gives the same literals. Very long rewritings are not made.
  void rewrite(Literals& literals, std::vector<Edit>& log);

  Term normal_form(Term term);
  bool rewrites_at_top(Term term) { return step_from(term) != nullptr; }

  [[nodiscard]] std::size_t bytes() const {
    return tree_.bytes() + rules_.size() * sizeof(RewriteRule) +
           steps_.size() * sizeof(RewriteStep);
  }

 private:
  struct RewriteRule {
    Term left, right;  // with variables numbered by first occurrence
    ClauseId clause{};
    CodeTree::Entry entry{};  // none once the rule is removed
    bool oriented = false;
  };
  struct RewriteStep {
    Term to;
    RuleId rule;
  };

  RewriteRule& rule(RuleId id) { return rules_[static_cast<std::uint32_t>(id)]; }
  [[nodiscard]] std::uint32_t normal_now() const {
    return static_cast<std::uint32_t>(rules_.size() - 1) << 1;
  }
  const RewriteStep* step_from(Term term);
  Term normalize(Term term, std::uint32_t depth);
  Term normalize_arguments(Term term, std::uint32_t depth);
  Term normalize_side(Term side, Term other);

  Workspace& workspace_;
  TermStore& terms_;
  Substitution renaming_;
  CodeTree tree_;
  std::vector<RewriteRule> rules_;  // a rule's position is also its rank in the tree
  std::vector<RewriteStep> steps_;
  std::uint32_t top_symbols_ = 0;
  std::vector<Edit> log_;
  Literals rewritten_;
  bool abandoned_ = false;
};

}  // namespace entail::prover
