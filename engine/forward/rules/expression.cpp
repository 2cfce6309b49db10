#include "engine/forward/rules/expression.hpp"

#include <algorithm>

namespace entail::forward {
namespace {

struct Operation {
  Op op;
  std::string_view name;
  std::size_t arity;
};

constexpr Operation operations[] = {
    {Op::number, "+", 1},
    {Op::negate, "-", 1},
    {Op::add, "+", 2},
    {Op::subtract, "-", 2},
    {Op::multiply, "*", 2},
    {Op::quotient, "//", 2},
    {Op::divide, "/", 2},
    {Op::floor_divide, "div", 2},
    {Op::remainder, "rem", 2},
    {Op::modulo, "mod", 2},
    {Op::power, "^", 2},
    {Op::minimum, "min", 2},
    {Op::maximum, "max", 2},
    {Op::absolute, "abs", 1},
    {Op::sign, "sign", 1},
    {Op::gcd, "gcd", 2},
    {Op::bit_not, "\\", 1},
    {Op::bit_and, "/\\", 2},
    {Op::bit_or, "\\/", 2},
    {Op::bit_xor, "xor", 2},
    {Op::shift_left, "<<", 2},
    {Op::shift_right, ">>", 2},
    {Op::shift_right_unsigned, "bshru", 2},
    {Op::logical_not, "lnot", 1},
    {Op::logical_and, "land", 2},
    {Op::logical_or, "lor", 2},
    {Op::logical_xor, "lxor", 2},
    {Op::square_root, "sqrt", 1},
    {Op::exponential, "exp", 1},
    {Op::logarithm, "log", 1},
    {Op::sine, "sin", 1},
    {Op::cosine, "cos", 1},
    {Op::round, "round", 1},
    {Op::floor, "floor", 1},
    {Op::ceiling, "ceiling", 1},
    {Op::to_integer, "to_number", 1},
    {Op::to_unsigned, "to_unsigned", 1},
    {Op::to_real, "to_float", 1},
    {Op::to_symbol, "to_string", 1},
    {Op::ordinal, "ord", 1},
    {Op::concatenate, "cat", 2},
    {Op::length, "strlen", 1},
    {Op::substring, "substr", 3},
    {Op::identical, "==", 2},
    {Op::distinct, "\\==", 2},
    {Op::precedes, "@<", 2},
    {Op::not_precedes, "@>=", 2},
    {Op::equal, "=:=", 2},
    {Op::unequal, "=\\=", 2},
    {Op::less, "<", 2},
    {Op::less_or_equal, "=<", 2},
    {Op::contains, "contains", 2},
    {Op::matches, "match", 2},
    {Op::is_integer, "integer", 1},
    {Op::is_real, "float", 1},
    {Op::is_symbol, "atom", 1},
    {Op::is_string, "string", 1},
    {Op::is_compound, "compound", 1},
};

}  // namespace

void Expression::collect(std::vector<Variable>& variables) const {
  if (op == Op::variable) variables.push_back(variable);
  for (const Expression& operand : operands) operand.collect(variables);
}

bool Expression::can_fault() const {
  const bool is_total = op <= Op::construct || (op >= Op::identical && op <= Op::not_precedes) ||
                        op >= Op::is_integer;
  return !is_total || std::ranges::any_of(operands, &Expression::can_fault);
}

std::string_view name_of(Op op) {
  const auto* found = std::ranges::find(operations, op, &Operation::op);
  return found == std::end(operations) ? "" : found->name;
}

std::optional<Op> op_named(std::string_view name, std::size_t arity) {
  for (const Operation& operation : operations) {
    if (operation.name == name && operation.arity == arity) return operation.op;
  }
  return std::nullopt;
}

}  // namespace entail::forward
