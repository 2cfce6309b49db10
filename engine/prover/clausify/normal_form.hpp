// Truth constants, negation normal form and miniscoping. Each keeps a formula equivalent.
#pragma once

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

// The result is a truth constant, or holds none.
Formula remove_constants(FormulaStore& formulas, Formula formula, Meter& meter);

// Only literals, junctions and quantifiers remain, and no junction stands directly in one of its
// own kind. Both sides of an equivalence are written twice, so nested ones should be named first.
Formula negation_normal_form(FormulaStore& formulas, Formula formula, Meter& meter);

// Moves the quantifiers of a formula in negation normal form inward, so that Skolem functions get
// fewer arguments. That can take quadratic time: such a formula is returned as it is.
Formula miniscope(Theory& theory, Formula formula, Meter& meter);

}  // namespace entail::prover
