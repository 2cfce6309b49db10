// Literals, and the clause sets that saturation and the model finder start from.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/prover/core/term.hpp"

namespace entail::prover {

// An atom and a sign in 32 bits. `s = t` is an atom of equality_symbol, in either orientation.
class Literal {
 public:
  constexpr Literal() = default;
  constexpr Literal(Term atom, bool positive) : bits_(atom.bits() | (positive ? 0 : 1)) {
    assert(!atom.is_variable());
  }

  [[nodiscard]] constexpr Term atom() const { return Term::from_bits(bits_ & ~1U); }
  [[nodiscard]] constexpr bool positive() const { return (bits_ & 1) == 0; }
  [[nodiscard]] constexpr bool negative() const { return !positive(); }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  constexpr Literal operator~() const { return {atom(), negative()}; }

  friend constexpr auto operator<=>(Literal, Literal) = default;
  friend constexpr std::size_t hash_value(Literal literal) { return literal.bits_; }

 private:
  std::uint32_t bits_ = 0;
};

// A disjunction. Its variables are universal and may have any numbers.
using Literals = std::vector<Literal>;

inline bool is_equation(const TermStore& terms, Literal literal) {
  return terms.symbol(literal.atom()) == equality_symbol;
}

enum class ClauseRole : std::uint8_t { axiom, hypothesis, goal };

struct InputClause {
  Literals literals;
  ClauseRole role = ClauseRole::axiom;  // `goal` if it comes from the negated conjecture
  // The number of the formula that it comes from. Axiom selection keeps such clauses together.
  std::uint32_t statement = 0;
};

}  // namespace entail::prover
