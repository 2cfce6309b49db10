// The C++ that instructions hand their work to, from the interpreter and from native code alike.
// No C++ exception leaves these functions: it could not pass a native frame.
#pragma once

#include <cstdint>
#include <new>

#include "engine/backward/instruction.hpp"

namespace entail {

enum class HelperResult : std::uint8_t {
  next,
  fail,   // to the instruction's `fail` label
  leave,  // to Runtime::next
};

// A Helper returns into the code that called it. A Transfer does not, so it alone may run Prolog,
// which can free that code.
using Helper = HelperResult (*)(Machine&, const Instruction&) noexcept;
using Transfer = const Instruction* (*)(Machine&, const Instruction&) noexcept;

namespace slow {

const Instruction* poll(Machine& m, const Instruction& i) noexcept;
const Instruction* poll_on_return(Machine& m, const Instruction& i) noexcept;
const Instruction* link(Machine& m, const Instruction& i) noexcept;
const Instruction* builtin(Machine& m, const Instruction& i) noexcept;
const Instruction* select_clause(Machine& m, const Instruction& i) noexcept;
const Instruction* next_clause(Machine& m, const Instruction& i) noexcept;

HelperResult inline_builtin(Machine& m, const Instruction& i) noexcept;
HelperResult save_registers(Machine& m, const Instruction& i) noexcept;
HelperResult restore_registers(Machine& m, const Instruction& i) noexcept;
HelperResult soft_cut(Machine& m, const Instruction& i) noexcept;
HelperResult cut(Machine& m, const Instruction& i) noexcept;
HelperResult load_term(Machine& m, const Instruction& i) noexcept;
HelperResult unify(Machine& m, const Instruction& i) noexcept;
HelperResult test_order(Machine& m, const Instruction& i) noexcept;
HelperResult get_order(Machine& m, const Instruction& i) noexcept;
HelperResult evaluate(Machine& m, const Instruction& i) noexcept;
HelperResult compare_numbers(Machine& m, const Instruction& i) noexcept;

}  // namespace slow
}  // namespace entail
