// The indexes over the active clauses. A clause leaves them by ceasing to be active.
#pragma once

#include <array>

#include "engine/prover/index/fingerprint_index.hpp"
#include "engine/prover/saturation/workspace.hpp"

namespace entail::prover {

// One index for the atoms of negative literals and one for those of positive literals.
class AtomIndex {
 public:
  explicit AtomIndex(Workspace& workspace)
      : by_sign_{{{workspace.terms, workspace.budget}, {workspace.terms, workspace.budget}}} {}

  void insert(Literal literal, Occurrence occurrence) {
    by_sign_[literal.positive() ? 1 : 0].insert(literal.atom(), occurrence);
  }
  FingerprintIndex& opposing(Literal literal) { return by_sign_[literal.positive() ? 0 : 1]; }
  auto begin() { return by_sign_.begin(); }
  auto end() { return by_sign_.end(); }
  [[nodiscard]] std::size_t bytes() const { return by_sign_[0].bytes() + by_sign_[1].bytes(); }

 private:
  std::array<FingerprintIndex, 2> by_sign_;
};

// Visits the terms whose subterms superposition may rewrite in `literal`, each with its side.
template <class Visit>
void for_each_rewritable_side(Workspace& workspace, Literal literal, Visit&& visit) {
  const TermNode& atom = workspace.terms[literal.atom()];
  const bool equation = atom.symbol == equality_symbol;
  for (std::uint32_t i = 0; i < atom.arity; ++i) {
    if (!equation) {
      visit(atom[i], 0);
    } else if (workspace.ordering.may_be_greater_side(literal.atom(), i)) {
      visit(atom[i], i);
    }
  }
}

struct ActiveSet {
  explicit ActiveSet(Workspace& owner)
      : workspace(owner),
        eligible_atoms(owner),
        eligible_subterms(owner.terms, owner.budget),
        equation_sides(owner.terms, owner.budget),
        unit_atoms(owner),
        atoms(owner),
        subterms(owner.terms, owner.budget) {}

  // Makes `clause` active. Its eligible literals must have been selected.
  void insert(Clause& clause);

  // Roughly how many inferences `literal` would take part in if it were eligible.
  std::size_t estimate_inferences(Literal literal);

  [[nodiscard]] std::size_t bytes() const;

  Workspace& workspace;
  AtomIndex eligible_atoms;            // resolution partners; no equations
  FingerprintIndex eligible_subterms;  // what superposition rewrites
  FingerprintIndex equation_sides;     // what it rewrites with
  AtomIndex unit_atoms;                // no equations
  AtomIndex atoms;                     // of all literals
  FingerprintIndex subterms;           // of all literals
};

}  // namespace entail::prover
