// The operator stack that the readers of formulas share. A reader reports operands, operators and
// brackets as it meets them; nesting costs no C++ stack.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/prover/formula/variables.hpp"

namespace entail::prover {

// From the tightest to the loosest. Those of one level group to the right.
enum class Infix : std::uint8_t {
  conjunction,
  negated_conjunction,
  disjunction,
  negated_disjunction,
  exclusive_or,
  implication,
  reverse_implication,
  equivalence,
};

// How far a quantifier reaches.
enum class Extent : std::uint8_t { next_operand, closing_bracket };

class FormulaBuilder {
 public:
  explicit FormulaBuilder(FormulaStore& formulas) : formulas_(formulas) {}

  void negate();
  void quantify(Connective quantifier, Term variable, Extent extent = Extent::next_operand);
  void open_bracket();

  void operand(Formula formula);

  // These follow an operand.
  void infix(Infix connective);
  void close_bracket();
  Formula finish();

  // The connective that waits for the latest operand, in the innermost bracket.
  [[nodiscard]] std::optional<Infix> waiting_infix() const;

  [[nodiscard]] std::size_t open_brackets() const { return open_brackets_; }
  [[nodiscard]] bool binds(Term variable) const { return static_cast<bool>(bound_[variable]); }

 private:
  enum class Kind : std::uint8_t { negation, quantifier, wide_quantifier, infix, bracket };

  struct Operator {
    Kind kind;
    Infix infix{};
    Connective quantifier{};
    Term variable;
    std::uint32_t operands = 0;  // of an infix
  };

  void reduce();
  Formula combine(Infix connective, std::span<const Formula> operands);
  void reduce_prefixes();
  void reduce_group();

  FormulaStore& formulas_;
  std::vector<Operator> operators_;
  std::vector<Formula> operands_;
  Scopes bound_;
  std::size_t open_brackets_ = 0;
};

}  // namespace entail::prover
