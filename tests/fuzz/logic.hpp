// What the fuzzers of the two readers of formulas check about any theory that they could read.
#pragma once

#include <cstdlib>

#include "engine/prover/check/checker.hpp"
#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/clausify/nine_steps.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"

namespace entail::fuzz {

inline constexpr Limits modest{.ticks = 400'000};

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
  if (fault && fault->line) std::abort();
}

}  // namespace entail::fuzz
