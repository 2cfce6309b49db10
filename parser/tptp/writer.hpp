// Writes formulas, clause sets and proofs in TPTP syntax.
#pragma once

#include <string>
#include <string_view>

#include "engine/prover/formula/notation.hpp"
#include "engine/prover/formula/proof.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::tptp {

std::string quote(std::string_view text, char mark = '\'');

// `name` as it must be written to name a formula.
std::string formula_name(std::string_view name);

// Names from other notations are quoted or capitalised as TPTP requires.
class Notation final : public prover::Notation {
 public:
  explicit Notation(const prover::Theory& theory);

  void write_symbol(std::string& out, prover::SymbolId symbol) const override;

 private:
  void write_variable(std::string& out, prover::Term variable) const override;
  void write_quantifier(std::string& out, prover::Connective quantifier,
                        std::span<const prover::Term> variables) const override;
};

// The clauses of the theory, as a problem in CNF.
std::string write_clauses(const prover::Theory& theory);

// A TSTP derivation, a line for each step.
std::string write_proof(const prover::Theory& theory, const prover::Proof& proof);

// A finite interpretation: its domain, and a formula for each table.
std::string write_model(const prover::Theory& theory, const prover::Model& model);

}  // namespace entail::tptp
