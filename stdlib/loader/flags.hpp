// The Prolog flags of an engine.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/backward/machine.hpp"
#include "stdlib/loader/held_term.hpp"

namespace entail {

class Flags : public Service, AtomHolder {
 public:
  enum class Unknown : std::uint8_t { error, warning, fail };

  explicit Flags(Machine& machine) : AtomHolder(machine.atoms()), m_(machine) {}

  // Empty if there is no such flag.
  std::optional<Cell> get(std::string_view name);
  // Makes the flag if it is new. Raises an error for a bad value or a read-only flag.
  Outcome set(std::string_view name, Cell value);
  [[nodiscard]] std::vector<std::string_view> names() const;

  Unknown unknown = Unknown::error;
  bool debug = false;

 private:
  void mark_atoms(AtomTable& table) const override;

  Machine& m_;
  std::map<std::string, HeldTerm, std::less<>> stored_;  // those that the engine does not act on
};

}  // namespace entail
