// Reads any text as a proof, and checks it against the problem that its own input lines state.
// If the checker accepts it, the prover must find no counter-model of that problem.

#include "engine/prover/inquiry/inquiry.hpp"
#include "tests/fuzz/logic.hpp"

using namespace entail;
using namespace entail::prover;

namespace {

std::string problem_of(const Source& source) {
  fuzz::Session session;
  const Proof proof = tptp::read_proof(source, session.theory, session.meter);
  tptp::read_problem(source, session.theory, session.meter);
  const std::vector<Statement> all = std::exchange(session.theory.statements, {});
  for (std::size_t i = 0; i < proof.lines.size(); ++i) {
    if (proof.lines[i].rule == rules::input) session.theory.add(all.at(i));
  }
  return fuzz::statements_of(session.theory);
}

bool is_accepted(const Source& problem, const Source& source) {
  fuzz::Session session;
  tptp::read_problem(problem, session.theory, session.meter);
  const Proof proof = tptp::read_proof(source, session.theory, session.meter);
  const std::optional<Fault> fault = check_proof(session.theory, proof, session.meter).fault;
  if (fault && fault->line)
    fuzz::require_inside(source, source.diagnose(proof[*fault->line].offset, fault->reason));
  return !fault;
}

bool has_counter_model(const Source& problem) {
  fuzz::Session session;
  tptp::read_problem(problem, session.theory, session.meter);
  const std::vector<std::vector<StatementId>> goals = goal_sets(session.theory);
  if (goals.size() > 1) return false;  // the proof may be about any one of them
  Inquiry inquiry{.wants_model = false};
  if (!goals.empty()) inquiry.goals = goals[0];
  Clausifier clausifier;
  decide(session.theory, clausifier, inquiry, {.limits = {.ticks = 20'000}});
  return inquiry.finding == Finding::satisfiable || inquiry.finding == Finding::counter_satisfiable;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  const Source source("fuzz.proof", std::string(data, size));
  if (fuzz::may_include(source)) return fuzz::skipped;
  if (const std::optional<std::string> text = fuzz::attempt(source, problem_of)) {
    const Source problem("fuzz.p", *text);
    fuzz::require(!is_accepted(problem, source) || !has_counter_model(problem),
                  "the checker accepts no proof of what does not follow");
  }
  return 0;
} catch (const OutOfBudget&) {
  return 0;
}
