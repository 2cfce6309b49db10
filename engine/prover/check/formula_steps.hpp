// Checks the steps of clausification. No transformation of the clausifier is used here.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover::check {

// Whether the two have the same negation normal form, up to truth constants, and to the order and
// grouping of junctions.
bool same_normal_form(Theory& theory, Formula parent, Formula child, Meter& meter);

// Whether `child` is `parent` with its quantifiers moved inward.
bool is_miniscoped(Theory& theory, Formula parent, Formula child, Meter& meter);

// The two sides of ∀x (A ↔ B).
struct Equivalence {
  Formula left;
  Formula right;
};

std::optional<Equivalence> as_equivalence(const FormulaStore& formulas, Formula formula);

// Whether `child` becomes `parent` when defined atoms are replaced by what they name.
// The definitions must have no cycle.
bool unfolds_to(const FormulaStore& formulas, Formula child, Formula parent,
                std::span<const Equivalence> definitions, Meter& meter);

// Whether a formula in negation normal form is false once the literals of `clause` are.
bool implies_clause(const FormulaStore& formulas, Formula parent, Literals clause, Meter& meter);

// If `child` is the closed formula `parent` with a term for each existential variable, and each of
// those is a function of all that the variable may depend on: the functions, once for each
// variable. The caller must see to it that they are new.
std::optional<std::vector<SymbolId>> skolem_functions(const Theory& theory, Formula parent,
                                                      Formula child, Meter& meter);

}  // namespace entail::prover::check
