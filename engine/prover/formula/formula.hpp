// First-order formulas, perfectly shared in an arena: equal formulas of one store have equal
// handles. Variables are known by name, so an inner quantifier may hide an outer one.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "engine/prover/core/literal.hpp"

namespace entail::prover {

enum class Formula : std::uint32_t {};

constexpr std::uint32_t index_of(Formula formula) { return static_cast<std::uint32_t>(formula); }

// Every store starts with these two.
inline constexpr Formula truth{0};
inline constexpr Formula falsity{1};

enum class Connective : std::uint8_t {
  constant,
  atom,
  negation,
  conjunction,  // of two or more operands
  disjunction,  // likewise
  implication,
  equivalence,
  forall,  // over one variable
  exists,
};

constexpr bool is_quantifier(Connective connective) { return connective >= Connective::forall; }

constexpr bool is_junction(Connective connective) {
  return connective == Connective::conjunction || connective == Connective::disjunction;
}

// What De Morgan's laws turn a junction or a quantifier into.
constexpr Connective dual(Connective connective) {
  switch (connective) {
    case Connective::conjunction: return Connective::disjunction;
    case Connective::disjunction: return Connective::conjunction;
    case Connective::forall: return Connective::exists;
    case Connective::exists: return Connective::forall;
    default: return connective;
  }
}

class FormulaStore {
 public:
  FormulaStore();

  Formula atom(Term atom) { return make(Connective::atom, atom, {}); }
  Formula negation(Formula operand) { return make(Connective::negation, {}, {&operand, 1}); }
  Formula literal(Literal literal);
  Formula clause(std::span<const Literal> literals);
  Formula binary(Connective connective, Formula left, Formula right);
  Formula quantify(Connective quantifier, Term variable, Formula body);
  Formula quantify(Connective quantifier, std::span<const Term> variables, Formula body);

  // A junction of no operands is its neutral constant, and that of one is the operand.
  Formula junction(Connective connective, std::span<const Formula> operands);

  // As junction(), but an operand with the same connective gives its own operands instead.
  Formula flat_junction(Connective connective, std::span<const Formula> operands);

  // `formula` with other operands, as many as it had.
  Formula with_operands(Formula formula, std::span<const Formula> operands);

  [[nodiscard]] Connective connective(Formula formula) const { return node(formula).connective; }

  // The atom of an atomic formula, or the variable of a quantifier.
  [[nodiscard]] Term term(Formula formula) const { return node(formula).term; }

  // Valid until the next formula is made.
  [[nodiscard]] std::span<const Formula> operands(Formula formula) const {
    return {operands_.data() + node(formula).first, node(formula).count};
  }
  [[nodiscard]] Formula operand(Formula formula, std::size_t position = 0) const {
    return operands(formula)[position];
  }

  // Whether `part` is the connective of `formula` or of any formula in it.
  [[nodiscard]] bool contains(Formula formula, Connective part) const {
    return (node(formula).parts >> static_cast<unsigned>(part) & 1) != 0;
  }

  [[nodiscard]] bool is_literal(Formula formula) const;
  [[nodiscard]] Literal as_literal(Formula formula) const;

  // Strips the leading quantifiers of one kind, and appends their variables.
  Formula strip(Connective quantifier, Formula formula, std::vector<Term>& variables) const;

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Node {
    Connective connective = Connective::constant;
    std::uint16_t parts = 0;
    Term term;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t hash = 0;
  };

  [[nodiscard]] const Node& node(Formula formula) const { return nodes_[index_of(formula)]; }

  // `operands` must not point into the store.
  Formula make(Connective connective, Term term, std::span<const Formula> operands);
  void grow_table();

  std::vector<Node> nodes_;
  std::vector<Formula> operands_;
  std::vector<Formula> table_;  // open addressing; `truth` marks a free slot
};

}  // namespace entail::prover
