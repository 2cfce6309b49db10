// The one file that a sandbox may read: that which the host is loading.
#pragma once

#include <optional>
#include <string>

#include "engine/backward/machine.hpp"
#include "parser/source/source.hpp"

namespace entail {

struct HostFile : Service {
  explicit HostFile(Machine&) {}

  std::optional<std::string> path;
};

// Source::read, for the readers of logic, Datalog and tables. In a sandbox it throws Error for any
// other file than the host's, and confines that one.
Source read_source(Machine& m, const std::string& path);

}  // namespace entail
