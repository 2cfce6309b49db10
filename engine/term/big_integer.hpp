// The bridge between integer cells and GMP. A big integer's box holds its limbs.
#pragma once

#include <gmp.h>

#include "engine/term/heap.hpp"

namespace entail {

static_assert(sizeof(mp_limb_t) == sizeof(Cell));

// Throws std::bad_alloc unless GMP can have its working space for operands of this many limbs in
// all. It was measured at up to 8.1 times their size, for conversion to decimal.
void require_gmp_scratch(std::size_t limbs);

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
    const mpz_t view = MPZ_ROINIT_N(const_cast<mp_limb_t*>(limbs), static_cast<int>(size));
    *value_ = *view;
  }
  IntegerView(const IntegerView&) = delete;
  IntegerView& operator=(const IntegerView&) = delete;

  operator mpz_srcptr() const { return value_; }
  [[nodiscard]] std::size_t bits() const { return mpz_sizeinbase(value_, 2); }
  [[nodiscard]] std::size_t limbs() const { return mpz_size(value_); }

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
  // Makes room for a result of this many limbs, so that GMP need not. The value is lost.
  void reserve(std::size_t limbs) {
    if (limbs + spare_limbs > capacity_) grow(limbs);
  }
  // The value as a cell: a small one if it fits.
  Cell to_cell(Heap& heap) const;

 private:
  static constexpr std::size_t spare_limbs = 8;  // GMP asks for a few more than it fills
  void grow(std::size_t limbs);

  mpz_t value_;
  std::size_t capacity_ = 0;  // in limbs; GMP never gives space back by itself
};

}  // namespace entail
