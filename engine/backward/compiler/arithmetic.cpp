// Inline arithmetic. An expression is tried on small integers, then on unboxed floats, and
// whatever is left (big integers, overflow, errors, other functions) goes to the evaluator.

#include <algorithm>
#include <cmath>

#include "engine/backward/compiler/generator.hpp"
#include "engine/backward/runtime.hpp"

namespace entail::compiler {
namespace {

constexpr std::size_t max_inline_depth = 24;
constexpr std::size_t float_registers = std::tuple_size_v<decltype(ControlRegisters::floats)>;

struct Operation {
  Functor functor;
  std::optional<Op> on_integers;
  std::optional<FloatOperation> on_floats;
};

constexpr Operation operations[] = {
    {{atom::plus, 2}, Op::add, FloatOperation::add},
    {{atom::minus, 2}, Op::subtract, FloatOperation::subtract},
    {{atom::star, 2}, Op::multiply, FloatOperation::multiply},
    {{atom::slash, 2}, std::nullopt, FloatOperation::divide},
    {{atom::minus, 1}, Op::subtract, FloatOperation::negate},
    {{atom::sqrt, 1}, std::nullopt, FloatOperation::square_root},
    {{atom::abs, 1}, Op::maximum},
    {{atom::double_slash, 2}, Op::quotient},
    {{atom::rem, 2}, Op::remainder},
    {{atom::mod, 2}, Op::modulo},
    {{atom::bit_and, 2}, Op::bit_and},
    {{atom::bit_or, 2}, Op::bit_or},
    {{atom::xor_, 2}, Op::bit_xor},
    {{atom::shift_left, 2}, Op::shift_left},
    {{atom::shift_right, 2}, Op::shift_right},
    {{atom::min, 2}, Op::minimum},
    {{atom::max, 2}, Op::maximum},
};

const Operation* operation_of(Cell expression) {
  if (!expression.is_structure()) return nullptr;
  const auto* found = std::ranges::find(operations, expression.functor(), &Operation::functor);
  return found == std::end(operations) ? nullptr : found;
}

// Which inline code can evaluate an expression.
struct Fit {
  bool integers = false;
  bool floats = false;
  bool always_float = false;
  std::size_t registers = 1;  // for floats
};

// Whether two operands can be taken as floats: one of them must really be a float.
bool can_be_floats(Cell left, Cell right) { return !left.is_small() || !right.is_small(); }

Fit fit_of(Cell expression, std::size_t depth = 0) {
  if (is_numbered(expression)) return {true, true};
  if (expression.is_small())
    return {true, std::abs(expression.small_value()) < std::int64_t{1} << 53};
  if (expression.is_float()) return {false, std::isfinite(expression.float_value()), true};
  const Operation* operation = operation_of(expression);
  if (operation == nullptr || depth == max_inline_depth) return {};
  const bool root = operation->on_floats == FloatOperation::square_root;
  Fit fit{operation->on_integers.has_value(), operation->on_floats.has_value(), root};
  std::size_t held = 0;
  for (const Cell argument : expression.arguments()) {
    const Fit part = fit_of(deref(argument), depth + 1);
    fit = {fit.integers && part.integers, fit.floats && part.floats,
           fit.always_float || part.always_float, std::max(fit.registers, held++ + part.registers)};
  }
  fit.floats &= fit.registers < float_registers;  // one is left for the other side of a comparison
  fit.floats &= root || can_be_floats(expression.argument(0), deref(expression.arguments().back()));
  return fit;
}

// Of two operands, says for each whether it may be an integer, given that the other is a float.
std::pair<bool, bool> may_be_integers(Cell left, Cell right) {
  if (fit_of(left).always_float || fit_of(right).always_float) return {true, true};
  return {left.is_small(), !left.is_small()};
}

}  // namespace

// The paths through an arithmetic goal must agree on which variables exist.
void Generator::initialise(const Variables& variables) {
  for_each(variables & ~state_.seen, clause_.variable_count,
           [&](Variable v) { value_of(numbered(v)); });
}

// Only the last instruction writes `result`, so that it may be an operand's register.
Slot Generator::integer_value(Cell expression, Label otherwise, Slot result) {
  if (is_numbered(expression)) {
    const Slot source = place_of(number_of(expression));
    const Slot value = source >= 0 && !guard_.has_bound ? source : temporary();
    emit({Op::match_tag, value, source, static_cast<Slot>(Tag::integer), 0, otherwise, otherwise});
    return value;
  }
  if (expression.is_small()) return value_of(expression);

  const Registers before = busy_;
  Draft draft{.op = *operation_of(expression)->on_integers, .fail = otherwise};
  const Cell last = deref(expression.arguments().back());
  if (expression.functor().arity() == 1) {
    draft.c = integer_value(last, otherwise);
    draft.b = value_of(Cell::small(0));
    if (draft.op == Op::maximum)
      emit({Op::subtract, draft.b, draft.b, draft.c, 0, Label::none, otherwise});
  } else {
    draft.b = integer_value(expression.argument(0), otherwise);
    if (last.is_small() && last.small_value() != min_small &&
        (draft.op == Op::add || draft.op == Op::subtract)) {
      const std::int64_t step = draft.op == Op::add ? last.small_value() : -last.small_value();
      draft.k = static_cast<std::uint64_t>(step) << tag_bits;
      draft.op = Op::add_constant;
    } else {
      draft.c = integer_value(last, otherwise);
    }
  }
  busy_ = before;
  draft.a = result == no_register ? temporary() : result;
  emit(draft);
  return draft.a;
}

// Infinities and NaNs reach the result, where they are checked, unless they are divided by.
void Generator::float_value(Cell expression, Slot f, bool may_be_integer, Label otherwise) {
  if (is_numbered(expression)) {
    emit({.op = Op::load_float,
          .a = f,
          .b = place_of(number_of(expression)),
          .c = may_be_integer,
          .fail = otherwise});
    return;
  }
  if (expression.is_number()) {
    const double value = expression.is_small() ? static_cast<double>(expression.small_value())
                                               : expression.float_value();
    emit({.op = Op::float_constant, .a = f, .k = std::bit_cast<std::uint64_t>(value)});
    return;
  }
  const FloatOperation operation = *operation_of(expression)->on_floats;
  const auto g = static_cast<Slot>(f + 1);
  if (expression.functor().arity() == 1) {
    float_value(expression.argument(0), f, operation == FloatOperation::square_root, otherwise);
  } else {
    const auto [left, right] = may_be_integers(expression.argument(0), expression.argument(1));
    float_value(expression.argument(0), f, left, otherwise);
    float_value(expression.argument(1), g, right, otherwise);
    if (operation == FloatOperation::divide && !expression.argument(1).is_number()) {
      emit({.op = Op::check_finite, .a = g, .fail = otherwise});
    }
  }
  emit({Op::float_operation, f, g, static_cast<Slot>(operation)});
}

void Generator::add_items(Cell expression, Expression& out, std::size_t depth) {
  using Kind = Expression::Item::Kind;
  const bool has_room = 3 * depth + 3 < Expression::max_depth;
  const Evaluable* function = expression.is_callable() && has_room
                                  ? m.runtime().arithmetic.find(expression.functor())
                                  : nullptr;
  if (expression.is_small()) {
    out.items.push_back({.kind = Kind::integer, .bits = expression.bits()});
  } else if (expression.is_float()) {
    out.items.push_back({.kind = Kind::floating, .bits = expression.address()[1].bits()});
  } else if (function != nullptr) {
    for (const Cell argument : expression.arguments()) add_items(deref(argument), out, depth + 1);
    out.items.push_back({.kind = Kind::function, .function = function});
  } else {
    out.items.push_back({.kind = Kind::slot, .slot = value_of(expression)});
  }
}

void Generator::general_value(const Goal& goal, Cell expression, Slot result) {
  Expression& postfix = *out_.code().expressions.emplace_back(std::make_unique<Expression>());
  postfix.caller = goal.predicate;
  add_items(expression, postfix, 0);
  emit({.op = Op::evaluate, .a = result, .k = operand(&postfix)});
}

// Evaluates one expression into `result`, or compares two.
void Generator::arithmetic(const Goal& goal, std::span<const Cell> expressions, Slot result) {
  const bool is_test = expressions.size() == 2;
  const Cell left = expressions.front();
  const Cell right = expressions.back();
  const auto orderings = static_cast<Slot>(goal.orderings);
  const Registers before = busy_;
  const Label done = out_.new_label();

  const auto on_integers = [&](Label otherwise) {
    const Slot value = integer_value(left, otherwise, is_test ? no_register : result);
    if (!is_test) {
      move(result, value);
    } else if (right.is_small()) {
      emit({.op = Op::compare_constant,
            .a = value,
            .c = orderings,
            .k = right.bits(),
            .fail = fail_});
    } else {
      emit({.op = Op::compare,
            .a = value,
            .b = integer_value(right, otherwise),
            .c = orderings,
            .fail = fail_});
    }
  };
  const auto on_floats = [&](Label otherwise) {
    const auto [left_free, right_free] =
        is_test ? may_be_integers(left, right) : std::pair(false, false);
    for (Slot f = 0; f < static_cast<Slot>(expressions.size()); ++f) {
      float_value(expressions[f], f, f == 0 ? left_free : right_free, otherwise);
      if (!expressions[f].is_number()) emit({.op = Op::check_finite, .a = f, .fail = otherwise});
    }
    emit(is_test ? Draft{.op = Op::compare_floats, .b = 1, .c = orderings, .fail = fail_}
                 : Draft{Op::box_float, result});
  };
  const auto in_general = [&] {
    const Slot value = is_test ? temporary() : result;
    general_value(goal, left, value);
    if (!is_test) return;
    const Slot other = temporary();
    general_value(goal, right, other);
    emit({.op = Op::compare_numbers, .a = value, .b = other, .c = orderings, .fail = fail_});
  };
  // Puts `first` here, and what to do when it does not apply out of line.
  const auto attempt = [&](bool applies, auto first, auto rest) {
    if (!applies) return rest();
    const Label otherwise = out_.new_label();
    first(otherwise);
    busy_ = before;
    out_.out_of_line([&] {
      out_.place(otherwise);
      rest();
      out_.jump(done);
    });
  };

  const Fit left_fit = fit_of(left);
  const Fit right_fit = fit_of(right);
  attempt(left_fit.integers && right_fit.integers, on_integers, [&] {
    attempt(left_fit.floats && right_fit.floats && can_be_floats(left, right), on_floats,
            in_general);
  });
  out_.place(done);
}

void Generator::is(const Goal& goal) {
  const Cell output = goal.arguments[0];
  const Cell expression = goal.arguments[1];
  initialise(facts_of(expression).variables);
  if (!is_new(output)) {
    const Slot result = temporary();
    arithmetic(goal, std::span(&expression, 1), result);
    unify_values(value_of(output), result);
    return;
  }
  occupy(goal.live_after);
  const Slot result = register_for(number_of(output));
  start_goal(goal);
  busy_.set(result);
  arithmetic(goal, std::span(&expression, 1), result);
  define(number_of(output), result);
}

void Generator::number_test(const Goal& goal) {
  initialise(goal.uses);
  arithmetic(goal, std::span(goal.arguments.data(), 2), no_register);
}

}  // namespace entail::compiler
