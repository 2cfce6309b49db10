// Axiom selection after Hoder and Voronkov's SInE. A statement is triggered by its rarest symbols,
// and is selected if the goal leads to it through a chain of triggers.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "engine/prover/core/problem.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

class Relevance {
 public:
  static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

  explicit Relevance(const Problem& problem);

  // For each clause, the number of triggers between it and the goal or a hypothesis. A symbol
  // triggers if it occurs at most `tolerance` percent as often as the statement's rarest. All
  // distances are 0 if there is neither a goal nor a hypothesis.
  [[nodiscard]] std::vector<std::uint32_t> distances(std::uint32_t tolerance, Budget& budget) const;

  [[nodiscard]] std::size_t statement_count() const { return statements_.size(); }

 private:
  struct StatementSymbols {
    std::vector<SymbolId> symbols;
    std::size_t fewest_users = 0;  // of any of its symbols
    bool is_seed = false;
  };

  std::vector<StatementSymbols> statements_;
  std::vector<std::uint32_t> statement_of_;        // by clause
  std::vector<std::vector<std::uint32_t>> users_;  // the statements of each symbol
};

}  // namespace entail::prover
