// A definition ∀x (C → (p(x) ↔ F)) matters only in the directions in which the rest of the problem
// uses p. Where p is otherwise only positive, p(x) → F is enough; where it is only negative, the
// converse is; and where it is not used, nothing is. Dropping a direction can free others in turn.
// Satisfiability is kept: a model of what remains becomes a model of the whole when p is
// recomputed from F.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/prover/formula/theory.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::prover {

class UnusedDefinitions {
 public:
  UnusedDefinitions() = default;

  // The problem is the premises of `theory` and the negation of `goals`. Throws OutOfBudget.
  UnusedDefinitions(Theory& theory, std::span<const StatementId> goals, Meter& meter);

  // The statement, one direction of it, or truth.
  [[nodiscard]] Formula needed_part(const Theory& theory, StatementId statement) const;

  // Turns a model of the needed parts into one of the statements. Throws OutOfBudget.
  void repair(const Theory& theory, Model& model, Meter& meter) const;

  struct Definition {
    StatementId statement;
    std::vector<Formula> prefix;  // the quantifiers and implications above the equivalence
    Formula head;
    Formula body;
  };

 private:
  std::map<StatementId, Formula> needed_;
  std::vector<Definition> history_;  // one entry for each time that a definition was weakened
};

}  // namespace entail::prover
