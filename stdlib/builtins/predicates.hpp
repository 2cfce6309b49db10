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
