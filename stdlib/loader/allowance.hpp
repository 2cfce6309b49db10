// The memory that the host allows the running query. What a program asks for itself, through a
// flag or an option, must stay within it.
#pragma once

#include <cstddef>
#include <limits>

#include "engine/backward/machine.hpp"

namespace entail {

struct Allowance : Service {
  explicit Allowance(Machine&) {}

  std::size_t bytes = std::numeric_limits<std::size_t>::max();
};

}  // namespace entail
