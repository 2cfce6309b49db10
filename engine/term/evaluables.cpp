// The evaluable functors: ISO's, and the common ones of SWI-Prolog.

#include <unistd.h>

#include <cmath>
#include <ctime>
#include <limits>
#include <numbers>
#include <numeric>

#include "engine/term/arithmetic_workspace.hpp"
#include "engine/term/budget.hpp"
#include "engine/term/errors.hpp"
#include "engine/term/number.hpp"

namespace entail {
namespace {

using A = Arithmetic;
using Numbers = const Cell*;
using GmpBinary = void (*)(mpz_ptr, mpz_srcptr, mpz_srcptr);

Cell failed(Raised) { return Cell::none(); }
Cell undefined(A& a) { return failed(evaluation_error(a.heap, "undefined")); }
Cell zero_divisor(A& a) { return failed(evaluation_error(a.heap, "zero_divisor")); }

bool both_small(Numbers x) { return x[0].is_small() && x[1].is_small(); }
bool any_float(Numbers x) { return x[0].is_float() || x[1].is_float(); }

bool need_integers(A& a, Numbers x, int count) {
  for (const Cell number : std::span(x, count)) {
    if (!number.is_float()) continue;
    type_error(a.heap, "integer", number);
    return false;
  }
  return true;
}

// An integer may take an eighth of the heap.
bool has_room(A& a, double bits) {
  if (bits <= static_cast<double>(a.heap.capacity_cells()) * 8) return true;
  resource_error(a.heap, "memory", "the integer would be too large");
  return false;
}

std::size_t limbs_of(Cell integer) {
  return integer.is_small() ? 1 : integer.address()->box_words();
}
std::size_t limbs_for(double bits) { return static_cast<std::size_t>(bits) / GMP_NUMB_BITS + 1; }

// Where GMP puts a result, once the memory for it and for the work is sure.
mpz_ptr result_of_size(A& a, std::size_t limbs) {
  constexpr std::size_t most_limbs_on_stack = 512;  // up to here GMP works on the C stack
  a.workspace().result.reserve(limbs);
  if (limbs > most_limbs_on_stack) [[unlikely]]
    require_gmp_scratch(limbs);
  return a.workspace().result;
}

Cell big_result(A& a) { return a.workspace().result.to_cell(a.heap); }

Cell with_gmp(A& a, GmpBinary operation, Numbers x) {
  operation(result_of_size(a, limbs_of(x[0]) + limbs_of(x[1])), IntegerView(x[0]),
            IntegerView(x[1]));
  return big_result(a);
}

// For an operation whose result can be as long as both operands together.
Cell product_with_gmp(A& a, GmpBinary operation, Numbers x) {
  const auto limbs = static_cast<double>(limbs_of(x[0]) + limbs_of(x[1]));
  return has_room(a, limbs * GMP_NUMB_BITS) ? with_gmp(a, operation, x) : Cell::none();
}

Cell float_overflow(A& a) { return failed(evaluation_error(a.heap, "float_overflow")); }

bool exceeds_floats(Cell number) { return number.is_big() && std::isinf(to_double(number)); }

// An infinity or a NaN is an error unless one of the `count` arguments was one already.
Cell float_result(A& a, double value, Numbers x, int count) {
  if (exceeds_floats(x[0]) || exceeds_floats(x[count - 1])) [[unlikely]]
    return float_overflow(a);
  if (std::isfinite(value)) [[likely]]
    return a.heap.make_float(value);
  for (const Cell number : std::span(x, count)) {
    if (is_nan(number) ||
        (number.is_float() && std::isinf(number.float_value()) && std::isinf(value))) {
      return a.heap.make_float(value);
    }
  }
  return std::isnan(value) ? undefined(a) : float_overflow(a);
}

template <double (*Function)(double)>
Cell real(A& a, Numbers x) {
  return float_result(a, Function(to_double(x[0])), x, 1);
}

template <double (*Function)(double, double)>
Cell real2(A& a, Numbers x) {
  return float_result(a, Function(to_double(x[0]), to_double(x[1])), x, 2);
}

Cell add(A& a, Numbers x) {
  if (both_small(x)) return a.heap.make_integer(x[0].small_value() + x[1].small_value());
  if (any_float(x)) return float_result(a, to_double(x[0]) + to_double(x[1]), x, 2);
  return with_gmp(a, mpz_add, x);
}

Cell subtract(A& a, Numbers x) {
  if (both_small(x)) return a.heap.make_integer(x[0].small_value() - x[1].small_value());
  if (any_float(x)) return float_result(a, to_double(x[0]) - to_double(x[1]), x, 2);
  return with_gmp(a, mpz_sub, x);
}

Cell multiply(A& a, Numbers x) {
  std::int64_t product = 0;
  if (both_small(x) && !__builtin_mul_overflow(x[0].small_value(), x[1].small_value(), &product)) {
    return a.heap.make_integer(product);
  }
  if (any_float(x)) return float_result(a, to_double(x[0]) * to_double(x[1]), x, 2);
  return product_with_gmp(a, mpz_mul, x);
}

Cell negate(A& a, Numbers x) {
  if (x[0].is_float()) return a.heap.make_float(-x[0].float_value());
  const Cell operands[] = {Cell::small(0), x[0]};
  return subtract(a, operands);
}

// The float nearest to the quotient of two integers, which may each be beyond a double's range.
// The quotient is scaled to over 60 bits, of which the lowest is set if it is inexact.
Cell big_ratio(A& a, Numbers x) {
  const IntegerView numerator(x[0]);
  const IntegerView denominator(x[1]);
  const long scale =
      62 + static_cast<long>(denominator.bits()) - static_cast<long>(numerator.bits());
  const auto distance = static_cast<mp_bitcnt_t>(std::abs(scale));
  const mpz_ptr scaled = result_of_size(a, numerator.limbs() + denominator.limbs());
  (scale < 0 ? mpz_tdiv_q_2exp : mpz_mul_2exp)(scaled, numerator, distance);
  const bool inexact = (scale < 0 && mpz_scan1(numerator, 0) < distance) ||
                       mpz_divisible_p(scaled, denominator) == 0;
  mpz_tdiv_q(scaled, scaled, denominator);
  const auto quotient = static_cast<double>(mpz_get_ui(scaled) | (inexact ? 1 : 0));
  const double value = std::scalbln(quotient * mpz_sgn(scaled), -scale);
  return std::isfinite(value) ? a.heap.make_float(value) : float_overflow(a);
}

Cell divide_big(A& a, Numbers x) {
  if (a.heap.iso) return big_ratio(a, x);
  require_gmp_scratch(limbs_of(x[0]) + limbs_of(x[1]));
  const bool exact = mpz_divisible_p(IntegerView(x[0]), IntegerView(x[1])) != 0;
  return exact ? with_gmp(a, mpz_divexact, x) : big_ratio(a, x);
}

Cell divide(A& a, Numbers x) {
  if (sign_of(x[1]) == 0 && !is_nan(x[1])) {
    return any_float(x) && sign_of(x[0]) == 0 ? undefined(a) : zero_divisor(a);
  }
  if (!both_small(x) && !any_float(x)) return divide_big(a, x);
  if (both_small(x) && !a.heap.iso) {
    const std::lldiv_t parts = std::lldiv(x[0].small_value(), x[1].small_value());
    if (parts.rem == 0) return a.heap.make_integer(parts.quot);
  }
  return float_result(a, to_double(x[0]) / to_double(x[1]), x, 2);
}

using SmallBinary = std::int64_t (*)(std::int64_t, std::int64_t);

Cell on_integers(A& a, Numbers x, SmallBinary small, GmpBinary big) {
  if (both_small(x)) return a.heap.make_integer(small(x[0].small_value(), x[1].small_value()));
  return need_integers(a, x, 2) ? with_gmp(a, big, x) : Cell::none();
}

Cell division(A& a, Numbers x, SmallBinary small, GmpBinary big) {
  if (x[1] == Cell::small(0) && !x[0].is_float()) return zero_divisor(a);
  return on_integers(a, x, small, big);
}

std::int64_t floored_remainder(std::int64_t x, std::int64_t y) {
  const std::int64_t remainder = x % y;
  return remainder != 0 && (remainder ^ y) < 0 ? remainder + y : remainder;
}

// Shifts left, or right if `direction` is -1.
Cell shift(A& a, Numbers x, int direction) {
  if (!need_integers(a, x, 2)) return Cell::none();
  if (x[0] == Cell::small(0)) return x[0];
  const double distance = direction * to_double(x[1]);
  const IntegerView value(x[0]);
  const auto bits = static_cast<double>(value.bits());
  if (distance <= 0) {
    mpz_fdiv_q_2exp(result_of_size(a, value.limbs()), value,
                    static_cast<mp_bitcnt_t>(std::min(-distance, bits)));
  } else {
    if (!has_room(a, bits + distance)) return Cell::none();
    mpz_mul_2exp(result_of_size(a, limbs_for(bits + distance)), value,
                 static_cast<mp_bitcnt_t>(distance));
  }
  return big_result(a);
}

Cell float_power(A& a, Numbers x) {
  if (sign_of(x[0]) == 0 && sign_of(x[1]) < 0) return a.heap.iso ? undefined(a) : zero_divisor(a);
  return real2<std::pow>(a, x);
}

// Of the magnitude, also beyond a double's range.
template <double (*Log)(double)>
double log_of_integer(Cell integer) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, IntegerView(integer));
  return Log(std::fabs(mantissa)) + static_cast<double>(exponent) * Log(2);
}

bool is_unit_or_zero(Cell n) { return n.is_small() && std::abs(n.small_value()) <= 1; }

Cell integer_power(A& a, Numbers x) {
  if (any_float(x)) return float_power(a, x);
  if (is_unit_or_zero(x[0])) {
    if (sign_of(x[0]) == 0 && sign_of(x[1]) != 0) return sign_of(x[1]) < 0 ? zero_divisor(a) : x[0];
    return mpz_tstbit(IntegerView(x[1]), 0) != 0 ? x[0] : Cell::small(1);
  }
  if (sign_of(x[1]) < 0) {
    return a.heap.iso ? failed(type_error(a.heap, "float", x[0])) : float_power(a, x);
  }
  const IntegerView base(x[0]);
  if (!has_room(a, log_of_integer<std::log2>(x[0]) * to_double(x[1]))) return Cell::none();
  const double most_bits = static_cast<double>(base.bits()) * to_double(x[1]);
  mpz_pow_ui(result_of_size(a, limbs_for(most_bits)), base,
             static_cast<unsigned long>(x[1].small_value()));
  return big_result(a);
}

Cell power(A& a, Numbers x) { return a.heap.iso ? float_power(a, x) : integer_power(a, x); }

Cell modular_power(A& a, Numbers x) {
  if (!need_integers(a, x, 3)) return Cell::none();
  if (sign_of(x[1]) < 0) return failed(domain_error(a.heap, "not_less_than_zero", x[1]));
  if (sign_of(x[2]) <= 0) return failed(domain_error(a.heap, "not_less_than_one", x[2]));
  // GMP keeps a table of powers, which grows with the exponent.
  const IntegerView exponent(x[1]);
  const std::size_t powers = std::min<std::size_t>(exponent.bits(), 512);
  const mpz_ptr result = result_of_size(a, limbs_of(x[2]));
  require_gmp_scratch(limbs_of(x[0]) + (2 + powers / 8) * limbs_of(x[2]));
  mpz_powm(result, IntegerView(x[0]), exponent, IntegerView(x[2]));
  return big_result(a);
}

// Of two equal values it takes the float, as the standard order has it.
Cell extreme(Numbers x, int direction) {
  if (is_nan(x[0]) || is_nan(x[1])) return is_nan(x[0]) ? x[0] : x[1];
  const int order = compare_numbers(x[0], x[1]);
  if (order == 0) return x[0].is_float() ? x[0] : x[1];
  return order * direction > 0 ? x[0] : x[1];
}

Cell sign(A& a, Numbers x) {
  if (!x[0].is_float()) return Cell::small(sign_of(x[0]));
  return sign_of(x[0]) == 0 ? x[0] : a.heap.make_float(sign_of(x[0]));
}

Cell absolute(A& a, Numbers x) {
  if (x[0].is_float()) return a.heap.make_float(std::fabs(x[0].float_value()));
  return sign_of(x[0]) < 0 ? negate(a, x) : x[0];
}

// ISO's rounding functions take only floats.
bool refuses_integer(A& a, Cell number) {
  if (!a.heap.iso || number.is_float()) return false;
  type_error(a.heap, "float", number);
  return true;
}

template <double (*Round)(double)>
Cell rounded(A& a, Numbers x) {
  if (!x[0].is_float()) return x[0];
  const double value = Round(x[0].float_value());
  if (!std::isfinite(value)) return undefined(a);
  if (std::fabs(value) < 1e18) return a.heap.make_integer(static_cast<std::int64_t>(value));
  mpz_set_d(result_of_size(a, limbs_for(std::logb(value))), value);
  return big_result(a);
}

template <double (*Round)(double)>
Cell iso_rounded(A& a, Numbers x) {
  return refuses_integer(a, x[0]) ? Cell::none() : rounded<Round>(a, x);
}

Cell integer_part(A& a, Numbers x) {
  if (refuses_integer(a, x[0])) return Cell::none();
  return x[0].is_float() ? real<std::trunc>(a, x) : x[0];
}

Cell fractional_part(A& a, Numbers x) {
  if (refuses_integer(a, x[0])) return Cell::none();
  double whole = 0;
  return x[0].is_float() ? a.heap.make_float(std::modf(x[0].float_value(), &whole))
                         : Cell::small(0);
}

template <double (*Log)(double)>
Cell logarithm(A& a, Numbers x) {
  if (sign_of(x[0]) <= 0 && !is_nan(x[0])) return undefined(a);
  return exceeds_floats(x[0]) ? a.heap.make_float(log_of_integer<Log>(x[0])) : real<Log>(a, x);
}

Cell logarithm_in_base(A& a, Numbers x) {
  Cell logs[2];
  for (const int i : {0, 1}) {
    logs[1 - i] = logarithm<std::log>(a, x + i);
    if (logs[1 - i].is_none()) return Cell::none();
  }
  return divide(a, logs);
}

Cell arc_tangent(A& a, Numbers x) {
  if (a.heap.iso && sign_of(x[0]) == 0 && sign_of(x[1]) == 0) return undefined(a);
  return real2<std::atan2>(a, x);
}

Cell bit_position(A& a, Numbers x, bool highest) {
  if (!need_integers(a, x, 1)) return Cell::none();
  if (sign_of(x[0]) <= 0) return failed(domain_error(a.heap, "not_less_than_one", x[0]));
  const IntegerView value(x[0]);
  return Cell::small(static_cast<std::int64_t>(highest ? value.bits() - 1 : mpz_scan1(value, 0)));
}

bool need_naturals(A& a, Numbers x, int count) {
  if (!need_integers(a, x, count)) return false;
  for (const Cell number : std::span(x, count)) {
    if (sign_of(number) >= 0) continue;
    domain_error(a.heap, "not_less_than_zero", number);
    return false;
  }
  return true;
}

Cell population_count(A& a, Numbers x) {
  if (!need_naturals(a, x, 1)) return Cell::none();
  return Cell::small(static_cast<std::int64_t>(mpz_popcount(IntegerView(x[0]))));
}

Cell get_bit(A& a, Numbers x) {
  if (!need_naturals(a, x, 2)) return Cell::none();
  if (x[1].is_big()) return Cell::small(0);
  return Cell::small(mpz_tstbit(IntegerView(x[0]), static_cast<mp_bitcnt_t>(x[1].small_value())));
}

// Applies a function of two integers to an integer and a constant.
Cell with_constant(A& a, Numbers x, Cell (*function)(A&, Numbers), std::int64_t constant) {
  const Cell operands[] = {x[0], Cell::small(constant)};
  return need_integers(a, x, 1) ? function(a, operands) : Cell::none();
}

Cell exclusive_or(A& a, Numbers x) {
  return on_integers(a, x, [](auto i, auto j) { return i ^ j; }, mpz_xor);
}

RandomState& random_state(A& a) {
  if (!a.workspace().random) {
    std::uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0) seed = std::bit_cast<std::uint64_t>(wall_seconds());
    a.seed_random(seed);
  }
  return *a.workspace().random;
}

Cell random_below(A& a, Numbers x) {
  if (!need_integers(a, x, 1)) return Cell::none();
  if (sign_of(x[0]) <= 0) return failed(domain_error(a.heap, "not_less_than_one", x[0]));
  RandomState& state = random_state(a);
  mpz_urandomm(result_of_size(a, limbs_of(x[0])), state.get(), IntegerView(x[0]));
  return big_result(a);
}

// Strictly between 0 and 1.
Cell random_float(A& a, Numbers) {
  const auto bits = static_cast<double>(gmp_urandomb_ui(random_state(a).get(), 52));
  return a.heap.make_float(std::ldexp(bits + 0.5, -52));
}

double same(double x) { return x; }
double cotangent(double x) { return x == 0 ? NAN : 1 / std::tan(x); }
double arc_cotangent(double x) { return std::atan(1 / x); }
double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

using Doubles = std::numeric_limits<double>;
using Integers = std::numeric_limits<std::int64_t>;

// clang-format off
constexpr Evaluable table[] = {
    {"+", 2, add},
    {"-", 2, subtract},
    {"*", 2, multiply},
    {"/", 2, divide},
    {"-", 1, negate},
    {"+", 1, [](A&, Numbers x) { return x[0]; }},
    {"eval", 1, [](A&, Numbers x) { return x[0]; }},
    {"plus", 2, add},
    {"succ", 1, [](A& a, Numbers x) { return with_constant(a, x, add, 1); }},
    {"abs", 1, absolute},
    {"sign", 1, sign},
    {"min", 2, [](A&, Numbers x) { return extreme(x, -1); }},
    {"max", 2, [](A&, Numbers x) { return extreme(x, 1); }},
    {"**", 2, power},
    {"^", 2, integer_power},
    {"powm", 3, modular_power},

    {"//", 2, [](A& a, Numbers x) {
       return division(a, x, [](auto i, auto j) { return i / j; }, mpz_tdiv_q); }},
    {"rem", 2, [](A& a, Numbers x) {
       return division(a, x, [](auto i, auto j) { return i % j; }, mpz_tdiv_r); }},
    {"div", 2, [](A& a, Numbers x) {
       return division(a, x, [](auto i, auto j) { return (i - floored_remainder(i, j)) / j; },
                       mpz_fdiv_q); }},
    {"mod", 2, [](A& a, Numbers x) { return division(a, x, floored_remainder, mpz_fdiv_r); }},
    {"gcd", 2, [](A& a, Numbers x) {
       return on_integers(a, x, [](auto i, auto j) { return std::gcd(i, j); }, mpz_gcd); }},
    {"lcm", 2, [](A& a, Numbers x) {
       return need_integers(a, x, 2) ? product_with_gmp(a, mpz_lcm, x) : Cell::none(); }},

    {"/\\", 2, [](A& a, Numbers x) {
       return on_integers(a, x, [](auto i, auto j) { return i & j; }, mpz_and); }},
    {"\\/", 2, [](A& a, Numbers x) {
       return on_integers(a, x, [](auto i, auto j) { return i | j; }, mpz_ior); }},
    {"xor", 2, exclusive_or},
    {"\\", 1, [](A& a, Numbers x) { return with_constant(a, x, exclusive_or, -1); }},
    {"<<", 2, [](A& a, Numbers x) { return shift(a, x, 1); }},
    {">>", 2, [](A& a, Numbers x) { return shift(a, x, -1); }},
    {"msb", 1, [](A& a, Numbers x) { return bit_position(a, x, true); }},
    {"lsb", 1, [](A& a, Numbers x) { return bit_position(a, x, false); }},
    {"popcount", 1, population_count},
    {"getbit", 2, get_bit},

    {"float", 1, real<same>},
    {"integer", 1, rounded<std::round>},
    {"trunc", 1, rounded<std::trunc>},
    {"truncate", 1, iso_rounded<std::trunc>},
    {"round", 1, iso_rounded<std::round>},
    {"floor", 1, iso_rounded<std::floor>},
    {"ceiling", 1, iso_rounded<std::ceil>},
    {"float_integer_part", 1, integer_part},
    {"float_fractional_part", 1, fractional_part},
    {"copysign", 2, real2<std::copysign>},
    {"nexttoward", 2, real2<std::nextafter>},

    {"sqrt", 1, real<std::sqrt>},
    {"exp", 1, real<std::exp>},
    {"log", 1, logarithm<std::log>},
    {"log2", 1, logarithm<std::log2>},
    {"log10", 1, logarithm<std::log10>},
    {"log", 2, logarithm_in_base},
    {"sin", 1, real<std::sin>},
    {"cos", 1, real<std::cos>},
    {"tan", 1, real<std::tan>},
    {"cot", 1, real<cotangent>},
    {"asin", 1, real<std::asin>},
    {"acos", 1, real<std::acos>},
    {"atan", 1, real<std::atan>},
    {"acot", 1, real<arc_cotangent>},
    {"atan", 2, arc_tangent},
    {"atan2", 2, arc_tangent},
    {"sinh", 1, real<std::sinh>},
    {"cosh", 1, real<std::cosh>},
    {"tanh", 1, real<std::tanh>},
    {"asinh", 1, real<std::asinh>},
    {"acosh", 1, real<std::acosh>},
    {"atanh", 1, real<std::atanh>},
    {"erf", 1, real<std::erf>},
    {"erfc", 1, real<std::erfc>},
    {"lgamma", 1, real<log_gamma>},

    {"pi", 0, [](A& a, Numbers) { return a.heap.make_float(std::numbers::pi); }},
    {"e", 0, [](A& a, Numbers) { return a.heap.make_float(std::numbers::e); }},
    {"inf", 0, [](A& a, Numbers) { return a.heap.make_float(Doubles::infinity()); }},
    {"nan", 0, [](A& a, Numbers) { return a.heap.make_float(Doubles::quiet_NaN()); }},
    {"epsilon", 0, [](A& a, Numbers) { return a.heap.make_float(Doubles::epsilon()); }},
    {"max_integer", 0, [](A& a, Numbers) { return a.heap.make_integer(Integers::max()); }},
    {"min_integer", 0, [](A& a, Numbers) { return a.heap.make_integer(Integers::min()); }},
    {"max_tagged_integer", 0, [](A&, Numbers) { return Cell::small(max_small); }},
    {"min_tagged_integer", 0, [](A&, Numbers) { return Cell::small(min_small); }},
    {"random", 1, random_below},
    {"random_float", 0, random_float},
    {"cputime", 0, [](A& a, Numbers) { return a.heap.make_float(thread_cpu_seconds()); }},
    {"realtime", 0, [](A& a, Numbers) { return a.heap.make_integer(std::time(nullptr)); }},
};
// clang-format on

}  // namespace

std::span<const Evaluable> evaluables() { return table; }

}  // namespace entail
