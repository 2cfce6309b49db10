// The native tier: translates hot code to x86-64, and runs it.
//
// Native code and the interpreter share frames, choice points and continuations, and agree on the
// machine's state between any two instructions. So only the instructions that the interpreter has
// reached are translated; the rest are exits to the interpreter, and a unit that keeps taking them
// is translated again.
#pragma once

#include <cstddef>
#include <memory>

#include "engine/backward/instruction.hpp"
#include "engine/backward/machine.hpp"
#include "engine/backward/native/code_memory.hpp"

namespace entail {

// Shared pieces of native code.
struct Stubs {
  // Runs native code from an entry, and returns the instruction that the interpreter goes on at.
  const Instruction* (*enter)(Machine*, const Instruction*) = nullptr;
  const std::byte* exit = nullptr;
  const std::byte* transfer = nullptr;
  const std::byte* help = nullptr;
};

class NativeTier {
 public:
  // Disabled in builds without asmjit, and where the host forbids executable memory.
  // `next` is Runtime::next.
  NativeTier(Machine& machine, NativeMode mode, const Instruction* const& next);

  [[nodiscard]] bool enabled() const { return stubs_.exit != nullptr; }
  [[nodiscard]] bool covers(const Instruction& entry) const { return entry.native != stubs_.exit; }
  // What Instruction::native holds until there is native code for it.
  [[nodiscard]] const std::byte* exit_address() const { return stubs_.exit; }
  // The first value of Code::patience.
  [[nodiscard]] std::int32_t patience() const;
  [[nodiscard]] std::size_t bytes() const { return memory_.used(); }

  // Runs from `entry`, translating its unit if need be, and returns where to go on interpreting.
  const Instruction* run(const Instruction& entry);

 private:
  void translate(Code& code);

  Machine& machine_;
  NativeMode mode_;
  CodeMemory memory_;
  Stubs stubs_;
  std::unique_ptr<NativeCode> stub_code_;
  Code* missed_ = nullptr;  // set by native code that leaves for want of a translation
};

}  // namespace entail
