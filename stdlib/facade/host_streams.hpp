// Joins an engine's standard streams to the host's callbacks and terminal.
#pragma once

#include "engine/backward/machine.hpp"
#include "entail/engine.hpp"

namespace entail {

void connect_streams(Machine& machine, const EngineOptions& options);

}  // namespace entail
