// Between the terms of the Prolog machine and the terms and formulas of a theory.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/prover/formula/theory.hpp"
#include "engine/term/errors.hpp"

namespace entail::logic {

// Reads the parts of one acyclic Prolog term. Members throw Raised, with the ball in place.
class TermReader {
 public:
  TermReader(Heap& heap, prover::Theory& theory, prover::Meter& meter)
      : heap_(heap), theory_(theory), meter_(meter) {}

  prover::Term term(Cell cell);

  // An equation, or the predicate `name` applied to the arguments of `cell`.
  prover::Formula atom(Cell cell, std::string_view name);

  // In the syntax of library(fol).
  prover::Formula formula(Cell cell);

  // The Prolog variable that was read as `variable`.
  [[nodiscard]] Cell cell_of(prover::Term variable) const { return cells_.at(variable); }

 private:
  prover::Term leaf(Cell cell);
  prover::Formula quantified(prover::Connective quantifier, Cell variables, prover::Formula body);

  Heap& heap_;
  prover::Theory& theory_;
  prover::Meter& meter_;
  std::unordered_map<std::uint64_t, prover::Term> variables_;  // by the bits of the cell
  std::unordered_map<prover::Term, Cell> cells_;
};

// Each variable of the theory becomes one fresh Prolog variable.
class TermWriter {
 public:
  using Renaming = std::unordered_map<prover::SymbolId, std::string>;

  TermWriter(Heap& heap, const prover::Theory& theory, prover::Meter& meter)
      : heap_(heap), theory_(theory), meter_(meter) {}

  Renaming renamed;

  Cell term(prover::Term term);
  Cell literal(prover::Literal literal);
  Cell formula(prover::Formula formula);
  Cell constant(prover::SymbolId symbol);

  // What is written from now on shares no variable with what was.
  void forget_variables() { variables_ = {}; }

 private:
  Cell number(std::string_view numeral);

  Heap& heap_;
  const prover::Theory& theory_;
  prover::Meter& meter_;
  std::unordered_map<prover::Term, Cell> variables_;
};

}  // namespace entail::logic
