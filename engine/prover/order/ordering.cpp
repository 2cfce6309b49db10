#include "engine/prover/order/ordering.hpp"

#include <algorithm>
#include <array>

#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {
namespace {

bool is_ranked(std::uint32_t variable) { return variable >= first_ranked_variable; }

// Ranked variables take the first places of the balance.
std::uint32_t balance_position(std::uint32_t variable) {
  return is_ranked(variable) ? variable - first_ranked_variable : variable + max_ranked_variables;
}

// A literal as a multiset: {s, t} for s = t, and {s, s, t, t} for s != t.
struct Sides {
  std::array<Term, 2> terms;
  std::array<int, 2> counts;

  Sides(const TermNode& equation, bool positive)
      : terms{equation[0], equation[1]}, counts{positive ? 1 : 2, positive ? 1 : 2} {}
};

}  // namespace

Order Ordering::compare(Term left, Term right) {
  if (left == right) return Order::equal;
  if (greater(left, right)) return Order::greater;
  return greater(right, left) ? Order::less : Order::incomparable;
}

Order Ordering::orientation(Term equation) {
  const TermNode& node = terms_[equation];
  if (node.ordering != 0) return static_cast<Order>(node.ordering);
  const Order order = compare(node[0], node[1]);
  terms_.caches(equation).ordering = static_cast<std::uint32_t>(order);
  return order;
}

bool Ordering::greater_than_instance(Term left, Term pattern, const Term* bindings) {
  if (parameters_.kind == TermOrder::lpo) return lpo(left, pattern, bindings);
  if (!kbo_may_exceed(left, pattern, bindings)) return false;
  const Term right = instantiate(terms_, pattern, bindings);
  return terms_.size(right) <= max_atom_size && kbo(left, right);
}

bool Ordering::greater(Literal left, Literal right) {
  budget_.spend();
  if (left.atom() == right.atom()) return left.negative() && right.positive();
  const SymbolId first = terms_.symbol(left.atom());
  const SymbolId second = terms_.symbol(right.atom());
  if (first == equality_symbol) return second == equality_symbol && greater_equation(left, right);
  if (second == equality_symbol) return true;
  if (parameters_.predicates_first && first != second) return precedes(second, first);
  return greater(left.atom(), right.atom());
}

bool Ordering::greater_equation(Literal left, Literal right) {
  Sides high(terms_[left.atom()], left.positive());
  Sides low(terms_[right.atom()], right.positive());
  for (std::size_t i = 0; i < 2; ++i) {
    for (std::size_t j = 0; j < 2; ++j) {
      if (high.terms[i] != low.terms[j]) continue;
      const int common = std::min(high.counts[i], low.counts[j]);
      high.counts[i] -= common;
      low.counts[j] -= common;
    }
  }
  const auto dominated = [&](std::size_t j) {
    return low.counts[j] == 0 || (high.counts[0] > 0 && greater(high.terms[0], low.terms[j])) ||
           (high.counts[1] > 0 && greater(high.terms[1], low.terms[j]));
  };
  return high.counts[0] + high.counts[1] > 0 && dominated(0) && dominated(1);
}

std::uint32_t Ordering::compute_weight(Term term) {
  const TermNode& node = terms_[term];
  std::uint32_t sum = parameters_.weights[index_of(node.symbol)];
  for (const Term argument : node) sum += weight(argument);
  return terms_.caches(term).ordering = sum;
}

std::uint64_t Ordering::instance_weight(Term pattern, const Term* bindings) {
  std::uint64_t sum = weight(pattern);
  for_each_variable(terms_, pattern,
                    [&](std::uint32_t variable) { sum += weight(bindings[variable]) - 1; });
  return sum;
}

// Null bindings stand for the identity.
bool Ordering::is_instance(Term term, Term pattern, const Term* bindings) const {
  if (bindings == nullptr || terms_.is_ground(pattern)) return term == pattern;
  if (pattern.is_variable()) return term == bindings[pattern.variable_number()];
  if (term.is_variable() || terms_.symbol(term) != terms_.symbol(pattern)) return false;
  const TermNode& node = terms_[term];
  for (std::uint32_t i = 0; i < node.arity; ++i) {
    if (!is_instance(node[i], terms_[pattern][i], bindings)) return false;
  }
  return true;
}

bool Ordering::above_variable(Term term, Term variable) const {
  const std::uint32_t number = variable.variable_number();
  if (term == variable) return false;
  if (number < 31) return (terms_.variables(term) & variable_bit(number)) != 0;
  if (!is_ranked(number)) return contains(terms_, term, variable);
  bool found = false;
  for_each_variable(terms_, term, [&](std::uint32_t other) { found |= other >= number; });
  return found;
}

// True if each occurrence of a variable in `right` has its own, or a higher-ranked one, in `left`.
bool Ordering::covers_variables(Term left, Term right) {
  if (terms_.is_ground(right)) return true;
  budget_.spend((terms_.size(left) + terms_.size(right)) / 3);
  std::uint32_t end = 0;
  const auto count = [&](Term term, int change) {
    for_each_variable(terms_, term, [&](std::uint32_t variable) {
      const std::uint32_t position = balance_position(variable);
      if (position >= balance_.size()) balance_.resize(position + 1);
      end = std::max(end, position + 1);
      balance_[position] += change;
    });
  };
  count(left, 1);
  count(right, -1);
  bool covered = true;
  int surplus = 0;
  for (std::uint32_t position = end; position-- > 0;) {
    const int balance = std::exchange(balance_[position], 0);
    if (position < max_ranked_variables) surplus += balance;
    covered &= (position < max_ranked_variables ? surplus : balance) >= 0;
  }
  return covered;
}

bool Ordering::kbo(Term left, Term right) {
  budget_.spend();
  if (right.is_variable()) return above_variable(left, right);
  if (left.is_variable() || left == right) return false;
  const TermNode& first = terms_[left];
  const TermNode& second = terms_[right];
  if ((second.variables & ~first.variables) != 0 || weight(left) < weight(right)) return false;
  if (weight(left) == weight(right)) {
    if (first.symbol == second.symbol) {
      const auto [high, low] = std::mismatch(first.begin(), first.end(), second.begin());
      if (!kbo(*high, *low)) return false;
    } else if (precedes(first.symbol, second.symbol)) {
      return false;
    }
  }
  return covers_variables(left, right);
}

// KBO against an instance, leaving out the variable condition wherever it would need the instance.
bool Ordering::kbo_may_exceed(Term left, Term pattern, const Term* bindings) {
  budget_.spend(2);
  if (pattern.is_variable()) return kbo(left, bindings[pattern.variable_number()]);
  if (left.is_variable()) return false;
  const std::uint64_t right_weight = instance_weight(pattern, bindings);
  if (weight(left) != right_weight) return weight(left) > right_weight;
  const TermNode& first = terms_[left];
  const TermNode& second = terms_[pattern];
  if (first.symbol != second.symbol) return precedes(second.symbol, first.symbol);
  for (std::uint32_t i = 0; i < first.arity; ++i) {
    if (!is_instance(first[i], second[i], bindings)) {
      return kbo_may_exceed(first[i], second[i], bindings);
    }
  }
  return false;
}

// Compares `left` with the instance of `right`. The cases are arranged as in Löchner's "Things to
// Know when Implementing LPO", so that no pair of subterms is compared twice.
bool Ordering::lpo(Term left, Term right, const Term* bindings) {
  budget_.spend();
  if (bindings != nullptr && right.is_variable()) {
    right = bindings[right.variable_number()];
    bindings = nullptr;
  }
  if (right.is_variable()) return above_variable(left, right);
  if (left.is_variable() || budget_.exhausted()) return false;
  const TermNode& first = terms_[left];
  const TermNode& second = terms_[right];
  if (bindings == nullptr && (left == right || (second.variables & ~first.variables) != 0)) {
    return false;
  }
  std::uint32_t next = 0;
  bool head_is_greater = precedes(second.symbol, first.symbol);
  if (first.symbol == second.symbol) {
    while (next < first.arity && is_instance(first[next], second[next], bindings)) ++next;
    if (next == first.arity) return false;
    head_is_greater = lpo(first[next], second[next], bindings);
    ++next;
  }
  if (head_is_greater) {
    for (; next < second.arity; ++next) {
      if (!lpo(left, second[next], bindings)) return false;
    }
    return true;
  }
  for (; next < first.arity; ++next) {
    if (is_instance(first[next], right, bindings) || lpo(first[next], right, bindings)) return true;
  }
  return false;
}

}  // namespace entail::prover
