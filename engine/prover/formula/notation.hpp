// Writes terms and formulas. A subclass supplies the spellings of one language.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

struct Spellings {
  std::string_view truth, falsity, negation;
  std::string_view conjunction, disjunction, implication, equivalence;
  std::string_view equal, unequal, comma;
};

class Notation {
 public:
  Notation(const Theory& theory, const Spellings& spellings)
      : theory_(theory), spellings_(spellings) {}
  virtual ~Notation() = default;

  // Brackets show the whole structure: nothing rests on precedence.
  void write(std::string& out, Formula formula) const;
  void write(std::string& out, Term term) const;
  void write(std::string& out, std::span<const Literal> clause) const;

  template <class Item>
  [[nodiscard]] std::string text(const Item& item) const {
    std::string out;
    write(out, item);
    return out;
  }

  virtual void write_symbol(std::string& out, SymbolId symbol) const = 0;

 protected:
  virtual void write_variable(std::string& out, Term variable) const = 0;
  virtual void write_quantifier(std::string& out, Connective quantifier,
                                std::span<const Term> variables) const = 0;

  [[nodiscard]] const Theory& theory() const { return theory_; }

 private:
  void write_literal(std::string& out, Literal literal) const;
  [[nodiscard]] std::string_view infix(Connective connective) const;
  [[nodiscard]] bool is_infix(Formula formula) const;
  [[nodiscard]] bool is_equation(Formula formula) const;
  [[nodiscard]] bool is_quantified(Formula formula) const;

  const Theory& theory_;
  Spellings spellings_;
};

}  // namespace entail::prover
