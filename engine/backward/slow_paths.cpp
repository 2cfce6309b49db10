#include "engine/backward/slow_paths.hpp"

#include "engine/backward/outcome.hpp"
#include "engine/backward/raiser.hpp"
#include "engine/term/inspect.hpp"

namespace entail {
namespace {

// Names the built-in in an error that has no context yet.
void blame(Machine& m, const Predicate& builtin) {
  const Cell ball = deref(m.ball);
  if (!ball.is(atom::error, 2) || !ball.argument(1).is(atom::context, 2)) return;
  const Cell where = ball.argument(1).argument(0);
  if (!where.is_variable() || m.text(builtin.functor.name()).starts_with('$')) return;
  m.bind(where, m.make_compound(atom::colon, {atom::system, m.make_indicator(builtin.functor)}));
}

inline Outcome run(Machine& m, const BuiltinCall& call, Cell* arguments, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) arguments[i] = deref(arguments[i]);
  const Predicate& predicate = *call.predicate;
  m.runtime().running = &predicate;
  const Outcome outcome = call.function(m, {arguments, count});
  if (outcome.was_raised()) blame(m, predicate);
  return outcome;
}

// All code begins with an `entry`, so there is one at or before `at`.
const Instruction* unwind_from_inside(Machine& m, const Instruction* at) {
  while (at->op != Op::entry) --at;
  const Predicate*& raiser = m.service<Raiser>().predicate;
  raiser = site_of(at).code->predicate;
  const Instruction* const next = unwind(m);
  raiser = nullptr;
  return next;
}

// Runs `work` for `i`. It returns an Outcome other than a jump, and may throw.
template <typename Work>
HelperResult step(Machine& m, const Instruction& i, Work work) noexcept {
  try {
    const Outcome outcome = work();
    if (!outcome.was_raised()) return outcome.succeeded() ? HelperResult::next : HelperResult::fail;
    m.runtime().next = unwind_from_inside(m, &i);
  } catch (...) {
    m.runtime().next = unwind_for_exception(m);
  }
  return HelperResult::leave;
}

Cell evaluate_postfix(Machine& m, const Expression& expression) {
  using Kind = Expression::Item::Kind;
  Arithmetic& arithmetic = m.runtime().arithmetic;
  Cell* const start = m.regs.top;
  std::array<Cell, Expression::max_depth> values;
  Cell* top = values.data();
  for (const Expression::Item& item : expression.items) {
    Cell value = Cell::from_bits(item.bits);
    if (item.kind == Kind::slot) {
      value = arithmetic.evaluate(slot_at(m, item.slot));
    } else if (item.kind == Kind::floating) {
      value = m.make_float(std::bit_cast<double>(item.bits));
    } else if (item.kind == Kind::function) {
      top -= item.function->arity;
      value = arithmetic.apply(*item.function, top);
    }
    if (value.is_none()) return value;
    *top++ = value;
  }
  return arithmetic.keep_only(values[0], start);
}

}  // namespace

namespace slow {

const Instruction* poll(Machine& m, const Instruction& i) noexcept {
  return conclude(m, [&] { return jump_to(m, safe_point(m, &i - 1)); });
}

const Instruction* poll_on_return(Machine& m, const Instruction&) noexcept {
  return conclude(m, [&] { return jump_to(m, safe_point(m, nullptr)); });
}

const Instruction* builtin(Machine& m, const Instruction& i) noexcept {
  return conclude(m, [&] {
    Runtime& runtime = m.runtime();
    runtime.argument_count = static_cast<std::size_t>(i.a);
    const Outcome outcome =
        run(m, *i.pointer<BuiltinCall>(), m.control.x.data(), runtime.argument_count);
    if (m.atoms().bytes() > runtime.sweep_at_atom_bytes) m.signal();
    return outcome;
  });
}

HelperResult inline_builtin(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&] {
    return run(m, *i.pointer<BuiltinCall>(), &slot_at(m, i.b), static_cast<std::size_t>(i.a));
  });
}

HelperResult save_registers(Machine& m, const Instruction& i) noexcept {
  const Site& site = *i.pointer<Site>();
  Cell* slot = push_frame(m, m.control.continuation, site.frame_size);
  for (const std::uint16_t x : site.registers) *slot++ = m.control.x[x];
  return HelperResult::next;
}

HelperResult restore_registers(Machine& m, const Instruction& i) noexcept {
  const Cell* slot = m.control.frame->slots();
  for (const std::uint16_t x : i.pointer<Site>()->registers) m.control.x[x] = *slot++;
  pop_frame(m);
  return HelperResult::next;
}

HelperResult soft_cut(Machine& m, const Instruction& i) noexcept {
  soft_cut(m, choice_at(slot_at(m, i.a)), &i + i.target);
  return HelperResult::next;
}

HelperResult cut(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&] {
    cut_to(m, choice_at(slot_at(m, i.a)));
    return Outcome(true);
  });
}

HelperResult load_term(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&] {
    slot_at(m, i.a) = i.pointer<StoredTerm>()->load(m);
    return Outcome(true);
  });
}

HelperResult unify(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&]() -> Outcome {
    Cell* const boundary = m.regs.boundary;
    if (i.shallow) m.regs.boundary = m.regs.top;
    const bool unified = m.unify(slot_at(m, i.a), slot_at(m, i.b));
    m.regs.boundary = boundary;
    return unified;
  });
}

HelperResult test_order(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&]() -> Outcome {
    return accepts(static_cast<Orderings>(i.c), compare_terms(m, slot_at(m, i.a), slot_at(m, i.b)));
  });
}

HelperResult get_order(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&] {
    slot_at(m, i.c) = order_atom(compare_terms(m, slot_at(m, i.a), slot_at(m, i.b)));
    return Outcome(true);
  });
}

HelperResult evaluate(Machine& m, const Instruction& i) noexcept {
  return step(m, i, [&]() -> Outcome {
    const Expression& expression = *i.pointer<Expression>();
    const Cell value = evaluate_postfix(m, expression);
    if (value.is_none()) {
      blame(m, *expression.caller);
      return raised;
    }
    slot_at(m, i.a) = value;
    return true;
  });
}

HelperResult compare_numbers(Machine& m, const Instruction& i) noexcept {
  return numbers_are(static_cast<Orderings>(i.c), slot_at(m, i.a), slot_at(m, i.b))
             ? HelperResult::next
             : HelperResult::fail;
}

}  // namespace slow
}  // namespace entail
