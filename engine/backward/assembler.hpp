// Collects instructions, resolves their labels and fuses them into a unit of Code.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/backward/instruction.hpp"

namespace entail {

enum class Label : std::int32_t { none };

// An instruction whose jumps are still labels.
struct Draft {
  Op op;
  Slot a = 0;
  Slot b = 0;
  Slot c = 0;
  std::uint64_t k = 0;
  Label target = Label::none;
  Label fail = Label::none;
  bool shallow = false;
};

template <typename T>
std::uint64_t operand(T* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

class Assembler {
 public:
  Assembler(Machine& machine, Predicate* predicate);

  Label new_label();
  // Leads to a `backtrack` instruction.
  [[nodiscard]] Label backtrack() const { return backtrack_; }
  void place(Label label);
  void emit(const Draft& draft);
  void jump(Label label) { emit({.op = Op::jump, .target = label}); }

  // Emits an `entry`, and returns its site for the caller to describe.
  Site& entry(std::size_t arguments = 0);
  void entry(const Site& site) { emit({.op = Op::entry, .k = operand(&site)}); }
  Site& new_site();
  void builtin(Op op, BuiltinCall call, Slot first, std::size_t count, Label fail = Label::none);

  // Runs `emit_block` with its instructions going after the main line. It must end in a jump.
  void out_of_line(auto emit_block) {
    if (++stream_ == streams_.size()) streams_.emplace_back();
    emit_block();
    --stream_;
  }

  // An instruction that was emitted, to be completed later.
  struct Position {
    std::size_t stream;
    std::size_t index;
  };
  [[nodiscard]] Position position() const { return {stream_, streams_[stream_].size()}; }
  Draft& at(Position position) { return streams_[position.stream][position.index]; }

  Code& code() { return *code_; }
  std::unique_ptr<Code> finish();

 private:
  Machine& machine_;
  std::unique_ptr<Code> code_;
  std::vector<std::vector<Draft>> streams_;
  std::size_t stream_ = 0;
  std::vector<Position> labels_;
  Label backtrack_;
};

}  // namespace entail
