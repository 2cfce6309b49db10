// A stored term that counts toward Machine::held_bytes(), for those that a program can pile up.
#pragma once

#include <cstddef>
#include <utility>

#include "engine/backward/machine.hpp"

namespace entail {

class HeldTerm : public StoredTerm {
 public:
  HeldTerm(Machine& machine, Cell term) : StoredTerm(machine, term), machine_(&machine) {
    machine.hold_bytes(bytes());
  }
  HeldTerm(HeldTerm&&) noexcept = default;
  HeldTerm& operator=(HeldTerm&& other) noexcept {
    std::swap<StoredTerm>(*this, other);
    return *this;
  }
  ~HeldTerm() {
    if (*this) machine_->hold_bytes(-bytes());
  }

 private:
  // For the entry of whatever holds the term.
  static constexpr std::size_t overhead = 128;

  [[nodiscard]] std::ptrdiff_t bytes() const {
    const auto [cells, boxes] = view();
    return static_cast<std::ptrdiff_t>(cells.size_bytes() + boxes.size_bytes() + overhead);
  }

  Machine* machine_;
};

}  // namespace entail
