// The formulas of FOF and CNF.
#pragma once

#include <string>
#include <vector>

#include "engine/prover/formula/builder.hpp"
#include "parser/tptp/lexer.hpp"

namespace entail::tptp {

enum class Language : std::uint8_t { fof, cnf };

class FormulaReader {
 public:
  FormulaReader(Lexer& lexer, prover::Theory& theory, prover::Meter& meter)
      : lexer_(lexer), theory_(theory), meter_(meter), builder_(theory.formulas) {}

  // Reads as far as the formula goes. Only in CNF may a variable be free.
  prover::Formula read(Language language);

 private:
  struct Application {
    Token name;
    std::size_t first_argument;
  };

  prover::Formula read_sequent();
  prover::Formula read_tuple(prover::Connective junction);
  prover::Formula read_logic_formula();
  void read_prefixes();
  void read_quantifier(prover::Connective quantifier);
  prover::Formula read_atomic();
  prover::Formula all_distinct();
  Application read_application();
  prover::Term make(const Application& application, prover::SymbolKind kind);
  prover::SymbolId symbol(const Token& name, std::uint32_t arity, prover::SymbolKind kind);

  Lexer& lexer_;
  prover::Theory& theory_;
  prover::Meter& meter_;
  prover::FormulaBuilder builder_;
  Language language_ = Language::fof;
  std::vector<Application> open_;
  std::vector<prover::Term> arguments_;
};

}  // namespace entail::tptp
