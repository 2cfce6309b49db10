// Arguments that name predicates.
#pragma once

#include <functional>
#include <optional>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"

namespace entail {

// The definition that a call of `head`, which may be qualified, would reach now, or null.
// Empty means that an error was raised.
std::optional<Predicate*> predicate_of(Machine& m, Cell head);

// False for those that come with the system. Hooks count once the program has given them clauses.
inline bool belongs_to_program(const Predicate* predicate) {
  if (predicate == nullptr || !predicate->defined || predicate->builtin != nullptr) return false;
  if (predicate->locked) return false;
  return !predicate->library || (predicate->multifile && Database::clause_count(*predicate) > 0);
}

// One item of a declaration such as dynamic/1. `options` is what follows an `as` around it, or [].
struct Declared {
  Module& module;
  Cell term;
  Cell options;
};

// Visits each item of nested lists and conjunctions, until one raises.
Outcome for_each_declared(Machine& m, Cell items,
                          const std::function<Outcome(const Declared&)>& visit);

}  // namespace entail
