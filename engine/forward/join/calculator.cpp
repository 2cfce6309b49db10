#include "engine/forward/join/calculator.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "engine/term/formatted.hpp"

namespace entail::forward {
namespace {

// Holds every signed and every unsigned number, and any product of two.
using Wide = __int128_t;

bool is_number(Datum datum) { return datum.kind <= Kind::natural; }
bool is_whole(Datum datum) { return datum.kind == Kind::integer || datum.kind == Kind::natural; }

Datum integer(std::int64_t number) { return {.kind = Kind::integer, .integer = number}; }

Wide wide(Datum datum) {
  return datum.kind == Kind::natural ? Wide{static_cast<std::uint64_t>(datum.integer)}
                                     : datum.integer;
}

double real(Datum datum) {
  return datum.kind == Kind::real ? datum.real : static_cast<double>(wide(datum));
}

// A double would round integers above 2^53.
long double exact(Datum datum) {
  return datum.kind == Kind::real ? datum.real : static_cast<long double>(wide(datum));
}

[[noreturn]] void overflow(std::string_view operation) {
  throw Fault{formatted("overflow in {}: the result does not fit in 64 bits", operation)};
}

Datum narrow(Wide number, bool is_unsigned, std::string_view operation) {
  if (is_unsigned ? number < 0 || number > UINT64_MAX : number < INT64_MIN || number > INT64_MAX) {
    overflow(operation);
  }
  return {.kind = number > INT64_MAX ? Kind::natural : Kind::integer,
          .integer = static_cast<std::int64_t>(number)};
}

Datum finite(double number, std::string_view operation) {
  if (std::isinf(number)) overflow(operation);
  if (std::isnan(number)) throw Fault{formatted("the result of {} is undefined", operation)};
  return {.kind = Kind::real, .real = number};
}

Datum truncate(double number, bool is_unsigned, std::string_view operation) {
  if (!(std::abs(number) < 0x1p100)) overflow(operation);
  return narrow(static_cast<Wide>(number), is_unsigned, operation);
}

Wide product(Wide left, Wide right) { return static_cast<Wide>(__uint128_t(left) * right); }

Wide power(Wide base, Wide exponent, bool is_unsigned) {
  if (base == 1 || base == -1) return exponent % 2 == 0 ? 1 : base;
  if (exponent < 0) throw Fault{"an integer cannot be raised to a negative power"};
  Wide result = 1;
  for (; exponent > 0 && result != 0; --exponent) {
    result = wide(narrow(product(result, base), is_unsigned, "^"));
  }
  return result;
}

Wide divisor(Wide number) {
  if (number == 0) throw Fault{"division by zero"};
  return number;
}

int shift_count(Wide count) {
  if (count < 0) throw Fault{"a shift by a negative number of bits"};
  return static_cast<int>(std::min<Wide>(count, 64));
}

Wide on_integers(Op op, bool is_unsigned, Wide a, Wide b) {
  switch (op) {
    case Op::negate: return -a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return product(a, b);
    case Op::divide:
    case Op::quotient: return a / divisor(b);
    case Op::remainder: return a % divisor(b);
    case Op::modulo: return (a % divisor(b) + b) % b;
    case Op::floor_divide: return (a - on_integers(Op::modulo, is_unsigned, a, b)) / b;
    case Op::power: return power(a, b, is_unsigned);
    case Op::absolute: return a < 0 ? -a : a;
    case Op::sign: return (a > 0) - (a < 0);
    case Op::gcd: return std::gcd<std::uint64_t, std::uint64_t>(a < 0 ? -a : a, b < 0 ? -b : b);
    case Op::bit_not: return is_unsigned ? UINT64_MAX - a : ~a;
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: {
      const Wide shifted = product(a, Wide{1} << shift_count(b));
      return is_unsigned ? shifted & UINT64_MAX : shifted;
    }
    case Op::shift_right: return a >> shift_count(b);
    case Op::shift_right_unsigned: return b == 0 ? a : (a & UINT64_MAX) >> shift_count(b);
    case Op::logical_not: return a == 0;
    case Op::logical_and: return a != 0 && b != 0;
    case Op::logical_or: return a != 0 || b != 0;
    case Op::logical_xor: return (a != 0) != (b != 0);
    default: return a;  // rounding
  }
}

Datum on_reals(Op op, double a, double b) {
  const std::string_view name = name_of(op);
  switch (op) {
    case Op::negate: return finite(-a, name);
    case Op::add: return finite(a + b, name);
    case Op::subtract: return finite(a - b, name);
    case Op::multiply: return finite(a * b, name);
    case Op::divide: return divisor(b != 0), finite(a / b, name);
    case Op::power: return finite(std::pow(a, b), name);
    case Op::absolute: return finite(std::abs(a), name);
    case Op::sign: return finite(a == 0 ? a : std::copysign(1, a), name);
    case Op::square_root: return finite(std::sqrt(a), name);
    case Op::exponential: return finite(std::exp(a), name);
    case Op::logarithm: return finite(a > 0 ? std::log(a) : NAN, name);
    case Op::sine: return finite(std::sin(a), name);
    case Op::cosine: return finite(std::cos(a), name);
    case Op::round: return truncate(std::round(a), false, name);
    case Op::floor: return truncate(std::floor(a), false, name);
    case Op::ceiling: return truncate(std::ceil(a), false, name);
    default: throw Fault{formatted("{} needs integers", name)};
  }
}

Datum arithmetic(const Expression& expression, Datum left, Datum right) {
  const Op op = expression.op;
  const bool needs_real = (op >= Op::square_root && op <= Op::cosine) || !is_whole(left) ||
                          !is_whole(right) ||
                          (op == Op::divide && wide(left) % divisor(wide(right)) != 0);
  if (needs_real) return on_reals(op, real(left), real(right));
  return narrow(on_integers(op, expression.is_unsigned, wide(left), wide(right)),
                expression.is_unsigned, name_of(op));
}

template <class Number>
Number parse(std::string_view text, Op op) {
  std::string_view digits = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Fault{formatted("{} cannot convert \"{}\"", name_of(op), text)};
  }
  return number;
}

}  // namespace

Datum Calculator::decode_interned(Value value) const {
  const Kind kind = constants_.kind(value);
  if (kind == Kind::real) return {.kind = kind, .real = constants_.real_of(value)};
  if (kind <= Kind::natural) return {.kind = kind, .integer = constants_.integer_of(value)};
  return {.kind = kind, .value = value};
}

Value Calculator::intern(Datum datum) {
  switch (datum.kind) {
    case Kind::real: return constants_.real(datum.real);
    case Kind::integer: return constants_.integer(datum.integer);
    case Kind::natural: return constants_.natural(datum.integer);
    default: return datum.value;
  }
}

void Calculator::encode(const Datum* data, std::size_t count, Value* values) {
  for (std::size_t i = 0; i < count + prefetch_distance; ++i) {
    if (i < count && is_number(data[i]) && !is_small_integer(data[i])) {
      constants_.prefetch_number(data[i].integer);
    }
    if (i >= prefetch_distance) values[i - prefetch_distance] = encode(data[i - prefetch_distance]);
  }
}

void Calculator::evaluate(const Expression& expression, const Value* const* columns,
                          std::size_t count, Datum* results) {
  if (expression.op == Op::constant) {
    std::fill_n(results, count, decode(expression.constant));
    return;
  }
  if (expression.op == Op::variable) {
    const Value* column = columns[number_of(expression.variable)];
    for (std::size_t i = 0; i < count; ++i) results[i] = decode(column[i]);
    return;
  }
  Scratch::Frame frame(scratch_);
  const std::size_t arity = expression.operands.size();
  if (expression.op == Op::construct) {
    std::vector<Value> parts((arity + 1) * count, expression.constant);
    for (std::size_t k = 0; k < arity; ++k) {
      evaluate(expression.operands[k], columns, count, results);
      for (std::size_t i = 0; i < count; ++i) parts[i * (arity + 1) + k + 1] = encode(results[i]);
    }
    Value* terms = frame.take<Value>();
    constants_.compounds(parts.data(), arity + 1, count, terms);
    for (std::size_t i = 0; i < count; ++i)
      results[i] = {.kind = Kind::compound, .value = terms[i]};
    return;
  }

  Datum* operands[3] = {results, results, results};
  for (std::size_t k = 0; k < arity; ++k) {
    if (k > 0) operands[k] = frame.take<Datum>();
    evaluate(expression.operands[k], columns, count, operands[k]);
  }
  const auto in_general = [&](std::size_t i) {
    results[i] = apply(expression, results[i], operands[1][i], operands[2][i]);
  };
  // `shortcut` handles signed integers, and returns false where it would rather not.
  const auto with_shortcut = [&](const auto& shortcut) {
    for (std::size_t i = 0; i < count; ++i) {
      const Datum& right = operands[1][i];
      std::int64_t result = 0;
      if (results[i].kind == Kind::integer && right.kind == Kind::integer &&
          shortcut(results[i].integer, right.integer, result)) [[likely]] {
        results[i].integer = result;
      } else {
        in_general(i);
      }
    }
  };
  using I = std::int64_t;
  switch (expression.is_unsigned ? Op::constant : expression.op) {
    case Op::add:
      return with_shortcut([](I a, I b, I& c) { return !__builtin_add_overflow(a, b, &c); });
    case Op::subtract:
      return with_shortcut([](I a, I b, I& c) { return !__builtin_sub_overflow(a, b, &c); });
    case Op::multiply:
      return with_shortcut([](I a, I b, I& c) { return !__builtin_mul_overflow(a, b, &c); });
    case Op::quotient:
      return with_shortcut([](I a, I b, I& c) { return b > 0 && (c = a / b, true); });
    case Op::remainder:
    case Op::modulo:
      return with_shortcut([](I a, I b, I& c) { return a >= 0 && b > 0 && (c = a % b, true); });
    case Op::bit_and: return with_shortcut([](I a, I b, I& c) { return c = a & b, true; });
    case Op::precedes:
    case Op::less: return with_shortcut([](I a, I b, I& c) { return c = a < b, true; });
    case Op::less_or_equal: return with_shortcut([](I a, I b, I& c) { return c = a <= b, true; });
    case Op::not_precedes: return with_shortcut([](I a, I b, I& c) { return c = a >= b, true; });
    case Op::distinct:
    case Op::unequal: return with_shortcut([](I a, I b, I& c) { return c = a != b, true; });
    default:
      for (std::size_t i = 0; i < count; ++i) in_general(i);
  }
}

// An operation of one operand gets it as all three.
Datum Calculator::apply(const Expression& expression, Datum left, Datum right, Datum third) {
  const Op op = expression.op;
  if (op <= Op::ceiling || (op >= Op::equal && op <= Op::less_or_equal)) {
    if (op != Op::minimum && op != Op::maximum) require_number(left), require_number(right);
  }
  const auto identical = [&] {
    if (left.kind != right.kind) return false;
    return is_number(left) ? left.integer == right.integer : left.value == right.value;
  };
  switch (op) {
    case Op::number: return left;
    case Op::minimum:
    case Op::maximum: {
      const int order = compare(left, right);
      if (order == 0) return left.kind == Kind::real ? left : right;
      return (order < 0) == (op == Op::minimum) ? left : right;
    }
    case Op::to_integer:
    case Op::to_unsigned:
    case Op::to_real:
    case Op::to_symbol: return convert(op, left);
    case Op::ordinal: {
      const Value value = encode(left);
      return integer(is_small(value) ? small_integer(value) : Constants::number_of(value));
    }
    case Op::concatenate:
    case Op::length:
    case Op::substring:
    case Op::contains:
    case Op::matches: return apply_to_text(expression, left, right, third);
    case Op::identical: return integer(identical());
    case Op::distinct: return integer(!identical());
    case Op::precedes: return integer(precedes(left, right));
    case Op::not_precedes: return integer(!precedes(left, right));
    case Op::equal: return integer(compare(left, right) == 0);
    case Op::unequal: return integer(compare(left, right) != 0);
    case Op::less: return integer(compare(left, right) < 0);
    case Op::less_or_equal: return integer(compare(left, right) <= 0);
    case Op::is_integer: return integer(is_whole(left) || left.kind == Kind::big_integer);
    case Op::is_real: return integer(left.kind == Kind::real);
    case Op::is_symbol: return integer(left.kind == Kind::symbol);
    case Op::is_string: return integer(left.kind == Kind::string);
    case Op::is_compound: return integer(left.kind == Kind::compound);
    default: return arithmetic(expression, left, right);
  }
}

Datum Calculator::apply_to_text(const Expression& expression, Datum left, Datum right,
                                Datum third) {
  const std::string_view first = text(left);
  switch (expression.op) {
    case Op::length: return integer(static_cast<std::int64_t>(first.size()));
    case Op::contains: return integer(text(right).contains(first));
    case Op::matches: return integer(patterns_.match(left.value, first, text(right)));
    case Op::concatenate: return decode(constants_.symbol(std::string(first).append(text(right))));
    default:
      if (!is_whole(right) || !is_whole(third)) throw Fault{"substr needs integers"};
      // Outside the text there is nothing, and a negative length reaches to its end.
      const auto start = std::min<std::size_t>(right.integer, first.size());
      return decode(constants_.symbol(first.substr(start, third.integer)));
  }
}

Datum Calculator::convert(Op op, Datum datum) {
  if (op == Op::to_symbol) {
    if (!is_number(datum)) return decode(constants_.symbol(text(datum)));
    return decode(constants_.symbol(datum.kind == Kind::real ? formatted("{:f}", datum.real)
                                                             : formatted("{}", wide(datum))));
  }
  if (op == Op::to_real) {
    return finite(is_number(datum) ? real(datum) : parse<double>(text(datum), op), name_of(op));
  }
  const bool is_unsigned = op == Op::to_unsigned;
  if (datum.kind == Kind::real) return truncate(datum.real, is_unsigned, name_of(op));
  if (is_whole(datum)) return narrow(wide(datum), is_unsigned, name_of(op));
  return is_unsigned ? narrow(parse<std::uint64_t>(text(datum), op), true, name_of(op))
                     : integer(parse<std::int64_t>(text(datum), op));
}

std::string_view Calculator::text(Datum datum) const {
  if (is_number(datum) || datum.kind == Kind::compound) throw Fault{"expected text"};
  return constants_.text_of(datum.value);
}

int Calculator::compare(Datum left, Datum right) const {
  if (is_whole(left) && is_whole(right))
    return (wide(left) > wide(right)) - (wide(left) < wide(right));
  if (is_number(left) && is_number(right)) {
    return (exact(left) > exact(right)) - (exact(left) < exact(right));
  }
  if (left.kind == Kind::big_integer || right.kind == Kind::big_integer) overflow("a comparison");
  if (left.kind != right.kind) return left.kind < right.kind ? -1 : 1;
  return constants_.compare(left.value, right.value);
}

// The standard order, in which no two values tie: -0.0, 0.0, 0.
bool Calculator::precedes(Datum left, Datum right) const {
  if (const int order = compare(left, right); order != 0) return order < 0;
  if (left.kind != Kind::real) return false;
  return right.kind != Kind::real || std::signbit(left.real) > std::signbit(right.real);
}

void Calculator::require_number(Datum datum) const {
  if (is_number(datum)) return;
  if (datum.kind == Kind::big_integer) overflow("arithmetic");
  throw Fault{formatted("arithmetic needs a number, not {}",
                        datum.kind == Kind::compound ? "a compound term" : text(datum))};
}

void Calculator::accumulate(Aggregate function, Datum datum, Total& total) const {
  if (function == Aggregate::min || function == Aggregate::max) {
    const bool is_min = function == Aggregate::min;
    if (total.count == 0 || (is_min ? precedes(datum, total.best) : precedes(total.best, datum))) {
      total.best = datum;
    }
  } else if (is_whole(datum)) {
    total.sum += wide(datum);
  } else {
    require_number(datum);
    total.reals.add(finite(datum.real, "sum").real);
  }
  ++total.count;
}

Value Calculator::conclude(Aggregate function, Total& total, Value empty_sum, bool is_unsigned) {
  if (function == Aggregate::count) return constants_.natural(total.count);
  if (total.count == 0) return function == Aggregate::sum ? empty_sum : Value::none;
  if (function == Aggregate::min || function == Aggregate::max) return encode(total.best);
  if (function == Aggregate::sum && total.reals.empty()) {
    return encode(narrow(total.sum, is_unsigned, "sum"));
  }
  long double sum = total.reals.value() + static_cast<long double>(total.sum);
  if (function == Aggregate::mean) sum /= total.count;
  return encode(finite(static_cast<double>(sum), "sum"));
}

void Calculator::for_each_in_range(Row limits, const std::function<void(Value)>& visit) {
  for (const Value limit : limits) require_number(decode(limit));
  const Datum from = decode(limits[0]);
  const Datum to = decode(limits[1]);
  const Datum step = limits.size() > 2 ? decode(limits[2]) : integer(compare(to, from));
  const int direction = compare(step, integer(0));
  if (direction == 0) {
    if (compare(from, to) != 0) visit(limits[0]);
  } else if (is_whole(from) && is_whole(to) && is_whole(step)) {
    for (Wide at = wide(from); direction > 0 ? at < wide(to) : at > wide(to); at += wide(step)) {
      visit(encode(narrow(at, at > 0, "range")));
    }
  } else {
    for (double at = real(from); direction > 0 ? at < real(to) : at > real(to); at += real(step)) {
      if (at + real(step) == at) throw Fault{"the step of this range is too small to advance it"};
      visit(constants_.real(at));
    }
  }
}

}  // namespace entail::forward
