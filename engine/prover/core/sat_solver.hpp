// CaDiCaL, set up for very many easy calls and charged to a budget. Literals are as in DIMACS.
// CaDiCaL aborts the process if a member is called in another state than its comment names.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "engine/term/budget.hpp"

namespace CaDiCaL {
class Solver;
}

namespace entail::prover {

// CaDiCaL does not count its work for us, so ticks are charged for what it does report.
struct SatPrices {
  std::uint64_t poll = 40;
  std::uint64_t conflict = 500;
  std::uint64_t learned_literal = 30;
};

class SatSolver {
 public:
  SatSolver();
  ~SatSolver();

  void add(std::span<const int> clause);

  // Adds a clause piecemeal: 0 ends it.
  void add(int literal);

  // Decisions on this variable will make `literal` true. The last model stays readable.
  void prefer(int literal);

  // Whether there is a model. Empty if the budget ran out first. No clause may be unfinished.
  std::optional<bool> solve(Budget& budget, std::span<const int> assumptions = {},
                            SatPrices prices = {});

  // After solve() gave true, until the next add().
  bool is_true(int literal);

  // After solve() gave false, until the next add().
  bool was_needed(int assumption);

 private:
  std::unique_ptr<CaDiCaL::Solver> solver_;
};

}  // namespace entail::prover
