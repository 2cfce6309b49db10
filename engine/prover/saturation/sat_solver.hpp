// CaDiCaL, set up for very many easy calls and charged to a budget. Literals are as in DIMACS.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/term/budget.hpp"

namespace CaDiCaL {
class Solver;
}

namespace entail::prover {

class SatSolver {
 public:
  SatSolver();
  ~SatSolver();

  void add(std::span<const int> clause);

  // Decisions on this variable will make `literal` true.
  void prefer(int literal);

  // Whether there is a model. Empty if the budget ran out first.
  std::optional<bool> solve(Budget& budget, std::span<const int> assumptions = {});

  bool is_true(int literal);
  bool was_needed(int assumption);

 private:
  std::unique_ptr<CaDiCaL::Solver> solver_;
};

}  // namespace entail::prover
