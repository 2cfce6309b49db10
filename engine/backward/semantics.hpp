// The meaning of every instruction, written once over the primitives of a back end `B`.
//
// The interpreter's back end does each primitive on the spot; the native one emits code for it.
// So a primitive that may leave the instruction is used as
//
//     if (b.jump_if(condition, label)) return;
//
// where the interpreter returns true if it jumped, and the emitter always goes on. A condition is
// used at once, and a value read from a slot is not used after that slot is set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/backward/frames.hpp"
#include "engine/backward/slow_paths.hpp"

namespace entail {

enum class Register : std::uint8_t {
  top,
  trail,
  frame,
  fuel,
  boundary,
  floor,
  continuation,
  choice,
  cut_barrier,
  newest_cleanup,
  shallow_trail,
};

inline std::byte* address_of(Machine& m, Register name) {
  const auto at = [](auto& field) { return reinterpret_cast<std::byte*>(&field); };
  switch (name) {
    case Register::top: return at(m.regs.top);
    case Register::trail: return at(m.regs.trail);
    case Register::frame: return at(m.control.frame);
    case Register::fuel: return at(m.regs.fuel);
    case Register::boundary: return at(m.regs.boundary);
    case Register::floor: return at(m.regs.floor);
    case Register::continuation: return at(m.control.continuation);
    case Register::choice: return at(m.control.choice);
    case Register::cut_barrier: return at(m.control.cut_barrier);
    case Register::newest_cleanup: return at(m.control.newest_cleanup);
    case Register::shallow_trail: return at(m.control.shallow_trail);
  }
  return nullptr;
}

enum class Alu : std::uint8_t {
  add,
  subtract,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,  // arithmetic
  minimum,
  maximum,
  quotient,  // these two truncate, and need a positive divisor
  remainder,
};

using TagSet = std::uint8_t;
constexpr TagSet tags(auto... members) { return ((1U << static_cast<unsigned>(members)) | ...); }
inline constexpr TagSet variable_tags = tags(Tag::reference, Tag::attributed);

#define ENTAIL_INLINE [[gnu::always_inline]] inline

template <typename B>
class Semantics {
 public:
  ENTAIL_INLINE Semantics(B& back_end, const Instruction& instruction)
      : b(back_end), i(instruction) {}

  // Calls and frames.

  // The only place where control may enter a unit from outside. k is its Site.
  ENTAIL_INLINE void entry() { b.entry(); }
  // The safe point at a predicate's start. It also counts the inference.
  ENTAIL_INLINE void poll() {
    b.rare_case(b.count_down(Heap::fuel_unit - 1), [&] { b.transfer(slow::poll); });
  }
  ENTAIL_INLINE void call() {
    b.set(Register::continuation, address(&i + 1));
    execute();
  }
  ENTAIL_INLINE void execute() { b.go(b.peek(address(&i.pointer<Predicate>()->entry))); }
  ENTAIL_INLINE void proceed() {
    if (b.rare_case(b.count_down(Heap::fuel_unit), [&] { b.transfer(slow::poll_on_return); }))
      return;
    b.go(b.peek(Register::continuation));
  }
  ENTAIL_INLINE void go_to() { b.go(b.constant(i.k)); }
  ENTAIL_INLINE void jump() { b.jump(i.target); }
  ENTAIL_INLINE void continue_at() { b.set(Register::continuation, address(&i + i.target)); }
  ENTAIL_INLINE void allocate() {
    const auto frame = stack_top() - (sizeof(Frame) + word * i.a);
    b.store(frame + offsetof(Frame, previous), b.get(Register::frame));
    b.store(frame + offsetof(Frame, continuation), b.peek(Register::continuation));
    b.set(Register::frame, frame);
  }
  ENTAIL_INLINE void deallocate() {
    b.set(Register::continuation, b.peek(b.get(Register::frame) + offsetof(Frame, continuation)));
    b.set(Register::frame, b.peek(b.get(Register::frame) + offsetof(Frame, previous)));
  }
  // Goes to `fail` if something, such as a wake-up, is waiting for a safe point.
  ENTAIL_INLINE void if_quiet() {
    b.jump_if(b.compare(Orderings::less, b.get(Register::fuel), b.constant(0)), i.fail);
  }
  // Returns to the C++ that started the query.
  ENTAIL_INLINE void stop() { b.stop(); }

  ENTAIL_INLINE void link() { b.transfer(slow::link); }
  ENTAIL_INLINE void builtin() { b.transfer(slow::builtin); }
  ENTAIL_INLINE void select_clause() { b.transfer(slow::select_clause); }
  ENTAIL_INLINE void next_clause() { b.transfer(slow::next_clause); }
  ENTAIL_INLINE void inline_builtin() { b.help(slow::inline_builtin); }
  ENTAIL_INLINE void save_registers() { b.help(slow::save_registers); }
  ENTAIL_INLINE void restore_registers() { b.help(slow::restore_registers); }
  ENTAIL_INLINE void soft_cut() { b.help(slow::soft_cut); }
  ENTAIL_INLINE void load_term() { b.help(slow::load_term); }
  ENTAIL_INLINE void unify_checked() { b.help(slow::unify); }
  ENTAIL_INLINE void evaluate() { b.help(slow::evaluate); }
  ENTAIL_INLINE void compare_numbers() { b.help(slow::compare_numbers); }

  // Choice points.

  // Saves `a` registers. With `b`, the alternative lies in this clause and describes its frame.
  ENTAIL_INLINE void try_else() {
    const auto choice = stack_top() - (sizeof(ChoicePoint) + word * i.a);
    b.store(choice + offsetof(ChoicePoint, alternative), address(&i + i.target));
    b.store(choice + offsetof(ChoicePoint, previous), b.peek(Register::choice));
    b.store(choice + offsetof(ChoicePoint, frame), b.get(Register::frame));
    b.store(choice + offsetof(ChoicePoint, continuation),
            i.b != 0 ? address(&i + i.target) : b.peek(Register::continuation));
    b.store(choice + saved_top, b.get(Register::top));
    b.store(choice + saved_trail, b.peek(i.shallow ? Register::shallow_trail : Register::trail));
    for (Slot x = 0; x < i.a; ++x) b.store(choice + (sizeof(ChoicePoint) + word * x), b.peek(x));
    b.set(Register::choice, choice);
    b.set(Register::boundary, b.get(Register::top));
  }
  // Restores the state that the newest choice point saved, and pops it.
  ENTAIL_INLINE void retry() {
    const auto choice = b.get(Register::choice);
    unbind_down_to(choice + saved_trail, [](Machine& m) { m.restore(m.control.choice->mark); });
    b.set(Register::top, b.peek(choice + saved_top));
    b.set(Register::frame, b.peek(choice + offsetof(ChoicePoint, frame)));
    b.set(Register::continuation, b.peek(choice + offsetof(ChoicePoint, continuation)));
    for (Slot x = 0; x < i.a; ++x) b.set(x, b.peek(choice + (sizeof(ChoicePoint) + word * x)));
    set_choice(b.load(choice + offsetof(ChoicePoint, previous)));
  }
  ENTAIL_INLINE void backtrack() {
    b.go(b.peek(b.get(Register::choice) + offsetof(ChoicePoint, alternative)));
  }
  // A guard runs without a choice point: these two undo its bindings if it fails.
  ENTAIL_INLINE void mark_trail() { b.set(Register::shallow_trail, b.get(Register::trail)); }
  ENTAIL_INLINE void undo_trail() {
    unbind_down_to(b.address_of(Register::shallow_trail),
                   [](Machine& m) { m.undo_trail(m.control.shallow_trail); });
  }
  ENTAIL_INLINE void get_level() { b.set(i.a, b.get(Register::choice) + integer_tag); }
  ENTAIL_INLINE void get_barrier() { b.set(i.a, b.get(Register::cut_barrier) + integer_tag); }
  ENTAIL_INLINE void cut() {
    const auto choice = b.get(i.a) - integer_tag;
    const auto passes_cleanup =
        b.compare(Orderings::greater, choice, b.peek(Register::newest_cleanup));
    if (b.rare_case(passes_cleanup, [&] { b.help(slow::cut); })) return;
    set_choice(choice);
  }

  // Moving and building. A term is written above the heap's top, which then advances past it.

  ENTAIL_INLINE void move() { b.set(i.a, b.peek(i.b)); }
  ENTAIL_INLINE void load_constant() { b.set(i.a, b.constant(i.k)); }
  // k is the field's distance from the tagged pointer in b.
  ENTAIL_INLINE void load_field() { b.set(i.a, b.peek(b.get(i.b) + i.k)); }
  ENTAIL_INLINE void dereference() { b.dereference(i.a, i.b); }
  ENTAIL_INLINE void new_variable() {
    b.store(b.get(Register::top), b.get(Register::top));
    b.set(i.a, b.get(Register::top));
    b.set(Register::top, b.get(Register::top) + word);
  }
  // These three fill the cell at index a. In a pointer, k is the tag plus the target's offset.
  ENTAIL_INLINE void set_constant() { b.store(above_top(word * i.a), b.constant(i.k)); }
  ENTAIL_INLINE void set_value() { b.store(above_top(word * i.a), b.peek(i.b)); }
  ENTAIL_INLINE void set_pointer() { b.store(above_top(word * i.a), above_top(i.k)); }
  ENTAIL_INLINE void put_pointer() { b.set(i.a, above_top(i.k)); }
  ENTAIL_INLINE void advance() { b.set(Register::top, above_top(word * i.a)); }

  // Unification and tests.

  // Dereferences b into a. Goes on if its tag is c, or to `target` if it is unbound.
  ENTAIL_INLINE void match_tag() { match(static_cast<Tag>(i.c)); }
  ENTAIL_INLINE void match_functor() {
    if (match(Tag::structure)) return;
    const auto header = b.peek(b.get(i.a) - static_cast<int>(Tag::structure));
    b.jump_if(b.compare(Orderings::different, header, b.constant(i.k)), i.fail);
  }
  ENTAIL_INLINE void match_constant() {
    const auto term = b.dereferenced(i.a);
    if (b.done_if(b.compare(Orderings::equal, term, b.constant(i.k)))) return;
    if (b.jump_if(!b.has_tag(term, variable_tags), i.fail)) return;
    bind(term, [&] { return b.constant(i.k); });
  }
  // Binds the dereferenced variable in a to the term being built.
  ENTAIL_INLINE void bind_pointer() {
    bind(b.get(i.a), [&] { return above_top(i.k); });
  }
  ENTAIL_INLINE void unify() {
    const auto left = b.dereferenced(i.a);
    const auto right = b.dereferenced(i.b);
    if (b.done_if(b.compare(Orderings::equal, left, right))) return;
    if (b.rare_case(b.has_tag(right, variable_tags), [&] { bind_variable(right, left); })) return;
    const auto bind_left = [&] { bind(left, [&] { return right; }); };
    if (b.common_case(b.has_tag(left, variable_tags), bind_left)) return;
    if (b.jump_if(b.has_tag(left, tags(Tag::integer, Tag::atom)), i.fail)) return;
    b.help(slow::unify);
  }
  // Succeeds for the tags in b, and for the kinds of box in c.
  ENTAIL_INLINE void test_type() {
    const auto term = b.dereferenced(i.a);
    const auto test_box = [&] {
      const auto header = b.load(term - static_cast<int>(Tag::box));
      const auto kind = b.compute(Alu::shift_right, header, b.constant(4));
      b.jump_if(!b.has_tag(kind, static_cast<TagSet>(i.c)), i.fail);
    };
    if (i.c != 0 && b.rare_case(b.has_tag(term, tags(Tag::box)), test_box)) return;
    b.jump_if(!b.has_tag(term, static_cast<TagSet>(i.b)), i.fail);
  }
  // c is Orderings::equal or Orderings::different.
  ENTAIL_INLINE void test_identical() {
    const auto left = b.dereferenced(i.a);
    const auto right = b.dereferenced(i.b);
    const auto look_inside = [&] { b.help(slow::test_order); };
    if (b.rare_case(b.has_tag(right, tags(Tag::structure, Tag::list, Tag::box)), look_inside))
      return;
    b.jump_if(!b.compare(orderings(), left, right), i.fail);
  }
  ENTAIL_INLINE void test_order() {
    const auto left = b.dereferenced(i.a);
    const auto right = b.dereferenced(i.b);
    if (unless_both_small(left, right, slow::test_order)) return;
    b.jump_if(!b.compare(orderings(), left, right), i.fail);
  }
  // Sets c to <, = or >.
  ENTAIL_INLINE void get_order() {
    const auto left = b.dereferenced(i.a);
    const auto right = b.dereferenced(i.b);
    if (unless_both_small(left, right, slow::get_order)) return;
    const auto answer = [&](Cell order) { b.set(i.c, b.constant(order.bits())); };
    if (b.common_case(b.compare(Orderings::less, left, right), [&] { answer(atom::less); })) return;
    if (b.common_case(b.compare(Orderings::equal, left, right), [&] { answer(atom::equals); }))
      return;
    answer(atom::greater);
  }
  // Sets a to argument b of the structure c, or goes to `fail` for any other case of arg/3.
  ENTAIL_INLINE void get_argument() {
    const auto term = b.dereferenced(i.c);
    if (b.jump_if(!b.has_tag(term, tags(Tag::structure)), i.fail)) return;
    const auto position = b.dereferenced(i.b);
    if (b.jump_if(!b.has_tag(position, tags(Tag::integer)), i.fail)) return;
    if (b.jump_if(b.compare(Orderings::at_most, position, small(0)), i.fail)) return;
    if (b.jump_if(b.compare(Orderings::greater, position, arity_of(term)), i.fail)) return;
    const auto field = b.compute(Alu::add, term, position);
    b.set(i.a, b.peek(field - (integer_tag + static_cast<int>(Tag::structure))));
  }
  // Sets a and b to the name and arity of c, or goes to `fail` for a variable or a list cell.
  ENTAIL_INLINE void get_functor() {
    const auto term = b.dereferenced(i.c);
    const auto not_structure = [&] {
      if (b.jump_if(b.has_tag(term, variable_tags | tags(Tag::list)), i.fail)) return;
      b.set(i.a, term);
      b.set(i.b, small(0));
    };
    if (b.rare_case(!b.has_tag(term, tags(Tag::structure)), not_structure)) return;
    b.set(i.b, arity_of(term));
    auto name = b.compute(Alu::shift_right, header_of(term), b.constant(32));
    name = b.compute(Alu::shift_left, std::move(name), b.constant(tag_bits));
    b.set(i.a, name + static_cast<int>(Tag::atom));
  }

  // Small integers, tagged. Each sets a from b and c, or goes to `fail` and changes nothing.

  ENTAIL_INLINE void compare() {
    b.jump_if(!b.compare(orderings(), b.get(i.a), b.peek(i.b)), i.fail);
  }
  ENTAIL_INLINE void compare_constant() {
    b.jump_if(!b.compare(orderings(), b.peek(i.a), b.constant(i.k)), i.fail);
  }
  ENTAIL_INLINE void add() { checked(Alu::add, untagged(i.b), b.peek(i.c), 0); }
  ENTAIL_INLINE void add_constant() { checked(Alu::add, b.get(i.b), b.constant(i.k), 0); }
  ENTAIL_INLINE void subtract() { checked(Alu::subtract, b.get(i.b), b.peek(i.c), integer_tag); }
  ENTAIL_INLINE void multiply() {
    checked(Alu::multiply, value_of(i.b), untagged(i.c), integer_tag);
  }
  ENTAIL_INLINE void quotient() {
    if (unless_positive(i.c)) return;
    auto result = b.compute(Alu::quotient, untagged(i.b), untagged(i.c));
    b.set(i.a, b.compute(Alu::shift_left, std::move(result), b.constant(tag_bits)) + integer_tag);
  }
  ENTAIL_INLINE void remainder() {
    if (unless_positive(i.c)) return;
    b.set(i.a, b.compute(Alu::remainder, untagged(i.b), untagged(i.c)) + integer_tag);
  }
  ENTAIL_INLINE void modulo() {
    if (unless_positive(i.c)) return;
    const auto rest = b.compute(Alu::remainder, untagged(i.b), untagged(i.c));
    const auto wrap = [&] { b.set(i.a, b.compute(Alu::add, rest, b.peek(i.c))); };
    if (b.rare_case(b.compare(Orderings::less, rest, b.constant(0)), wrap)) return;
    b.set(i.a, rest + integer_tag);
  }
  ENTAIL_INLINE void bit_and() { b.set(i.a, b.compute(Alu::bit_and, b.get(i.b), b.peek(i.c))); }
  ENTAIL_INLINE void bit_or() { b.set(i.a, b.compute(Alu::bit_or, b.get(i.b), b.peek(i.c))); }
  ENTAIL_INLINE void bit_xor() { b.set(i.a, b.compute(Alu::bit_xor, untagged(i.b), b.peek(i.c))); }
  ENTAIL_INLINE void shift_left() {
    if (unless_shift_count(i.c)) return;
    auto factor = b.compute(Alu::shift_left, b.constant(1), value_of(i.c));
    checked(Alu::multiply, std::move(factor), untagged(i.b), integer_tag);
  }
  ENTAIL_INLINE void shift_right() {
    if (unless_shift_count(i.c)) return;
    auto shifted = b.compute(Alu::shift_right, b.get(i.b), value_of(i.c));
    b.set(i.a, b.compute(Alu::bit_and, std::move(shifted), b.constant(~tag_mask)) + integer_tag);
  }
  ENTAIL_INLINE void minimum() { b.set(i.a, b.compute(Alu::minimum, b.get(i.b), b.peek(i.c))); }
  ENTAIL_INLINE void maximum() { b.set(i.a, b.compute(Alu::maximum, b.get(i.b), b.peek(i.c))); }

  // Unboxed floats, in registers of their own.

  // Loads float a from b. With c, an integer that converts exactly will do.
  ENTAIL_INLINE void load_float() {
    const auto term = b.dereferenced(i.b);
    const auto convert = [&] {
      constexpr std::int64_t exact = std::int64_t{1} << 53;
      if (b.jump_if(b.compare(Orderings::greater, term, small(exact)), i.fail)) return;
      if (b.jump_if(b.compare(Orderings::less, term, small(-exact)), i.fail)) return;
      b.convert_to_float(i.a, b.compute(Alu::shift_right, term, b.constant(tag_bits)));
    };
    if (i.c != 0 && b.rare_case(b.has_tag(term, tags(Tag::integer)), convert)) return;
    if (b.jump_if(!b.has_tag(term, tags(Tag::box)), i.fail)) return;
    const auto box = term - static_cast<int>(Tag::box);
    if (b.jump_if(b.compare(Orderings::different, b.peek(box), float_header()), i.fail)) return;
    b.set_float(i.a, b.peek(box + word));
  }
  ENTAIL_INLINE void float_constant() { b.set_float(i.a, b.constant(i.k)); }
  ENTAIL_INLINE void float_operation() {
    b.compute_float(static_cast<FloatOperation>(i.c), i.a, i.b);
  }
  ENTAIL_INLINE void check_finite() {
    const auto exponent = [&] { return b.constant(0x7FF0000000000000); };
    const auto bits = b.compute(Alu::bit_and, b.get_float(i.a), exponent());
    b.jump_if(b.compare(Orderings::equal, bits, exponent()), i.fail);
  }
  ENTAIL_INLINE void box_float() {
    b.store(above_top(0), float_header());
    b.store(above_top(word), b.get_float(i.b));
    b.set(i.a, above_top(static_cast<int>(Tag::box)));
    b.set(Register::top, above_top(2 * word));
  }
  ENTAIL_INLINE void compare_floats() {
    b.jump_if(!b.compare_floats(orderings(), i.a, i.b), i.fail);
  }

 private:
  using Value = typename B::Value;

  static constexpr std::int64_t word = sizeof(Cell);
  static constexpr int integer_tag = static_cast<int>(Tag::integer);
  static constexpr auto saved_top = offsetof(ChoicePoint, mark) + offsetof(HeapMark, top);
  static constexpr auto saved_trail = offsetof(ChoicePoint, mark) + offsetof(HeapMark, trail);

  ENTAIL_INLINE Orderings orderings() const { return static_cast<Orderings>(i.c); }
  ENTAIL_INLINE Value address(const auto* pointer) {
    return b.constant(reinterpret_cast<std::uintptr_t>(pointer));
  }
  ENTAIL_INLINE Value small(std::int64_t value) { return b.constant(Cell::small(value).bits()); }
  ENTAIL_INLINE Value float_header() {
    return b.constant(Cell::box_header(BoxKind::floating, 1).bits());
  }
  ENTAIL_INLINE Value above_top(std::uint64_t bytes) { return b.get(Register::top) + bytes; }
  ENTAIL_INLINE Value untagged(Slot slot) { return b.get(slot) - integer_tag; }
  ENTAIL_INLINE Value value_of(Slot slot) {
    return b.compute(Alu::shift_right, b.get(slot), b.constant(tag_bits));
  }
  ENTAIL_INLINE Value header_of(const Value& term) {
    return b.load(term - static_cast<int>(Tag::structure));
  }
  // As a tagged integer.
  ENTAIL_INLINE Value arity_of(const Value& term) {
    auto halved = b.compute(Alu::shift_right, header_of(term), b.constant(1));
    return b.compute(Alu::bit_and, std::move(halved), b.constant(max_arity << tag_bits)) +
           integer_tag;
  }
  ENTAIL_INLINE Value stack_top() {
    return b.compute(Alu::minimum, b.get(Register::choice), b.get(Register::frame));
  }

  ENTAIL_INLINE void set_choice(const Value& choice) {
    b.set(Register::choice, choice);
    b.set(Register::boundary,
          b.compute(Alu::maximum, b.load(choice + saved_top), b.peek(Register::floor)));
  }

  // Undoes the trail down to the entry stored at `limit`. Anything but a plain binding is left to
  // `undo_rest`.
  ENTAIL_INLINE void unbind_down_to(const Value& limit, auto undo_rest) {
    const auto more = [&] {
      return b.compare(Orderings::greater, b.get(Register::trail), b.peek(limit));
    };
    b.repeat_while(more, [&] {
      const auto variable = b.load(b.get(Register::trail) - word);
      const auto undo = [&](auto& interpreter) { undo_rest(interpreter.machine()); };
      if (b.interpret_if(!b.has_tag(variable, tags(Tag::reference)), undo)) return;
      b.store(variable, variable);
      b.set(Register::trail, b.get(Register::trail) - word);
    });
  }

  // True if it left the instruction. Most terms need no dereferencing, so that comes second.
  ENTAIL_INLINE bool match(Tag tag) {
    if (i.a != i.b) move();
    bool left = false;
    b.rarely(!b.has_tag(b.get(i.a), tags(tag)), [&] {
      b.dereference(i.a, i.a);
      const auto term = b.get(i.a);
      left = (i.target != i.fail && b.jump_if(b.has_tag(term, variable_tags), i.target)) ||
             b.jump_if(!b.has_tag(term, tags(tag)), i.fail);
    });
    return left;
  }

  ENTAIL_INLINE void bind(const Value& variable, auto value) {
    const auto wake = [&](auto& interpreter) { interpreter.bind(variable, value()); };
    if (b.interpret_if(!b.has_tag(variable, tags(Tag::reference)), wake)) return;
    b.store(variable, value());
    if (!i.shallow &&
        b.done_if(b.compare(Orderings::at_least, variable, b.peek(Register::boundary)))) {
      return;
    }
    b.store(b.get(Register::trail), variable);
    b.set(Register::trail, b.get(Register::trail) + word);
  }

  // Of two plain variables, the younger is bound.
  ENTAIL_INLINE void bind_variable(const Value& variable, const Value& other) {
    const auto two_variables = [&] {
      const auto attributed =
          b.has_tag(b.compute(Alu::bit_or, variable, other), tags(Tag::attributed));
      if (b.rare_case(attributed, [&] { b.help(slow::unify); })) return;
      const auto bind_other = [&] { bind(other, [&] { return variable; }); };
      if (b.common_case(b.compare(Orderings::greater, other, variable), bind_other)) return;
      bind(variable, [&] { return other; });
    };
    if (b.rare_case(b.has_tag(other, variable_tags), two_variables)) return;
    bind(variable, [&] { return other; });
  }

  ENTAIL_INLINE bool unless_both_small(const Value& left, const Value& right, Helper helper) {
    const auto help = [&] { b.help(helper); };
    return b.rare_case(!b.has_tag(left, tags(Tag::integer)), help) ||
           b.rare_case(!b.has_tag(right, tags(Tag::integer)), help);
  }

  ENTAIL_INLINE bool unless_positive(Slot slot) {
    return b.jump_if(b.compare(Orderings::at_most, b.peek(slot), small(0)), i.fail);
  }

  ENTAIL_INLINE bool unless_shift_count(Slot slot) {
    return b.jump_if(b.compare(Orderings::less, b.peek(slot), small(0)), i.fail) ||
           b.jump_if(b.compare(Orderings::greater, b.peek(slot), small(62)), i.fail);
  }

  ENTAIL_INLINE void checked(Alu operation, Value left, const Value& right, int tag) {
    const auto [result, overflowed] = b.compute_checked(operation, std::move(left), right);
    if (b.jump_if(overflowed, i.fail)) return;
    b.set(i.a, result + tag);
  }

  B& b;
  const Instruction& i;
};

}  // namespace entail
