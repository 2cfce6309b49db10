// Restricts a program to what one question needs (Beeri and Ramakrishnan, "On the Power of Magic",
// 1987). Each derived relation is copied once for each pattern of known arguments that it is asked
// with, and guarded by a relation that collects the values asked for. For path(a, Z):
//
//   path(X, Z) :- edge(X, Y), path(Y, Z).    path_bf(X, Z) :- wanted(X), edge(X, Y), path_bf(Y, Z).
//                                            wanted(Y) :- wanted(X), edge(X, Y).
//                                            wanted(a).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/forward/rules/flat_rule.hpp"

namespace entail::forward {

struct MagicProgram {
  // The original's relations keep their numbers, and the derived ones among them stay empty.
  // A rule's first atom may be its guard; the other atoms are the original's, in their order.
  FlatProgram program;

  // By relation: the one that it is a part of, or nothing for a guard.
  std::vector<std::optional<RelationId>> originals;

  // By relation of the original: the copy that holds all its rows, if there is one.
  std::vector<std::optional<RelationId>> complete;
};

// By relation: whether it is unsafe without known arguments, as that of member/2 is, or reads one
// that is.
std::vector<bool> needing_arguments(const FlatProgram& program);

// The program that derives all of the `wanted` relations. A question is a wanted relation whose
// rule holds the known arguments. A derived relation that is not `restricted` gets one complete
// copy, and no other may have facts. Throws RuleError if the result is unsafe or unstratified.
MagicProgram restrict_to(const FlatProgram& program, std::span<const RelationId> wanted,
                         const std::vector<bool>& restricted);

}  // namespace entail::forward
