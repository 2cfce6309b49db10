// Reads any text as Prolog clauses in both dialects, writes each and reads it back.

#include "tests/fuzz/target.hpp"
#include "tests/parser/prolog/notation.hpp"

using namespace entail;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const prolog::Dialect dialect : {prolog::Dialect::extended, prolog::Dialect::iso}) {
    prolog::Notation notation(dialect);
    fuzz::require(reads_soundly(notation, {data, size}),
                  "each read ends inside the text, and its term reads back when written");
  }
  return 0;
}
