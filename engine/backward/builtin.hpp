// What a built-in predicate written in C++ looks like.
//
//   Outcome atom_length(Machine& m, Args args) {
//     const auto name = need_atom(m, args[0]);
//     if (!name) return raised;
//     return m.unify(args[1], m.make_integer(m.atoms().length(*name)));
//   }
//
// The arguments arrive dereferenced. No collection happens while a built-in runs, and none that
// happens in a nested query moves the terms that the built-in holds.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/term/errors.hpp"

namespace entail {

class Machine;

class [[nodiscard]] Outcome {
 public:
  enum Kind : std::uint8_t {
    fail,
    succeed,
    raise,  // the ball is in Heap::ball
    jump,   // the machine has been told where to go on, as by Machine::call
  };

  constexpr Outcome(Kind kind) : kind_(kind) {}
  constexpr Outcome(bool success) : kind_(success ? succeed : fail) {}
  constexpr Outcome(Raised) : kind_(raise) {}

  [[nodiscard]] constexpr Kind kind() const { return kind_; }
  [[nodiscard]] constexpr bool succeeded() const { return kind_ == succeed; }
  [[nodiscard]] constexpr bool was_raised() const { return kind_ == raise; }

 private:
  Kind kind_;
};

using Args = std::span<const Cell>;
using Builtin = Outcome (*)(Machine&, Args);

enum class Trait : std::uint8_t {
  none = 0,
  iso = 1,   // programs may not redefine it
  host = 2,  // touches files, processes or the environment, so a sandbox refuses it
  iso_host = iso | host,
};

// One row of a table of built-ins.
struct BuiltinRow {
  std::string_view name;
  std::uint32_t arity;
  Builtin function;
  Trait traits = Trait::none;
};

}  // namespace entail
