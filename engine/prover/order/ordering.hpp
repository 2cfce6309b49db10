// The simplification orderings KBO and LPO, and their extension to literals.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/prover/core/literal.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

enum class Order : std::uint8_t { equal, greater, less, incomparable };

enum class TermOrder : std::uint8_t { kbo, lpo };

// Variables from this number on are ranked: each stands for a greater term than those before it.
// A term never has both ranked and ordinary variables.
inline constexpr std::uint32_t first_ranked_variable = 1U << 20;
inline constexpr std::uint32_t max_ranked_variables = 8;

struct OrderingParameters {
  TermOrder kind = TermOrder::kbo;
  std::vector<std::uint32_t> precedence;  // by symbol, all different
  std::vector<std::uint32_t> weights;     // by symbol, at least 1, which is a variable's weight
  bool predicates_first = false;          // atoms compare by their predicates before all else
};

class Ordering {
 public:
  Ordering(TermStore& terms, Budget& budget) : terms_(terms), budget_(budget) {}

  // Must be called once, before any comparison: results are cached in the terms.
  void configure(OrderingParameters parameters) { parameters_ = std::move(parameters); }

  bool greater(Term left, Term right) {
    return parameters_.kind == TermOrder::kbo ? kbo(left, right) : lpo(left, right, nullptr);
  }
  Order compare(Term left, Term right);

  // True if `left` is greater than the instance of `pattern`, which is built only if need be.
  bool greater_than_instance(Term left, Term pattern, const Term* bindings);

  // How the first side of an equation compares with the second.
  Order orientation(Term equation);

  // False if the other side of the equation is greater.
  bool may_be_greater_side(Term equation, std::uint32_t side) {
    return orientation(equation) != (side == 0 ? Order::less : Order::greater);
  }

  // Equations are below all other literals, and ~A is just above A.
  bool greater(Literal left, Literal right);

 private:
  [[nodiscard]] bool precedes(SymbolId low, SymbolId high) const {
    return parameters_.precedence[index_of(low)] < parameters_.precedence[index_of(high)];
  }
  std::uint32_t weight(Term term) {
    if (term.is_variable()) return 1;
    const std::uint32_t known = terms_[term].ordering;
    return known != 0 ? known : compute_weight(term);
  }
  std::uint32_t compute_weight(Term term);
  std::uint64_t instance_weight(Term pattern, const Term* bindings);
  bool is_instance(Term term, Term pattern, const Term* bindings) const;
  [[nodiscard]] bool above_variable(Term term, Term variable) const;
  bool covers_variables(Term left, Term right);
  bool kbo(Term left, Term right);
  bool kbo_may_exceed(Term left, Term pattern, const Term* bindings);
  bool lpo(Term left, Term right, const Term* bindings);
  bool greater_equation(Literal left, Literal right);

  TermStore& terms_;
  Budget& budget_;
  OrderingParameters parameters_;
  std::vector<int> balance_ = std::vector<int>(max_ranked_variables);  // all zero between uses
};

}  // namespace entail::prover
