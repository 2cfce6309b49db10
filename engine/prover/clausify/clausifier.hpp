// From statements to the clauses that the prover works on: naming, negation normal form,
// miniscoping, Skolemization and distribution (Nonnengart and Weidenbach, "Computing small clause
// normal forms"). Each step is recorded, so that a refutation can be traced back to the statements.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/prover/clausify/unused_definitions.hpp"
#include "engine/prover/core/refutation.hpp"
#include "engine/prover/formula/proof.hpp"

namespace entail::prover {

struct ClausifyOptions {
  // The most clauses that one distribution may give before a subformula gets a name.
  std::uint32_t naming_limit = 16;
  bool miniscope = true;
};

enum class AnswerLiterals : std::uint8_t { drop, keep };

// Appends to the clauses of one theory, which nothing else may add to. It holds no reference, so
// the two can be copied together to serve several goals. Members throw OutOfBudget.
class Clausifier {
 public:
  Clausifier() = default;
  explicit Clausifier(const ClausifyOptions& options) : options_(options) {}

  [[nodiscard]] bool is_empty() const { return statements_seen_ == 0; }

  // Adds the statements that are no goals, and have not been added before.
  void add_premises(Theory& theory, Meter& meter, const UnusedDefinitions& unused = {});

  // Adds the negation of the conjunction of `goals`.
  void add_goals(Theory& theory, std::span<const StatementId> goals, Meter& meter);

  // Adds the negation of `goal`, with an answer literal over `witnesses` in each clause. These
  // must be among its leading existential variables.
  void add_question(Theory& theory, StatementId goal, std::span<const Term> witnesses,
                    Meter& meter);

  // Drops the clauses of the statements that are not `relevant`, and empties those statements.
  void retain(Theory& theory, const std::vector<bool>& relevant);

  // `refutation`, after the steps that lead to the clauses that it uses. Without its answer
  // literals, the proof ends in the empty clause and can be checked.
  Proof complete(Theory& theory, const Refutation& refutation, Meter& meter,
                 AnswerLiterals answers = AnswerLiterals::drop) const;

 private:
  struct Job {
    Theory& theory;
    Meter& meter;
    StatementId statement;
    ClauseRole role;
    Term answer;
  };

  LineId add_input(const Theory& theory, StatementId statement);
  LineId add_negation(Theory& theory, std::span<const StatementId> goals);
  LineId derive(std::string_view rule, Formula formula, LineId parent);
  void add_formula(const Job& job, LineId line);
  void add_named(const Job& job, LineId line, Term answer);
  void add_clauses(const Job& job, LineId line, Term answer);

  ClausifyOptions options_;
  Proof record_;
  std::vector<LineId> origins_;  // for each clause, the line that it is multiplied out of
  std::size_t statements_seen_ = 0;
};

// What there is to prove: all the conjectures together, if there are any, then each question.
std::vector<std::vector<StatementId>> goal_sets(const Theory& theory);

// The negation of the conjunction of `goals`.
Formula negated_goal(Theory& theory, std::span<const StatementId> goals);

// Clausifies the premises and the negation of the first set of goals.
Clausifier clausify(Theory& theory, Meter& meter, const ClausifyOptions& options = {});

}  // namespace entail::prover
