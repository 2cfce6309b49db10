#include "engine/prover/clausify/distribute.hpp"

#include <iterator>
#include <set>

#include "engine/prover/formula/traversal.hpp"

namespace entail::prover {
namespace {

using enum Connective;
using Clauses = std::vector<Literals>;

std::size_t count_literals(const Clauses& clauses) {
  std::size_t count = 0;
  for (const Literals& clause : clauses) count += clause.size();
  return count;
}

Clauses multiply(std::span<const Clauses> factors, Meter& meter, std::size_t max_literals) {
  Clauses product(1);
  std::size_t literals = 0;
  for (const Clauses& factor : factors) {
    const std::size_t added = count_literals(factor) * product.size();
    literals = literals * factor.size() + added;
    if (literals > max_literals) throw TooManyLiterals{};
    if (factor.size() == 1) {
      meter.tick(added);
      for (Literals& clause : product) clause.append_range(factor[0]);
      continue;
    }
    meter.tick(literals);
    Clauses next;
    for (const Literals& left : product) {
      for (const Literals& right : factor) next.emplace_back(left).append_range(right);
    }
    product = std::move(next);
  }
  return product;
}

}  // namespace

std::vector<Literals> distribute(const FormulaStore& formulas, Formula root, Meter& meter,
                                 std::size_t max_literals) {
  const auto matrix_of = [&](Formula formula) {
    while (formulas.connective(formula) == forall) formula = formulas.operand(formula);
    return formula;
  };
  std::vector<Formula> nested;
  // Quantifiers may stand between junctions of one kind. These are taken as one.
  const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
    const Connective connective = formulas.connective(formula);
    if (!is_junction(connective)) return;
    for (nested.assign(1, formula); !nested.empty();) {
      const Formula next = matrix_of(nested.back());
      nested.pop_back();
      if (formulas.connective(next) == connective) {
        append_reversed(nested, formulas.operands(next));
      } else {
        parts.push_back(next);
      }
    }
  };
  const auto leave = [&](Formula formula, std::span<Clauses> parts) -> Clauses {
    if (formulas.is_literal(formula)) return {{formulas.as_literal(formula)}};
    if (formula == falsity || formulas.connective(formula) == disjunction) {
      return multiply(parts, meter, max_literals);
    }
    Clauses all;
    for (Clauses& part : parts) std::ranges::move(part, std::back_inserter(all));
    return all;
  };
  return recurse<Clauses>(matrix_of(root), meter, enter, leave);
}

bool tidy(Literals& clause) {
  if (clause.size() < 2) return true;
  Literals sorted = clause;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) {
    std::set<Literal> seen;
    std::erase_if(clause, [&](Literal literal) { return !seen.insert(literal).second; });
  }
  const auto clash = [](Literal left, Literal right) { return left == ~right; };
  return std::ranges::adjacent_find(sorted, clash) == sorted.end();
}

}  // namespace entail::prover
