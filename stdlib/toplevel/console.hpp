#pragma once

#include "engine/backward/machine.hpp"
#include "entail/terminal.hpp"

namespace entail {

// The engine's terminal, if somebody is there to answer.
struct Console : Service {
  explicit Console(Machine&) {}

  Terminal* terminal = nullptr;
};

}  // namespace entail
