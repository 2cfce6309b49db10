// One question to a theory, from its clauses to a verdict that has been worked out for the user:
// the status, the answers, and the proofs or the model.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/portfolio/solve.hpp"

namespace entail::prover {

enum class Finding : std::uint8_t {
  theorem,
  contradictory_axioms,  // the refutation does not need the goal
  unsatisfiable,         // there is no goal
  counter_satisfiable,
  satisfiable,
  undecided,
};

struct Answer {
  // Values for the witnesses. With more than one row, it is known only that some row holds.
  // Variables are bare numbers, and stand for anything.
  std::vector<std::vector<Term>> rows;
  Refutation refutation;

  // False past SolveOptions::max_proofs.
  [[nodiscard]] bool has_proof() const { return refutation.steps.front().rule == Rule::input; }
};

struct Inquiry {
  std::vector<StatementId> goals;
  std::vector<Term> witnesses;  // leading existential variables of a single goal

  bool wants_model = true;  // even if saturation has shown that there is one

  Finding finding = Finding::undecided;
  std::vector<Answer> answers;        // one for each refutation; without witnesses it has no rows
  std::size_t refutations_found = 0;  // including those whose answers were overtaken
  bool all_answers = false;
  std::optional<Model> model;  // in which the premises have been found true, and the goal false
  std::optional<Exhaustion> exhaustion;
  bool has_oversized_atom = false;  // so a clause was left out
};

// The existential variables with which a goal begins.
std::vector<Term> leading_variables(const Theory& theory, StatementId goal);

// Adds the clauses of the premises and the negated goals to `theory`, and decides them. Any other
// goals of the theory play no part. Running out of a limit leaves the inquiry undecided.
void decide(Theory& theory, Clausifier& clausifier, Inquiry& inquiry, SolveOptions options);

}  // namespace entail::prover
