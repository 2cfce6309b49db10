// What the targets for first-order logic share.
#pragma once

#include "engine/prover/check/checker.hpp"
#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/clausify/nine_steps.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"
#include "tests/fuzz/target.hpp"

namespace entail::fuzz {

// A theory with a modest budget.
struct Session {
  prover::Theory theory;
  Budget budget{{.ticks = 200'000}};
  prover::Meter meter{theory, budget};
};

// As a TPTP problem.
inline std::string statements_of(const prover::Theory& theory) {
  prover::Proof inputs;
  for (std::uint32_t index = 0; index < theory.statements.size(); ++index) {
    const prover::Statement& statement = theory.statements[index];
    inputs.add({.formula = statement.formula,
                .is_clause = statement.is_clause,
                .statement = prover::StatementId{index}});
  }
  return tptp::write_proof(theory, inputs);
}

// The theory can be clausified both ways, and the steps to its clauses, written as TSTP and read
// back, pass the checker.
inline void check_clausification(prover::Theory& theory, prover::Meter& meter) {
  using namespace prover;
  Theory stated = theory;
  for (const Statement& statement : stated.statements)
    TextbookClausifier(theory, meter).convert(statement.formula);
  const Clausifier clausifier = clausify(theory, meter, {.naming_limit = 3});
  Refutation every_clause;
  for (std::uint32_t source = 0; source < theory.clauses.size(); ++source) {
    if (!theory.clauses[source].literals.empty()) every_clause.steps.push_back({.source = source});
  }
  const Source written("proof",
                       tptp::write_proof(theory, clausifier.complete(theory, every_clause, meter)));
  Meter own(stated, meter.budget());
  const std::optional<Fault> fault =
      check_proof(stated, tptp::read_proof(written, stated, own), own).fault;
  if (fault && fault->line) require(false, "clausifying passes the checker: " + fault->reason);
}

// The properties of a reader of problems. Throws OutOfBudget.
template <class Read>
void check_reader(const Source& source, Read read) {
  const auto statements = attempt_as_saved_anywhere(source, [&](const Source& saved) {
    Session session;
    read(saved, session.theory, session.meter);
    return statements_of(session.theory);
  });
  if (!statements) return;
  Session session;
  read(source, session.theory, session.meter);
  check_clausification(session.theory, session.meter);
}

}  // namespace entail::fuzz
