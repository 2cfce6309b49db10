// The back end that turns the primitives of semantics.hpp into x86-64 code.
#pragma once

#include <utility>
#include <vector>

#include "engine/backward/native/native.hpp"
#include "engine/backward/native/x86.hpp"

namespace entail::native {

// Counts the values that share a temporary register.
class Claim {
 public:
  Claim() = default;
  explicit Claim(int& count) : count_(&count) { ++count; }
  Claim(const Claim& other) : count_(other.count_) {
    if (count_ != nullptr) ++*count_;
  }
  Claim(Claim&& other) noexcept : count_(std::exchange(other.count_, nullptr)) {}
  Claim& operator=(Claim other) noexcept {
    std::swap(count_, other.count_);
    return *this;
  }
  ~Claim() {
    if (count_ != nullptr) --*count_;
  }

  [[nodiscard]] bool is_sole() const { return count_ != nullptr && *count_ == 1; }

 private:
  int* count_ = nullptr;
};

// A word that need not have been computed yet: base + offset, or the word stored there.
struct Operand {
  std::optional<x86::Gp> base;
  std::int64_t offset = 0;
  bool in_memory = false;
  Claim claim;

  friend Operand operator+(Operand value, std::uint64_t more) {
    assert(!value.in_memory);
    value.offset += static_cast<std::int64_t>(more);
    return value;
  }
  friend Operand operator-(Operand value, std::uint64_t less) { return std::move(value) + -less; }
};

// What the processor's flags say.
struct Condition {
  x86::CondCode code;

  Condition operator!() const { return {x86::negateCond(code)}; }
};

class Emitter {
 public:
  using Value = Operand;

  Emitter(Machine& machine, x86::Assembler& assembler, const Stubs& stubs, const Code& code);

  // `successor` is the instruction to be emitted next, if any: a jump to it falls through.
  void begin(const Instruction& instruction, const Instruction* successor);
  void end();
  // Emits the exits for jumps to instructions that were left out. They store the unit in `missed`.
  void finish(Code** missed);
  // Valid if the instruction was emitted.
  [[nodiscard]] asmjit::Label label_of(const Instruction& instruction) const {
    return labels_[&instruction - code_.start()];
  }

  // Values. `peek` may put off the load, so its result is used once, at once.

  static Value constant(std::uint64_t bits) { return {.offset = static_cast<std::int64_t>(bits)}; }
  Value address_of(Register name) {
    return {machine_register, offset_in(m, entail::address_of(m, name))};
  }
  static Value peek(Value address);
  Value peek(Register name);
  Value peek(Slot slot);
  Value hold(Value value);
  Value load(Value address) { return hold(peek(std::move(address))); }
  Value get(Register name) { return hold(peek(name)); }
  Value get(Slot slot) { return hold(peek(slot)); }
  void store(const Value& address, const Value& value) { assign(peek(address), value); }
  void set(Register name, const Value& value) { assign(peek(name), value); }
  void set(Slot slot, const Value& value) { assign(peek(slot), value); }
  Value dereferenced(Slot slot);
  void dereference(Slot to, Slot from);

  Value compute(Alu operation, Value left, const Value& right);
  std::pair<Value, Condition> compute_checked(Alu operation, Value left, const Value& right) {
    return {compute(operation, std::move(left), right), {x86::CondCode::kO}};
  }

  Value get_float(Slot f);
  void set_float(Slot f, const Value& bits);
  void convert_to_float(Slot f, const Value& integer);
  void compute_float(FloatOperation operation, Slot f, Slot g);

  // Conditions.

  Condition has_tag(const Value& value, TagSet set);
  Condition compare(Orderings orderings, const Value& left, const Value& right);
  Condition compare_floats(Orderings orderings, Slot f, Slot g);
  Condition count_down(std::int64_t amount);

  // Control.

  void jump(std::int32_t offset);
  bool jump_if(Condition condition, std::int32_t offset);
  bool done_if(Condition condition) { return jump_if(condition, 1); }
  // If the condition holds, `rest` is the rest of the instruction.
  bool common_case(Condition condition, auto rest) {
    return aside(condition, false, [&] { rest(), jump(1); });
  }
  bool rare_case(Condition condition, auto rest) {
    return aside(condition, true, [&] { rest(), jump(1); });
  }
  // If the condition holds, `detour` runs and the instruction goes on.
  void rarely(Condition condition, auto detour) {
    aside(condition, successor_ == current_ + 1, detour);
  }
  // If the condition holds, the interpreter runs the whole instruction again.
  bool interpret_if(Condition condition, auto /*work*/) {
    return aside(condition, true, [&] { stop(); });
  }
  void repeat_while(auto condition, auto body) {
    const asmjit::Label top = a.newLabel();
    const asmjit::Label after = a.newLabel();
    a.j((!condition()).code, after);
    a.bind(top);
    body();
    a.j(condition().code, top);
    a.bind(after);
  }
  void go(const Value& entry);
  void transfer(Transfer function);
  void help(Helper function);
  void stop();
  static void entry() {}

 private:
  // Emits `block` for when the condition holds, if `cold` away from the main line.
  bool aside(Condition condition, bool cold, auto block) {
    const asmjit::Label after = a.newLabel();
    const bool moves = cold && !in_cold_;
    if (moves) {
      const asmjit::Label there = a.newLabel();
      a.j(condition.code, there);
      switch_section(true);
      a.bind(there);
    } else {
      a.j((!condition).code, after);
    }
    ++nesting_;
    block();
    --nesting_;
    if (moves) {
      if (flowing_) a.jmp(after);
      switch_section(false);
    }
    a.bind(after);
    flowing_ = true;
    return false;
  }

  void switch_section(bool cold);
  asmjit::Label label_at(std::int32_t offset);
  Value temporary();
  Value own(Value value);
  static x86::Mem memory_of(const Value& value);
  void place(x86::Gp to, const Value& value);
  x86::Gp in_register(const Value& value);
  asmjit::Operand as_source(const Value& value);
  void assign(const Value& to, const Value& value);
  void follow_bindings(x86::Gp term);
  void through_scratch(x86::Gp borrowed, x86::Gp result, auto work);

  Machine& m;
  x86::Assembler& a;
  const Stubs& stubs_;
  const Code& code_;
  asmjit::Section* cold_section_ = nullptr;
  std::vector<asmjit::Label> labels_;
  std::array<int, temporaries.size()> claims_{};

  const Instruction* current_ = nullptr;
  const Instruction* successor_ = nullptr;
  bool in_cold_ = false;
  bool flowing_ = true;  // control can reach the next code emitted
  int nesting_ = 0;
};

}  // namespace entail::native
