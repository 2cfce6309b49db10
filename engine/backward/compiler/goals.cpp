// Code for calls and for the built-ins that run in line.

#include "engine/backward/compiler/generator.hpp"

namespace entail::compiler {

void Generator::goal(const Goal& goal, bool last) {
  const bool only_binds = goal.effect == Effect::assigns || goal.effect == Effect::binds;
  const bool moot = goal.kind == GoalKind::fail && !state_.may_wake;
  if (goal.kind != GoalKind::call && (state_.may_clean || (!only_binds && !moot))) {
    wake(goal.uses | goal.live_after);
  }
  start_goal(goal);
  switch (goal.kind) {
    case GoalKind::call: call(goal, last); break;
    case GoalKind::inline_builtin: inline_builtin(goal); break;
    case GoalKind::unify: unify(goal); break;
    case GoalKind::type_test:
    case GoalKind::order_test: test(goal); break;
    case GoalKind::number_test: number_test(goal); break;
    case GoalKind::is: is(goal); break;
    case GoalKind::compare: compare(goal); break;
    case GoalKind::arg: arg(goal); break;
    case GoalKind::functor: functor(goal); break;
    case GoalKind::branch: branch(goal, last); break;
    case GoalKind::get_level: {
      const Variable level = number_of(goal.arguments[0]);
      define(level, register_for(level));
      emit({Op::get_level, place_of(level)});
      break;
    }
    case GoalKind::cut:
      emit({Op::cut, value_of(goal.arguments[0])});
      state_.may_clean = true;
      break;
    case GoalKind::fail:
      out_.jump(fail_);
      reachable_ = false;
      break;
  }
}

void Generator::call(const Goal& goal, bool last) {
  if (!last) {
    ensure_frame();
    spill(goal.live_after);
  }
  // No fallback or join needs a register after a call.
  const Registers pinned = std::exchange(pinned_, {});
  occupy(goal.uses);
  boost::container::small_vector<Draft, 8> moves;
  for (const Cell argument : goal.arguments) {
    const auto x = static_cast<Slot>(moves.size());
    if (is_numbered(argument) && !is_new(argument)) {
      moves.push_back({Op::move, x, place_of(number_of(argument))});
    } else if (!is_numbered(argument) && !argument.is_pointer()) {
      moves.push_back({.op = Op::load_constant, .a = x, .k = argument.bits()});
    } else {
      const Slot built = busy_[x] ? temporary() : x;
      busy_.set(built);
      build(argument, built);
      moves.push_back({Op::move, x, built});
    }
  }
  if (!last) spill(goal.live_after);
  move_arguments(std::span(moves.data(), moves.size()));
  pinned_ = pinned;

  if (!last) {
    emit({.op = Op::call, .k = operand(goal.predicate)});
    out_.entry(frame_site(goal.live_after));
    forget_registers();
    return;
  }
  if (state_.has_frame) emit({Op::deallocate});
  // With no call since the start, the predicate cannot have been redefined.
  if (goal.predicate == out_.code().predicate && own_start_ != Label::none && !state_.has_called) {
    out_.jump(own_start_);
  } else {
    emit({.op = Op::execute, .k = operand(goal.predicate)});
  }
  reachable_ = false;
}

void Generator::builtin_on(const Goal& goal, std::span<const Slot> arguments) {
  Slot x = builtin_window;
  for (const Slot argument : arguments) move(x++, argument);
  out_.builtin(Op::inline_builtin, {goal.predicate->builtin, goal.predicate}, builtin_window,
               arguments.size(), fail_);
  state_.may_wake = true;
}

void Generator::inline_builtin(const Goal& goal) {
  boost::container::small_vector<Slot, 3> arguments;
  for (const Cell argument : goal.arguments) arguments.push_back(value_of(argument));
  builtin_on(goal, std::span(arguments.data(), arguments.size()));
}

void Generator::test(const Goal& goal) {
  const Slot left = value_of(goal.arguments[0]);
  if (goal.kind == GoalKind::type_test) {
    emit({.op = Op::test_type, .a = left, .b = goal.tags, .c = goal.box_kinds, .fail = fail_});
    return;
  }
  const bool equality =
      goal.orderings == Orderings::equal || goal.orderings == Orderings::different;
  emit({.op = equality ? Op::test_identical : Op::test_order,
        .a = left,
        .b = value_of(goal.arguments[1]),
        .c = static_cast<Slot>(goal.orderings),
        .fail = fail_});
}

void Generator::compare(const Goal& goal) {
  const Slot left = value_of(goal.arguments[1]);
  const Slot right = value_of(goal.arguments[2]);
  const Variable order = number_of(goal.arguments[0]);
  define(order, register_for(order));
  emit({Op::get_order, left, right, place_of(order)});
}

// The general arg/3 can have several solutions, so it is really called.
void Generator::arg(const Goal& goal) {
  const Slot position = value_of(goal.arguments[0]);
  const Slot term = value_of(goal.arguments[1]);
  const Cell output = goal.arguments[2];
  const bool assigns = is_new(output);
  const Slot result = assigns ? register_for(number_of(output)) : value_of(output);
  const Slot found = assigns ? result : temporary();
  const Label general = out_.new_label();
  const Label done = out_.new_label();
  emit({.op = Op::get_argument, .a = found, .b = position, .c = term, .fail = general});
  if (assigns) {
    define(number_of(output), result);
  } else {
    unify_values(result, found);
  }
  out_.place(done);

  out_.out_of_line([&] {
    out_.place(general);
    if (assigns) emit({Op::new_variable, result});
    // Slots of the clause's frame are out of reach once the registers are saved.
    const Slot operands[] = {position, term, result};
    Draft moves[3];
    for (Slot x = 0; x < 3; ++x) {
      move(static_cast<Slot>(builtin_window + x), operands[x]);
      moves[x] = {Op::move, x, static_cast<Slot>(builtin_window + x)};
    }
    const Site& saved = save_registers(goal.live_after);
    move_arguments(moves);
    emit({.op = Op::call, .k = operand(goal.predicate)});
    out_.entry(saved);
    resume(saved);
    out_.jump(done);
  });
}

void Generator::functor(const Goal& goal) {
  const Slot term = value_of(goal.arguments[0]);
  Slot operands[] = {term, 0, 0};
  for (const std::size_t index : {1, 2}) {
    const Variable output = number_of(goal.arguments[index]);
    operands[index] = register_for(output);
    define(output, operands[index]);
  }
  const Label general = out_.new_label();
  const Label done = out_.new_label();
  emit({.op = Op::get_functor, .a = operands[1], .b = operands[2], .c = term, .fail = general});
  out_.place(done);
  out_.out_of_line([&] {
    out_.place(general);
    emit({Op::new_variable, operands[1]});
    emit({Op::new_variable, operands[2]});
    builtin_on(goal, operands);
    state_.may_wake = false;  // it binds only those two, or raises
    out_.jump(done);
  });
}

}  // namespace entail::compiler
