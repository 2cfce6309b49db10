// Reads any text as textbook logic, writes its formulas, and clausifies them.

#include "parser/textbook/reader.hpp"
#include "parser/textbook/slips.hpp"
#include "parser/textbook/writer.hpp"
#include "tests/fuzz/logic.hpp"

using namespace entail;

namespace {

void read_and_write(const Source& source, prover::Theory& theory, prover::Meter& meter) {
  textbook::read_problem(source, theory, meter);
  for (const prover::Statement& statement : theory.statements) {
    fuzz::require(!utf8::first_invalid(textbook::Notation(theory).text(statement.formula)),
                  "a formula is written as UTF-8");
  }
  fuzz::require(textbook::likely_slip(theory) != "", "a slip has words");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  fuzz::check_reader(Source("fuzz.fol", std::string(data, size)), read_and_write);
  return 0;
} catch (const prover::OutOfBudget&) {
  return 0;
}
