#include "engine/prover/saturation/active_set.hpp"

#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {

void ActiveSet::insert(Clause& clause) {
  const TermStore& terms = workspace.terms;
  clause.state = ClauseState::active;
  clause.symbol_bits =
      std::bit_cast<decltype(clause.symbol_bits)>(symbol_mask(terms, clause.literals()));
  for (std::uint32_t i = 0; i < clause.size; ++i) {
    const Literal literal = clause[i];
    const bool equation = is_equation(terms, literal);
    atoms.insert(literal, {&clause, i});
    if (i < clause.eligible && !equation) {
      eligible_atoms.insert(literal, {&clause, i});
      if (clause.size == 1) unit_atoms.insert(literal, {&clause, i});
    }
    if (!workspace.has_equations) continue;
    for (const Term argument : terms[literal.atom()]) {
      for_each_application(terms, argument,
                           [&](Term term) { return subterms.insert(term, {&clause}); });
    }
    if (i >= clause.eligible) continue;
    for_each_rewritable_side(workspace, literal, [&](Term top, std::uint32_t side) {
      const Occurrence occurrence{&clause, i, side};
      if (equation && literal.positive()) equation_sides.insert(top, occurrence);
      for_each_application(terms, top,
                           [&](Term term) { return eligible_subterms.insert(term, occurrence); });
    });
  }
}

std::size_t ActiveSet::estimate_inferences(Literal literal) {
  const bool equation = is_equation(workspace.terms, literal);
  std::size_t count =
      equation ? 0 : eligible_atoms.opposing(literal).estimate_partners(literal.atom());
  if (!workspace.has_equations) return count;
  for_each_rewritable_side(workspace, literal, [&](Term top, std::uint32_t /*side*/) {
    if (equation && literal.positive()) count += eligible_subterms.estimate_partners(top);
    for_each_application(workspace.terms, top, [&](Term term) {
      count += equation_sides.estimate_partners(term);
      return true;
    });
  });
  return count;
}

std::size_t ActiveSet::bytes() const {
  return eligible_atoms.bytes() + eligible_subterms.bytes() + equation_sides.bytes() +
         unit_atoms.bytes() + atoms.bytes() + subterms.bytes();
}

}  // namespace entail::prover
