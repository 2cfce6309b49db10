// The record of a refutation of a clause set, made of single inferences that can be checked
// without an ordering or an index.
//
// A step's clause equals its rule's conclusion up to the names of variables, the order of
// literals, the orientation of equations, repeated literals, and dropped literals `t != t`.
// Parents are renamed apart, and may be the same step twice. A clause that depends on split
// components carries their names as ordinary propositional literals, which every rule passes on.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/prover/core/literal.hpp"

namespace entail::prover {

enum class Rule : std::uint8_t {
  // No parents: the clause at position `source` of the problem.
  input,
  // C | L and D | ~K give (C | D)σ, where σ = mgu(L, K). Either parent may hold the positive one.
  resolution,
  // C | L | K gives (C | L)σ, where σ = mgu(L, K).
  factoring,
  // C[u] and D | l = r give (C | D)σ with every lσ of Cσ replaced by rσ, where σ = mgu(l, u).
  // Only outermost occurrences are replaced, and none in D. The rewritten parent comes first.
  superposition,
  // C | s != t gives Cσ, where σ = mgu(s, t).
  equality_resolution,
  // C | s = t | u = v gives (C | t != v | u = v)σ, where σ = mgu(s, u).
  equality_factoring,
  // Superposition in which σ leaves the first parent unchanged and D holds only split names.
  rewriting,
  // C | L and D give C, where Dσ is a subset of C | ~L. Split names of D are added to C.
  subsumption_resolution,
  // The parent without its repeated literals and its literals `t != t`.
  simplification,
  // The parent without its literals `a = b` between different distinct constants. With no
  // parent: `a != b` for two such constants.
  distinct_objects,
  // No parents: `t = f(X1, ..., Xn)`, where f is the new function `symbol` and the Xi are the
  // variables of t.
  term_definition,
  // No parents: the new proposition `symbol` is equivalent to the universal closure of the
  // literals. This is the only step whose literals are not asserted as a clause.
  split_definition,
  // The definition of s as C gives C | ~s. If C is one ground literal, it may give ~C | s.
  split_component,
  // C1 | ... | Cn | A, whose Ci share no variables and whose A are split names, and definitions of
  // si as a variant of Ci, give s1 | ... | sn | A. Where si is defined as the complement of the
  // ground literal Ci, it appears as ~si. The split clause comes first.
  split_clause,
  // The parents hold only split names and are propositionally unsatisfiable: the empty clause.
  sat_refutation,
};

// As in the enumeration, such as "equality_resolution".
std::string_view rule_name(Rule rule);

enum class StepId : std::uint32_t {};

constexpr std::uint32_t index_of(StepId step) { return static_cast<std::uint32_t>(step); }

struct Step {
  Rule rule = Rule::input;
  Literals literals;
  std::vector<StepId> parents;  // positions of earlier steps
  std::uint32_t source = 0;     // of an input step
  SymbolId symbol{};            // that a definition introduces
};

// The last step is the empty clause, or has only answer literals. It needs every other step.
struct Refutation {
  std::vector<Step> steps;
};

}  // namespace entail::prover
