// The text is read as a problem, and as a proof about those of its lines that are axioms.
#include "tests/fuzz/logic.hpp"

using namespace entail;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  const Source source("fuzz.p", std::string(data, size));
  if (source.text().find("include") != std::string_view::npos) return -1;  // it would open files
  prover::Theory theory;
  Budget budget(fuzz::modest);
  prover::Meter meter(theory, budget);
  prover::Proof proof;
  try {
    tptp::read_problem(source, theory, meter);
    proof = tptp::read_proof(source, theory, meter);
  } catch (const Error&) {
    return 0;
  }
  prover::Theory problem = theory;
  problem.statements.clear();
  for (std::size_t i = 0; i < proof.lines.size(); ++i) {
    if (proof.lines[i].rule == prover::rules::input) problem.add(theory.statements[i]);
  }
  check_proof(problem, proof, meter);
  fuzz::check_clausification(theory, meter);
  return 0;
} catch (const prover::OutOfBudget&) {
  return 0;
}
