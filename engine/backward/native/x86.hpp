// How native code uses the processor's registers.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <optional>

#include "engine/backward/semantics.hpp"

namespace entail::native {

namespace x86 = asmjit::x86;

inline constexpr x86::Gp machine_register = x86::rbx;
// Free within a primitive. Between units it holds the Instruction being jumped to.
inline constexpr x86::Gp scratch = x86::rax;
// Hold values within an instruction.
inline constexpr std::array<x86::Gp, 3> temporaries{x86::rcx, x86::rdx, x86::rsi};
// The machine's first registers; the others stay in memory.
inline constexpr std::array<x86::Gp, 6> argument_registers{x86::rdi, x86::r8,  x86::r9,
                                                           x86::r10, x86::r11, x86::rbp};
// Those of Register, in its order, that are kept in the processor.
inline constexpr std::array<x86::Gp, 4> state_registers{x86::r12, x86::r13, x86::r14, x86::r15};

inline std::int32_t offset_in(const Machine& m, const auto* field) {
  return static_cast<std::int32_t>(reinterpret_cast<const std::byte*>(field) -
                                   reinterpret_cast<const std::byte*>(&m));
}

inline x86::Mem field_of(const Machine& m, const auto* field) {
  return x86::qword_ptr(machine_register, offset_in(m, field));
}

inline asmjit::Imm immediate(const auto* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

}  // namespace entail::native
