#include "engine/forward/production/bindings.hpp"

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>

namespace entail::production {
namespace {

// False where the result is not a 64-bit integer.
bool apply(Operator op, std::int64_t a, std::int64_t b, std::int64_t& result) {
  switch (op) {
    case Operator::negate: return !__builtin_sub_overflow(0, a, &result);
    case Operator::absolute: return !__builtin_mul_overflow(a, a < 0 ? -1 : 1, &result);
    case Operator::add: return !__builtin_add_overflow(a, b, &result);
    case Operator::subtract: return !__builtin_sub_overflow(a, b, &result);
    case Operator::multiply: return !__builtin_mul_overflow(a, b, &result);
    case Operator::minimum: result = std::min(a, b); return true;
    case Operator::maximum: result = std::max(a, b); return true;
    case Operator::bit_and: result = a & b; return true;
    case Operator::bit_or: result = a | b; return true;
    default: break;
  }
  if (b == 0 || b == -1) return false;
  const bool rounds_up = a % b != 0 && (a < 0) != (b < 0);
  if (op == Operator::quotient || op == Operator::floor_quotient) {
    result = a / b - (op == Operator::floor_quotient && rounds_up ? 1 : 0);
  } else {
    result = a % b + (op == Operator::modulo && rounds_up ? b : 0);
  }
  return true;
}

Verdict verdict(bool holds) { return holds ? Verdict::holds : Verdict::fails; }

}  // namespace

std::optional<Operator> operator_named(std::string_view name, std::size_t arity) {
  struct Row {
    std::string_view name;
    std::size_t arity;
    Operator op;
  };
  using enum Operator;
  static constexpr std::array<Row, 13> rows = {{{"-", 1, negate},
                                                {"abs", 1, absolute},
                                                {"+", 2, add},
                                                {"-", 2, subtract},
                                                {"*", 2, multiply},
                                                {"//", 2, quotient},
                                                {"div", 2, floor_quotient},
                                                {"rem", 2, remainder},
                                                {"mod", 2, modulo},
                                                {"min", 2, minimum},
                                                {"max", 2, maximum},
                                                {"/\\", 2, bit_and},
                                                {"\\/", 2, bit_or}}};
  for (const Row& row : rows) {
    if (row.name == name && row.arity == arity) return row.op;
  }
  return std::nullopt;
}

bool compare(Test::Kind kind, std::int64_t left, std::int64_t right) {
  switch (kind) {
    case Test::Kind::less: return left < right;
    case Test::Kind::less_or_equal: return left <= right;
    case Test::Kind::equal: return left == right;
    case Test::Kind::greater_or_equal: return left >= right;
    case Test::Kind::greater: return left > right;
    default: return left != right;
  }
}

bool Bindings::match_structure(const Term& term, Value value) const {
  if (!value.is_structure()) return false;
  const std::span<const Value> parts = structures_.parts_of(value);
  return parts[0] == term.value &&
         std::ranges::equal(term.arguments, parts.subspan(1),
                            [this](const Term& part, Value given) { return match(part, given); });
}

Value Bindings::build_structure(const Term& term) const {
  boost::container::small_vector<Value, 8> parts = {term.value};
  for (const Term& argument : term.arguments) parts.push_back(build(argument));
  return structures_.intern({parts.data(), parts.size()});
}

bool Bindings::evaluate(const Expression& expression, std::int64_t& result) const {
  if (expression.operands.empty()) {
    const Value value =
        expression.op == Operator::constant ? expression.value : slots_[expression.slot];
    result = value.number();
    return value.is_integer();
  }
  std::int64_t first = 0;
  std::int64_t second = 0;
  return evaluate(expression.operands[0], first) &&
         (expression.operands.size() == 1 || evaluate(expression.operands[1], second)) &&
         apply(expression.op, first, second, result);
}

Verdict Bindings::decide(const Test& test) const {
  std::int64_t left = 0;
  std::int64_t right = 0;
  switch (test.kind) {
    case Test::Kind::call: return Verdict::ask_host;
    case Test::Kind::unify: return verdict(match(test.target, build(test.source)));
    case Test::Kind::differ: return verdict(!match(test.target, build(test.source)));
    case Test::Kind::evaluate:
      if (!evaluate(test.right, right) || !Value::fits(right)) return Verdict::ask_host;
      return verdict(match(test.target, Value::integer(right)));
    default:
      if (!evaluate(test.left, left) || !evaluate(test.right, right)) return Verdict::ask_host;
      return verdict(compare(test.kind, left, right));
  }
}

}  // namespace entail::production
