// "The clauses have a model in which each sort has at most this many elements", as a SAT problem.
// When sorts grow, only the instances with a new element are added, and the solver keeps what it
// has learned. That a function has a value among the present elements is the only constraint that
// growth weakens. It is made under an assumption for each sort, so a failure tells which sorts are
// too small (Reger, Suda and Voronkov, "Finding finite models in multi-sorted first-order logic").
#pragma once

#include <cstddef>
#include <vector>

#include "engine/prover/core/sat_solver.hpp"
#include "engine/prover/model/flatten.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::prover::model {

using Sizes = std::vector<Element>;  // by sort

class Encoding {
 public:
  enum class Outcome : std::uint8_t { model, too_small, interrupted };

  explicit Encoding(FlatProblem problem);

  [[nodiscard]] const FlatProblem& problem() const { return problem_; }
  [[nodiscard]] const Sizes& sizes() const { return sizes_; }

  // About how many literals the whole encoding has at these sizes.
  [[nodiscard]] double literals_at(const Sizes& sizes) const;

  // No sort may shrink, and the last solve() must not have been interrupted.
  void grow(Sizes sizes, Budget& budget);

  // May be called again after an interruption.
  Outcome solve(Budget& budget);

  // After too_small. A sort with no functions into it needs no more elements than constants.
  [[nodiscard]] std::vector<SortNumber> sorts_to_blame();

  // After model. Has tables for the first `symbols` relations.
  [[nodiscard]] Model model(std::size_t symbols);

 private:
  // The SAT variables of a relation, by rows; 0 until a clause needs one.
  struct Atoms {
    std::vector<Element> extents;
    std::vector<int> variables;

    [[nodiscard]] std::size_t position(std::span<const Element> row) const;
  };

  // A function at the arguments that symmetry breaking looks at.
  struct Cell {
    RelationNumber function;
    std::vector<Element> arguments;
    Element highest_argument = 0;  // of the sort of its value
    Element highest_value = 0;
  };

  [[nodiscard]] std::vector<Element> extents_of(std::span<const SortNumber> sorts) const;
  [[nodiscard]] bool is_new(std::span<const Element> row, std::span<const SortNumber> sorts) const;
  int variable(int& slot) { return slot != 0 ? slot : slot = ++variables_; }
  int has_value(RelationNumber function, std::span<const Element> arguments, Element value);
  void add(int literal);
  void widen(RelationNumber relation);
  void add_function(RelationNumber function);
  void break_symmetry(SortNumber sort);
  bool ground(const FlatClause& clause, Budget& budget);
  void charge(Budget& budget);

  FlatProblem problem_;
  std::vector<std::vector<RelationNumber>> constants_;  // by sort, the most used first
  std::vector<std::vector<RelationNumber>> functions_;  // the others, likewise
  SatSolver solver_;
  int variables_ = 0;
  std::size_t literals_ = 0;
  std::size_t charged_ = 0;
  Sizes sizes_;
  Sizes old_sizes_;
  std::vector<Atoms> atoms_;
  std::vector<int> assumptions_;          // by sort
  std::vector<std::vector<Cell>> cells_;  // by sort

  // Where grounding was interrupted.
  std::size_t next_clause_ = 0;
  std::vector<Element> next_instance_;
};

}  // namespace entail::prover::model
