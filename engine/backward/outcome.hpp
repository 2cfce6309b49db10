// From what a built-in says to where the machine goes.
#pragma once

#include "engine/backward/runtime.hpp"
#include "engine/backward/slow_paths.hpp"

namespace entail {

inline Outcome jump_to(Machine& m, const Instruction* next) {
  m.runtime().next = next;
  return Outcome::jump;
}

// Runs `work`, which returns an Outcome and may throw.
template <typename Work>
const Instruction* conclude(Machine& m, Work work) noexcept {
  try {
    const Outcome outcome = work();
    if (outcome.succeeded()) {
      return (m.regs.fuel -= Heap::fuel_unit) < 0 ? safe_point(m, nullptr) : m.control.continuation;
    }
    if (outcome.kind() == Outcome::fail) return m.control.choice->alternative;
    return outcome.kind() == Outcome::jump ? m.runtime().next : unwind(m);
  } catch (...) {
    return unwind_for_exception(m);
  }
}

}  // namespace entail
