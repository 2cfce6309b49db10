#include "engine/prover/unify/traversal.hpp"

#include <algorithm>

namespace entail::prover {
namespace {

// Sorting finds the repeats in a longer clause faster than comparing all pairs.
constexpr std::size_t short_clause = 24;

bool may_contain_properly(const TermStore& terms, const TermNode& whole, Term part) {
  return whole.size > terms.size(part) && (terms.variables(part) & ~whole.variables) == 0 &&
         (terms.symbols(part) & ~whole.symbols) == 0;
}

}  // namespace

bool contains(const TermStore& terms, Term whole, Term part) {
  if (whole == part) return true;
  if (whole.is_variable() || !may_contain_properly(terms, terms[whole], part)) return false;
  for (const Term argument : terms[whole]) {
    if (contains(terms, argument, part)) return true;
  }
  return false;
}

Term replace(TermStore& terms, Term term, Term from, Term to) {
  if (term == from) return to;
  if (term.is_variable() || !may_contain_properly(terms, terms[term], from)) return term;
  return map_arguments(terms, term,
                       [&](Term argument) { return replace(terms, argument, from, to); });
}

Term instantiate(TermStore& terms, Term pattern, const Term* bindings) {
  if (pattern.is_variable()) return bindings[pattern.variable_number()];
  if (terms.is_ground(pattern)) return pattern;
  return map_arguments(terms, pattern,
                       [&](Term argument) { return instantiate(terms, argument, bindings); });
}

bool tidy(const TermStore& terms, Literals& literals) {
  const bool sorted = literals.size() > short_clause;
  if (sorted) std::ranges::sort(literals);
  std::size_t kept = 0;
  for (const Literal literal : literals) {
    const TermNode& atom = terms[literal.atom()];
    if (atom.symbol == equality_symbol && atom[0] == atom[1]) {
      if (literal.positive()) return false;
      continue;
    }
    std::size_t earlier = sorted && kept > 0 ? kept - 1 : 0;
    while (earlier < kept && literals[earlier].atom() != literal.atom()) ++earlier;
    if (earlier == kept) {
      literals[kept++] = literal;
    } else if (literals[earlier] != literal) {
      return false;
    }
  }
  literals.resize(kept);
  return true;
}

}  // namespace entail::prover
