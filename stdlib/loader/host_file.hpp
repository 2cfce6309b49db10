#pragma once

#include <optional>
#include <string>

#include "engine/backward/machine.hpp"

namespace entail {

// The file that the host is loading, which a reader may open even in a sandbox.
struct HostFile : Service {
  explicit HostFile(Machine&) {}

  std::optional<std::string> path;
};

}  // namespace entail
