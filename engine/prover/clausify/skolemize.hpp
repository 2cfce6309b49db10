// Inner Skolemization: an existential variable becomes a new function of just those universal
// variables that occur in its scope.
#pragma once

#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

struct Skolemized {
  Formula formula;
  std::vector<SymbolId> symbols;
};

// Takes a closed formula in negation normal form. Universal quantifiers stay where they are, and
// are renamed where two of one name could meet in a clause. The outermost keep their names.
Skolemized skolemize(Theory& theory, Formula formula, Meter& meter);

}  // namespace entail::prover
