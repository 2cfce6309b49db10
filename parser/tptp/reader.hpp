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

bool begins_like_tptp(const Source& source);

// Adds the statements of `source` to `theory`. Included files are looked for beside the file that
// names them, then under $TPTP. Throws Error at the first fault, and OutOfBudget.
void read_problem(const Source& source, prover::Theory& theory, prover::Meter& meter);

// Reads a proof into the stores of the theory that it is about.
prover::Proof read_proof(const Source& source, prover::Theory& theory, prover::Meter& meter);

}  // namespace entail::tptp
