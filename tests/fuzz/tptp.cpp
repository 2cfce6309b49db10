// Reads any text as a TPTP problem, writes it and reads it back, and clausifies it.

#include "tests/fuzz/logic.hpp"

using namespace entail;

namespace {

void read_twice(const Source& source, prover::Theory& theory, prover::Meter& meter) {
  tptp::read_problem(source, theory, meter);
  const std::string written = fuzz::statements_of(theory);
  fuzz::Session again;
  const auto rewritten = fuzz::attempt(Source(source.name(), written), [&](const Source& text) {
    tptp::read_problem(text, again.theory, again.meter);
    for (std::size_t i = 0; i < again.theory.statements.size(); ++i)
      again.theory.statements[i].name = theory.statements.at(i).name;
    return fuzz::statements_of(again.theory);
  });
  fuzz::require(rewritten == written, "a written problem reads back as itself");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  const Source source("fuzz.p", std::string(data, size));
  if (fuzz::may_include(source)) return fuzz::skipped;
  fuzz::check_reader(source, read_twice);
  return 0;
} catch (const prover::OutOfBudget&) {
  return 0;
}
