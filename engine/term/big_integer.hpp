// The bridge between integer cells and GMP. A big integer's box holds its limbs.
#pragma once

#include <gmp.h>

#include "engine/term/heap.hpp"

namespace entail {

static_assert(sizeof(mp_limb_t) == sizeof(Cell));

// A read-only view of an integer cell, small or big.
class IntegerView {
 public:
  explicit IntegerView(Cell integer) {
    mp_size_t size = 0;
    const mp_limb_t* limbs = &magnitude_;
    if (integer.is_small()) {
      const std::int64_t value = integer.small_value();
      magnitude_ = static_cast<mp_limb_t>(value < 0 ? -value : value);
      size = (value > 0) - (value < 0);
    } else {
      limbs = reinterpret_cast<const mp_limb_t*>(integer.address() + 1);
      size = static_cast<mp_size_t>(integer.address()->box_words());
      if (integer.box_kind() == BoxKind::big_negative) size = -size;
    }
    *value_ = {0, static_cast<int>(size), const_cast<mp_limb_t*>(limbs)};
  }
  IntegerView(const IntegerView&) = delete;
  IntegerView& operator=(const IntegerView&) = delete;

  operator mpz_srcptr() const { return value_; }
  [[nodiscard]] std::size_t bits() const { return mpz_sizeinbase(value_, 2); }

 private:
  mp_limb_t magnitude_ = 0;
  mpz_t value_;
};

// An integer that GMP may write to.
class BigInteger {
 public:
  BigInteger() { mpz_init(value_); }
  BigInteger(const BigInteger&) = delete;
  BigInteger& operator=(const BigInteger&) = delete;
  ~BigInteger() { mpz_clear(value_); }

  operator mpz_ptr() { return value_; }
  // The value as a cell: a small one if it fits.
  Cell to_cell(Heap& heap) const;

 private:
  mpz_t value_;
};

}  // namespace entail
