// Reads untyped TPTP: problems in FOF and CNF, and TSTP proofs.
// https://tptp.org/UserDocs/TPTPLanguage/SyntaxBNF.html
#pragma once

#include <string>

#include "engine/prover/formula/proof.hpp"
#include "parser/source/source.hpp"

namespace entail::tptp {

// Thrown for what is TPTP, but not untyped first-order logic.
class Inappropriate : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void refuse(const Source& source, std::size_t offset, const std::string& what);

// Adds the statements of `source` to `theory`. Included files are looked for beside the file that
// names them, then under $TPTP. Throws Error at the first fault, and OutOfBudget.
void read_problem(const Source& source, prover::Theory& theory, prover::Meter& meter);

// Reads a proof into the stores of the theory that it is about.
prover::Proof read_proof(const Source& source, prover::Theory& theory, prover::Meter& meter);

// The name in a signature of the symbol 'text'. It keeps its quotes only if it would pass for
// equality, a number or a distinct object.
std::string plain_name(std::string text);

}  // namespace entail::tptp
