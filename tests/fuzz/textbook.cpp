#include "parser/textbook/reader.hpp"
#include "parser/textbook/writer.hpp"
#include "tests/fuzz/logic.hpp"

using namespace entail;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  prover::Theory theory;
  Budget budget(fuzz::modest);
  prover::Meter meter(theory, budget);
  try {
    textbook::read_problem(Source("fuzz.fol", std::string(data, size)), theory, meter);
  } catch (const Error&) {
    return 0;
  }
  for (const prover::Statement& statement : theory.statements) {
    if (textbook::Notation(theory).text(statement.formula).empty()) std::abort();
  }
  fuzz::check_clausification(theory, meter);
  return 0;
} catch (const prover::OutOfBudget&) {
  return 0;
}
