// What the evaluable functors keep between calls.
#pragma once

#include <gmp.h>

#include <cstdint>
#include <optional>

#include "engine/term/arithmetic.hpp"
#include "engine/term/big_integer.hpp"

namespace entail {

class RandomState {
 public:
  explicit RandomState(std::uint64_t seed) {
    require_gmp_scratch(0);
    gmp_randinit_lc_2exp_size(state_, 128);
    gmp_randseed_ui(state_, seed * 0x9E3779B97F4A7C15U + 1);
  }
  RandomState(const RandomState&) = delete;
  RandomState& operator=(const RandomState&) = delete;
  ~RandomState() { gmp_randclear(state_); }

  __gmp_randstate_struct* get() { return state_; }

 private:
  gmp_randstate_t state_;
};

struct Arithmetic::Workspace {
  BigInteger result;
  std::optional<RandomState> random;  // seeded on first use
};

}  // namespace entail
