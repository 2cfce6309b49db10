// Proofs as Prolog terms.
//
// A proof is a term proof(Conclusion, Reason, Premises), or a solution solved(Problem, Parts) of
// and_or_search/5. Premises is a list of proofs, and Reason is one of
//   fact(Source)                      goal(Rule)
//   rule(Rule, Source, Bindings)      builtin
//   failed(Rule, Source, Bindings)    absent
// Source is File:Line or none, and Bindings is a list of Name = Value. Terms are written as by
// writeq/1, with '$VAR'(Name) as Name. A Conclusion, Rule or Value '$text'(Text) is written as
// Text.
#pragma once

#include <optional>

#include "engine/backward/machine.hpp"
#include "engine/proof/derivation.hpp"

namespace entail::render {

// Equal subproofs become one step, whether or not the term shares them.
std::optional<Derivation> derivation_of(Machine& m, Cell proof);

}  // namespace entail::render
