// The back end that runs instructions on the spot, threaded by computed goto.

#include "engine/backward/interpreter.hpp"

#include <cmath>
#include <utility>

#include "engine/backward/native/native.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/semantics.hpp"

namespace entail {
namespace {

class Runner {
 public:
  using Value = std::uint64_t;

  explicit Runner(Machine& machine) : m(machine), native_(machine.runtime().native) {}

  // Null once a `stop` has run.
  const Instruction* next = nullptr;

  ENTAIL_INLINE const Instruction& begin(const Instruction* instruction) {
    current_ = instruction;
    next = instruction + 1;
    if (instruction->visits != 0xFFFF) ++instruction->visits;
    return *instruction;
  }
  [[nodiscard]] const Instruction& current() const { return *current_; }

  // For the work that `interpret_if` hands over.
  Machine& machine() { return m; }
  void bind(Value variable, Value value) { m.bind(cell(variable), cell(value)); }

  // Values.

  ENTAIL_INLINE static Cell cell(Value value) { return Cell::from_bits(value); }
  ENTAIL_INLINE static Value constant(std::uint64_t bits) { return bits; }

  ENTAIL_INLINE static Value load(Value address) { return *reinterpret_cast<Word*>(address); }
  ENTAIL_INLINE static void store(Value address, Value value) {
    *reinterpret_cast<Word*>(address) = value;
  }
  ENTAIL_INLINE Value address_of(Register name) {
    return reinterpret_cast<Value>(entail::address_of(m, name));
  }
  ENTAIL_INLINE Value get(Register name) { return load(address_of(name)); }
  ENTAIL_INLINE Value get(Slot slot) { return slot_at(m, slot).bits(); }
  ENTAIL_INLINE Value peek(Register name) { return get(name); }
  ENTAIL_INLINE Value peek(Slot slot) { return get(slot); }
  ENTAIL_INLINE static Value peek(Value address) { return load(address); }
  ENTAIL_INLINE void set(Register name, Value value) { store(address_of(name), value); }
  ENTAIL_INLINE void set(Slot slot, Value value) { slot_at(m, slot) = cell(value); }
  ENTAIL_INLINE Value dereferenced(Slot slot) { return deref(slot_at(m, slot)).bits(); }
  ENTAIL_INLINE void dereference(Slot to, Slot from) { set(to, dereferenced(from)); }

  ENTAIL_INLINE static Value compute(Alu operation, Value left, Value right) {
    const auto x = static_cast<std::int64_t>(left);
    const auto y = static_cast<std::int64_t>(right);
    switch (operation) {
      case Alu::add: return left + right;
      case Alu::subtract: return left - right;
      case Alu::multiply: return left * right;
      case Alu::bit_and: return left & right;
      case Alu::bit_or: return left | right;
      case Alu::bit_xor: return left ^ right;
      case Alu::shift_left: return left << right;
      case Alu::shift_right: return static_cast<Value>(x >> y);
      case Alu::minimum: return x < y ? left : right;
      case Alu::maximum: return x > y ? left : right;
      case Alu::quotient: return static_cast<Value>(x / y);
      case Alu::remainder: return static_cast<Value>(x % y);
    }
    return 0;
  }
  ENTAIL_INLINE static std::pair<Value, bool> compute_checked(Alu operation, Value left,
                                                              Value right) {
    const auto x = static_cast<std::int64_t>(left);
    const auto y = static_cast<std::int64_t>(right);
    std::int64_t result = 0;
    const bool overflowed = operation == Alu::add        ? __builtin_add_overflow(x, y, &result)
                            : operation == Alu::subtract ? __builtin_sub_overflow(x, y, &result)
                                                         : __builtin_mul_overflow(x, y, &result);
    return {static_cast<Value>(result), overflowed};
  }

  ENTAIL_INLINE Value get_float(Slot f) { return std::bit_cast<Value>(floating(f)); }
  ENTAIL_INLINE void set_float(Slot f, Value bits) { floating(f) = std::bit_cast<double>(bits); }
  ENTAIL_INLINE void convert_to_float(Slot f, Value integer) {
    floating(f) = static_cast<double>(static_cast<std::int64_t>(integer));
  }
  ENTAIL_INLINE void compute_float(FloatOperation operation, Slot f, Slot g) {
    switch (operation) {
      case FloatOperation::add: floating(f) += floating(g); break;
      case FloatOperation::subtract: floating(f) -= floating(g); break;
      case FloatOperation::multiply: floating(f) *= floating(g); break;
      case FloatOperation::divide: floating(f) /= floating(g); break;
      case FloatOperation::square_root: floating(f) = std::sqrt(floating(f)); break;
      case FloatOperation::negate: floating(f) = -floating(f); break;
    }
  }

  // Conditions.

  ENTAIL_INLINE static bool has_tag(Value value, TagSet set) {
    return set == variable_tags ? (value & 3) == 0 : (set >> (value & tag_mask) & 1) != 0;
  }
  ENTAIL_INLINE static bool compare(Orderings orderings, Value left, Value right) {
    return holds(orderings, static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
  }
  ENTAIL_INLINE bool compare_floats(Orderings orderings, Slot f, Slot g) {
    return holds(orderings, floating(f), floating(g));
  }
  ENTAIL_INLINE bool count_down(std::int64_t amount) { return (m.regs.fuel -= amount) < 0; }

  // Control.

  ENTAIL_INLINE void jump(std::int32_t offset) { next = current_ + offset; }
  ENTAIL_INLINE bool jump_if(bool condition, std::int32_t offset) {
    if (condition) jump(offset);
    return condition;
  }
  ENTAIL_INLINE static bool done_if(bool condition) { return condition; }
  ENTAIL_INLINE static bool common_case(bool condition, auto rest) {
    if (condition) rest();
    return condition;
  }
  ENTAIL_INLINE static bool rare_case(bool condition, auto rest) {
    return common_case(condition, rest);
  }
  ENTAIL_INLINE static void rarely(bool condition, auto detour) { common_case(condition, detour); }
  ENTAIL_INLINE bool interpret_if(bool condition, auto work) {
    if (condition) [[unlikely]]
      work(*this);
    return condition;
  }
  ENTAIL_INLINE static void repeat_while(auto condition, auto body) {
    while (condition()) body();
  }
  ENTAIL_INLINE void go(Value entry) { next = reinterpret_cast<const Instruction*>(entry); }
  ENTAIL_INLINE void transfer(Transfer function) { next = function(m, *current_); }
  ENTAIL_INLINE void help(Helper function) {
    const HelperResult step = function(m, *current_);
    if (step == HelperResult::fail) jump(current_->fail);
    if (step == HelperResult::leave) next = m.runtime().next;
  }
  ENTAIL_INLINE void stop() { next = nullptr; }
  ENTAIL_INLINE void entry() {
    if (native_.enabled() &&
        (native_.covers(*current_) || --site_of(current_).code->patience < 0)) {
      next = native_.run(*current_);
    }
  }

 private:
  using Word [[gnu::may_alias]] = std::uint64_t;

  ENTAIL_INLINE static bool holds(Orderings orderings, auto x, auto y) {
    if (!__builtin_constant_p(orderings)) return accepts(orderings, (x > y) - (x < y));
    return (x < y && accepts(orderings, -1)) || (x == y && accepts(orderings, 0)) ||
           (x > y && accepts(orderings, 1));
  }
  ENTAIL_INLINE double& floating(Slot f) { return m.control.floats[static_cast<std::size_t>(f)]; }

  Machine& m;
  NativeTier& native_;
  const Instruction* current_ = nullptr;
};

}  // namespace

[[gnu::flatten]] const Instruction& interpret(Machine& m, const Instruction* start) {
#define ENTAIL_LABEL(name) &&run_##name,
#define ENTAIL_FUSED_LABEL(first, second) &&run_##first##_then_##second,
  static const void* const labels[] = {ENTAIL_INSTRUCTIONS(ENTAIL_LABEL)
                                           ENTAIL_FUSED_INSTRUCTIONS(ENTAIL_FUSED_LABEL)};
  Runner runner(m);
  runner.next = start;

#define ENTAIL_DISPATCH goto* labels[static_cast<std::size_t>(runner.next->dispatch)];
#define ENTAIL_RUN(name) Semantics(runner, runner.begin(runner.next)).name();
#define ENTAIL_HANDLER(name)                                   \
  run_##name : ENTAIL_RUN(name);                               \
  if constexpr (Op::name == Op::stop) return runner.current(); \
  ENTAIL_DISPATCH
#define ENTAIL_FUSED_HANDLER(first, second)                                                     \
  run_##first##_then_##second : ENTAIL_RUN(first);                                              \
  if (runner.next == &runner.current() + 1 && runner.next->op == Op::second) ENTAIL_RUN(second) \
  ENTAIL_DISPATCH

  ENTAIL_DISPATCH
  ENTAIL_INSTRUCTIONS(ENTAIL_HANDLER)
  ENTAIL_FUSED_INSTRUCTIONS(ENTAIL_FUSED_HANDLER)
}

}  // namespace entail
