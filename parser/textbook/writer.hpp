// Writes formulas and models as a textbook would.
#pragma once

#include <string>

#include "engine/prover/formula/notation.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::textbook {

class Notation final : public prover::Notation {
 public:
  explicit Notation(const prover::Theory& theory);

  void write_symbol(std::string& out, prover::SymbolId symbol) const override;

 private:
  void write_variable(std::string& out, prover::Term variable) const override;
  void write_quantifier(std::string& out, prover::Connective quantifier,
                        std::span<const prover::Term> variables) const override;
};

// The domain, the value of each constant and proposition, and a table for each other symbol.
std::string write_model(const prover::Theory& theory, const prover::Model& model);

}  // namespace entail::textbook
