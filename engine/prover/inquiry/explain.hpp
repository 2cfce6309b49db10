// A refutation as people read it: each line with its rule, its parents and its unifier, in the
// user's own names.
#pragma once

#include "engine/proof/derivation.hpp"
#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/formula/notation.hpp"

namespace entail::prover {

// Steps that only rearrange a formula are left out. Answer literals are shown.
Derivation explain(Theory& theory, const Clausifier& clausifier, const Refutation& refutation,
                   const Notation& notation);

}  // namespace entail::prover
