#include "engine/term/number.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "engine/term/big_integer.hpp"
#include "engine/term/spare_memory.hpp"

namespace entail {

void require_gmp_scratch(std::size_t limbs) {
  require_spare_memory(10 * (limbs + 64) * sizeof(mp_limb_t));
}

void BigInteger::grow(std::size_t limbs) {
  const std::size_t wanted = limbs + limbs / 4 + 2 * spare_limbs;
  // GMP counts limbs in an int, and aborts past that.
  if (wanted > std::numeric_limits<int>::max()) throw std::bad_alloc();
  require_spare_memory(2 * wanted * sizeof(mp_limb_t));
  mpz_realloc2(value_, wanted * GMP_NUMB_BITS);
  capacity_ = wanted;
}

Cell BigInteger::to_cell(Heap& heap) const {
  const std::size_t limbs = mpz_size(value_);
  if (limbs <= 1 && mpz_fits_slong_p(value_) != 0) return heap.make_integer(mpz_get_si(value_));
  Cell* box = heap.allocate(1 + limbs);
  *box =
      Cell::box_header(mpz_sgn(value_) < 0 ? BoxKind::big_negative : BoxKind::big_positive, limbs);
  mpn_copyi(reinterpret_cast<mp_limb_t*>(box + 1), mpz_limbs_read(value_),
            static_cast<mp_size_t>(limbs));
  return Cell::pointer(Tag::box, box);
}

int sign_of(Cell number) {
  if (number.is_small()) return (number.small_value() > 0) - (number.small_value() < 0);
  if (number.is_float()) return (number.float_value() > 0) - (number.float_value() < 0);
  return number.box_kind() == BoxKind::big_negative ? -1 : 1;
}

bool is_nan(Cell number) { return number.is_float() && std::isnan(number.float_value()); }

int compare_numbers(Cell left, Cell right) {
  if (left.is_small() && right.is_small()) {
    return (left.small_value() > right.small_value()) - (left.small_value() < right.small_value());
  }
  if (left.is_float() && right.is_float()) {
    return (left.float_value() > right.float_value()) - (left.float_value() < right.float_value());
  }
  if (right.is_float()) return mpz_cmp_d(IntegerView(left), right.float_value());
  if (left.is_float()) return -mpz_cmp_d(IntegerView(right), left.float_value());
  return mpz_cmp(IntegerView(left), IntegerView(right));
}

double to_double(Cell number) {
  if (number.is_small()) return static_cast<double>(number.small_value());
  if (number.is_float()) return number.float_value();
  // GMP truncates. Keep the top 63 bits, with the lowest set if any below it is, and let the
  // processor round.
  const IntegerView value(number);
  const std::size_t dropped = value.bits() > 63 ? value.bits() - 63 : 0;
  if (dropped > 1024) return sign_of(number) * HUGE_VAL;
  const auto limb = static_cast<mp_size_t>(dropped / GMP_NUMB_BITS);
  const __uint128_t top =
      __uint128_t{mpz_getlimbn(value, limb + 1)} << GMP_NUMB_BITS | mpz_getlimbn(value, limb);
  const std::uint64_t kept = static_cast<std::uint64_t>(top >> dropped % GMP_NUMB_BITS) |
                             (mpz_scan1(value, 0) < dropped ? 1 : 0);
  return sign_of(number) * std::ldexp(static_cast<double>(kept), static_cast<int>(dropped));
}

std::optional<std::int64_t> to_int64(Cell integer) {
  if (integer.is_small()) return integer.small_value();
  const IntegerView value(integer);
  if (mpz_fits_slong_p(value) == 0) return std::nullopt;
  return mpz_get_si(value);
}

Cell parse_integer(Heap& heap, std::string_view digits, int base, bool negative) {
  std::int64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec ==
      std::errc()) {
    return heap.make_integer(negative ? -value : value);
  }
  const std::string text(digits);
  const std::size_t limbs =
      text.size() * std::bit_width(static_cast<unsigned>(base)) / GMP_NUMB_BITS;
  BigInteger big;
  big.reserve(limbs);
  require_gmp_scratch(limbs);
  mpz_set_str(big, text.c_str(), base);
  if (negative) mpz_neg(big, big);
  return big.to_cell(heap);
}

void append_integer(std::string& out, Cell integer, int base) {
  if (integer.is_small()) {
    char digits[64];
    out.append(digits, std::to_chars(digits, std::end(digits), integer.small_value(), base).ptr);
    return;
  }
  const IntegerView value(integer);
  std::string digits(mpz_sizeinbase(value, base) + 2, '\0');
  require_gmp_scratch(value.limbs());
  out += mpz_get_str(digits.data(), base, value);
}

}  // namespace entail
