// Two tests for equations that rewriting cannot prove although each of their ground instances has
// a rewrite proof. Such equations abound wherever a function is associative and commutative, and
// need no inferences (Avenhaus, Hillenbrand and Löchner, "On using ground joinable equations").
#pragma once

#include <vector>

#include "engine/prover/saturation/workspace.hpp"
#include "engine/prover/simplify/rewriter.hpp"

namespace entail::prover {

class AcTheory {
 public:
  explicit AcTheory(Workspace& workspace) : workspace_(workspace) {}

  // Notices whether an equation that holds states associativity or commutativity.
  void learn(Term equation);

  // True if the sides differ only by AC and the equation is larger than the laws themselves.
  // Compares 64-bit hashes, so it serves to drop clauses and never to derive them.
  bool makes_trivial(Term equation);

 private:
  struct Laws {
    bool associative = false;
    bool commutative = false;
  };

  [[nodiscard]] bool is_ac(SymbolId symbol) const;
  [[nodiscard]] std::uint64_t hash(Term term) const;
  [[nodiscard]] std::uint64_t sum_operands(Term term, SymbolId symbol) const;

  Workspace& workspace_;
  std::vector<Laws> laws_;
  std::uint32_t ac_symbols_ = 0;
};

// True if the sides have one normal form under every way to order or equate their variables.
// Equations with many variables are not tried.
bool is_ground_joinable(Workspace& workspace, Rewriter& rewriter, Term equation);

}  // namespace entail::prover
