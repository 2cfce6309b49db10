// The terms and arithmetic of rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/forward/store/value.hpp"

namespace entail::forward {

// A variable of one rule. The variables of a rule are numbered from zero.
enum class Variable : std::uint32_t { none = 0xFFFF'FFFF };

constexpr std::size_t number_of(Variable variable) { return static_cast<std::size_t>(variable); }

enum class Op : std::uint8_t {
  constant,
  variable,
  construct,  // a compound term, named by the constant

  // Arithmetic. Integers have 64 bits, and overflow is a fault.
  number,  // its operand, which must be a number
  negate,
  add,
  subtract,
  multiply,
  quotient,  // truncates integers, divides floats
  divide,    // gives a float unless integers divide exactly
  floor_divide,
  remainder,
  modulo,
  power,
  minimum,
  maximum,
  absolute,
  sign,
  gcd,
  bit_not,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  logical_not,
  logical_and,
  logical_or,
  logical_xor,
  square_root,
  exponential,
  logarithm,
  sine,
  cosine,
  round,
  floor,
  ceiling,

  // Conversions and text.
  to_integer,
  to_unsigned,
  to_real,
  to_symbol,
  ordinal,
  concatenate,
  length,
  substring,

  // Tests, which give 1 or 0.
  identical,
  distinct,
  precedes,  // the standard order: numbers by value, text by its bytes
  not_precedes,
  equal,  // these four need numbers
  unequal,
  less,
  less_or_equal,
  contains,
  matches,
  is_integer,
  is_real,
  is_symbol,
  is_string,
  is_compound,
};

// Deeper than this, a reader refuses an expression, so that passes may recurse over it.
inline constexpr std::size_t max_expression_depth = 1000;

struct Expression {
  Op op = Op::constant;
  bool is_unsigned = false;  // integer operands and the result lie between 0 and 2^64 - 1
  Value constant = Value::none;
  Variable variable = Variable::none;
  std::vector<Expression> operands;

  static Expression of(Value value) { return {.constant = value}; }
  static Expression of(Variable name) { return {.op = Op::variable, .variable = name}; }

  template <class... Operands>
  static Expression apply(Op op, Operands... operands) {
    Expression applied{.op = op};
    (applied.operands.push_back(std::move(operands)), ...);
    return applied;
  }

  // Appends its variables, with repeats.
  void collect(std::vector<Variable>& variables) const;

  // False if it has a value whatever its variables hold.
  [[nodiscard]] bool can_fault() const;
};

// The name of an operation in messages and in Prolog clauses made from Datalog.
std::string_view name_of(Op op);
std::optional<Op> op_named(std::string_view name, std::size_t arity);

}  // namespace entail::forward
