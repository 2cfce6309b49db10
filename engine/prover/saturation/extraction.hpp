// Turns the derivation records of a saturation into refutations of single steps, written in the
// problem's own terms and symbols.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <vector>

#include "engine/prover/saturation/splitter.hpp"
#include "engine/prover/saturation/workspace.hpp"

namespace entail::prover {

class Extractor {
 public:
  Extractor(Workspace& workspace, const Splitter& splitter, Problem& problem)
      : workspace_(workspace), splitter_(splitter), problem_(problem) {}

  // From a clause that is empty, or has only answer literals, and depends on no component.
  Refutation refutation(const Clause& last);

  // Only the clause itself, as a simplification without a parent.
  Refutation bare_answer(const Clause& last);

  // From propositional clauses that contradict each other.
  Refutation refutation(std::span<const SplitClause> contradiction);

 private:
  // A step in the workspace's terms. A replayed edit may turn out to be needless, so a line can
  // depend on fewer components than its clause did.
  struct Line {
    Rule rule = Rule::input;
    Literals literals;
    std::vector<SplitName> names;  // further literals
    std::vector<StepId> parents;
    std::uint32_t source = 0;
  };

  StepId derive(ClauseId root);
  StepId replay(const Clause& clause);
  StepId replay(StepId step, const Edit& edit);
  StepId add(Line line);
  [[nodiscard]] const Line& line(StepId step) const { return lines_[index_of(step)]; }
  Refutation publish(StepId last);
  Step publish(const Line& line);
  SymbolId published(SymbolId local);
  SymbolId proposition(std::uint32_t split_variable);

  Workspace& workspace_;
  const Splitter& splitter_;
  Problem& problem_;
  std::vector<Line> lines_;
  boost::unordered_flat_map<ClauseId, StepId> step_of_;
  boost::unordered_flat_map<std::uint32_t, SymbolId> propositions_;
};

}  // namespace entail::prover
