// Verifies a proof against the statements of a theory, and takes no step on trust.
//
// Each line must be a statement, follow from its parents, or only give meaning to a symbol that
// neither the theory nor an earlier line uses. So if the statements and the negated goal have a
// model, all the lines have one, and none of them is the empty clause.
#pragma once

#include <optional>
#include <string>

#include "engine/prover/formula/proof.hpp"

namespace entail::prover {

struct Fault {
  std::optional<LineId> line;  // none if the fault is that the proof stops short
  std::string reason;
};

struct CheckResult {
  std::optional<Fault> fault;  // the first
  // One flag for each refutation: whether it uses the negation of a goal. A statement that
  // follows the empty clause begins another refutation, which starts from nothing.
  std::vector<bool> uses_goal;
};

// Throws OutOfBudget.
CheckResult check_proof(Theory& theory, const Proof& proof, Meter& meter);

}  // namespace entail::prover
