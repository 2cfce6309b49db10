// The machine's instructions, and the units of code that hold them.
// semantics.hpp gives each instruction's meaning.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/backward/predicate.hpp"
#include "engine/term/arithmetic.hpp"
#include "engine/term/stored_term.hpp"

// clang-format off
#define ENTAIL_INSTRUCTIONS(X)                                                                    \
  /* Calls and frames. */                                                                         \
  X(entry) X(poll) X(call) X(execute) X(proceed) X(go_to) X(jump) X(continue_at)                  \
  X(allocate) X(deallocate) X(if_quiet) X(stop)                                                   \
  /* Work that is left to slow_paths.hpp. */                                                      \
  X(link) X(builtin) X(inline_builtin) X(select_clause) X(next_clause) X(save_registers)          \
  X(restore_registers) X(soft_cut) X(load_term) X(unify_checked) X(evaluate) X(compare_numbers)   \
  /* Choice points. */                                                                            \
  X(try_else) X(retry) X(backtrack) X(mark_trail) X(undo_trail) X(get_level) X(get_barrier)       \
  X(cut)                                                                                          \
  /* Moving and building. */                                                                      \
  X(move) X(load_constant) X(load_field) X(dereference) X(new_variable) X(set_constant)           \
  X(set_value) X(set_pointer) X(put_pointer) X(advance)                                           \
  /* Unification and tests. */                                                                    \
  X(match_tag) X(match_functor) X(match_constant) X(bind_pointer) X(unify) X(test_type)           \
  X(test_identical) X(test_order) X(get_order) X(get_argument) X(get_functor)                     \
  /* Small integers. */                                                                           \
  X(compare) X(compare_constant) X(add) X(add_constant) X(subtract) X(multiply) X(quotient)       \
  X(remainder) X(modulo) X(bit_and) X(bit_or) X(bit_xor) X(shift_left) X(shift_right)             \
  X(minimum) X(maximum)                                                                           \
  /* Unboxed floats. */                                                                           \
  X(load_float) X(float_constant) X(float_operation) X(check_finite) X(box_float)                 \
  X(compare_floats)

// Pairs that the interpreter runs with one dispatch.
#define ENTAIL_FUSED_INSTRUCTIONS(X)                                                              \
  X(entry, poll) X(entry, retry) X(entry, move) X(move, move) X(move, call) X(move, execute)      \
  X(move, jump) X(allocate, move) X(deallocate, execute) X(deallocate, proceed)                   \
  X(match_tag, load_field) X(match_functor, load_field) X(load_field, load_field)                 \
  X(load_field, match_constant) X(load_field, unify) X(match_tag, match_tag)                      \
  X(match_tag, compare) X(match_tag, compare_constant) X(match_tag, add_constant)                 \
  X(set_constant, set_value) X(set_value, set_value) X(set_value, set_pointer)                    \
  X(put_pointer, advance) X(bind_pointer, put_pointer) X(advance, jump) X(new_variable, move)
// clang-format on

namespace entail {

enum class Op : std::uint8_t {
#define ENTAIL_ENUMERATE(name) name,
  ENTAIL_INSTRUCTIONS(ENTAIL_ENUMERATE)
#undef ENTAIL_ENUMERATE
#define ENTAIL_ENUMERATE(first, second) first##_then_##second,
      ENTAIL_FUSED_INSTRUCTIONS(ENTAIL_ENUMERATE)
#undef ENTAIL_ENUMERATE
};

// A register if it is not negative, otherwise a slot of the current frame.
using Slot = std::int16_t;
constexpr Slot frame_slot(std::size_t index) {
  return static_cast<Slot>(-1 - static_cast<int>(index));
}
constexpr std::size_t frame_index(Slot slot) { return static_cast<std::size_t>(-1 - slot); }

constexpr Atom order_atom(int sign) {
  return sign < 0 ? atom::less : sign > 0 ? atom::greater : atom::equals;
}

enum class FloatOperation : std::uint8_t { add, subtract, multiply, divide, square_root, negate };

struct Instruction {
  // Where native code jumps to get here. Until an `entry` is translated, and for every other
  // instruction, this leads back to the interpreter. It comes first to make that jump short.
  const std::byte* native = nullptr;
  Op op;
  Op dispatch = op;      // `op`, or its fusion with the next instruction
  bool shallow = false;  // inside a guard: trail every binding
  Slot a = 0;
  Slot b = 0;
  Slot c = 0;
  mutable std::uint16_t visits =
      0;                    // by the interpreter; they decide what is translated, in what order
  std::int32_t target = 0;  // these two are relative to this instruction
  std::int32_t fail = 0;
  std::uint64_t k = 0;  // a constant or an address

  template <typename T>
  [[nodiscard]] T* pointer() const {
    return reinterpret_cast<T*>(k);
  }
};

// What makes it unsound to suspend a computation at a site and resume it later.
enum class Fence : std::uint8_t { none, negation, findall };

// Describes an `entry` instruction: a predicate's start, a return address or an alternative.
struct Site {
  using Slots = boost::container::small_vector<std::uint16_t, 8>;

  Code* code = nullptr;
  Origin origin;
  Fence fence = Fence::none;
  std::uint16_t arguments = 0;  // registers in use, which a choice point saves
  std::uint16_t frame_size = 0;
  Slots live;       // of the frame
  Slots levels;     // the live slots that hold a choice point to cut to
  Slots registers;  // for a frame that only saves registers, the one in each slot
};

// Arithmetic in postfix form, for when the inline instructions do not apply.
struct Expression {
  struct Item {
    enum class Kind : std::uint8_t { slot, integer, floating, function } kind;
    Slot slot = 0;
    std::uint64_t bits = 0;
    const Evaluable* function = nullptr;
  };
  static constexpr std::size_t max_depth = 32;

  boost::container::small_vector<Item, 3> items;
  const Predicate* caller;  // to name in an error
};

// A C++ function, and the predicate in whose name and module it runs.
struct BuiltinCall {
  Builtin function;
  const Predicate* predicate;
};

struct NativeCode;

// A predicate's instructions, or one clause's, with all that they point to.
struct Code {
  Code();
  ~Code();

  Predicate* predicate = nullptr;
  std::vector<Instruction> instructions;
  std::vector<std::unique_ptr<Site>> sites;
  std::vector<std::unique_ptr<Expression>> expressions;
  std::vector<std::unique_ptr<StoredTerm>> terms;
  std::vector<std::unique_ptr<BuiltinCall>> builtins;
  std::unique_ptr<NativeCode> native;
  std::int32_t patience = 0;  // entries into the interpreter left before it is translated
  bool captured = false;      // by a continuation, so it is never freed

  [[nodiscard]] const Instruction* start() const { return instructions.data(); }
};

inline const Site& site_of(const Instruction* entry) {
  assert(entry->op == Op::entry);
  return *entry->pointer<Site>();
}

// One instruction a line.
std::string disassemble(const Code& code);

}  // namespace entail
