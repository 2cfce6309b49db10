// Arithmetic and simple built-ins run inline, so no frame shows which predicate they ran in.
#pragma once

#include "engine/backward/machine.hpp"

namespace entail {

// While Hooks::thrown runs for an error of such a goal, `predicate` is the one that has the goal.
struct Raiser : Service {
  explicit Raiser(Machine&) {}

  const Predicate* predicate = nullptr;
};

}  // namespace entail
