// Reads any text as Prolog clauses in both dialects, writes each and reads it back.

#include <cstdlib>

#include "tests/parser/prolog/notation.hpp"

using namespace entail::prolog;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const Dialect dialect : {Dialect::extended, Dialect::iso}) {
    Notation notation(dialect);
    if (!reads_soundly(notation, {data, size})) std::abort();
  }
  return 0;
}
