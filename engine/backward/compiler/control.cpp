// Code for clauses, guards and branches.
//
// A guard is tried without a choice point: the registers that the fallback needs stay untouched,
// and its bindings are all trailed so that a failure can undo them. Only if it succeeds without
// committing is the choice point made. Binding an attributed variable spoils this, since its hooks
// are Prolog and must run before the guard's tests; an out-of-line copy of those tests then makes
// the choice point after all.

#include <algorithm>

#include "engine/backward/compiler/generator.hpp"

namespace entail::compiler {
namespace {

Variables live_before(std::span<const Goal> goals, const Variables& otherwise) {
  return goals.empty() ? otherwise : goals.front().uses | goals.front().live_after;
}

}  // namespace

void Generator::start_clause(Op get_level) {
  for (std::size_t argument = 0; argument < clause_.arity; ++argument) {
    define(static_cast<Variable>(argument), static_cast<Slot>(argument));
  }
  if (!clause_.cut_level) return;
  define(*clause_.cut_level, temporary());
  emit({get_level, place_of(*clause_.cut_level)});
}

void Generator::finish_clause() {
  for (const Assembler::Position allocation : allocations_)
    out_.at(allocation).a = static_cast<Slot>(frame_size_);
  for (Site* site : frame_sites_) site->frame_size = static_cast<std::uint16_t>(frame_size_);
}

void Generator::compiled_clause(const Knowledge& knowledge, Fallback* fallback) {
  knowledge_ = knowledge;
  start_clause(Op::get_level);
  const std::span<const Goal> goals = clause_.body;
  const std::span<const Goal> rest = goals.subspan(clause_.guard_goals);
  guard(goals.first(clause_.guard_goals), clause_.guard_commits, fallback, live_before(rest, {}));
  body(rest, true);
  finish_clause();
}

void Generator::clause_from_table() {
  start_clause(Op::get_barrier);
  body(clause_.body, true);
  finish_clause();
}

void Generator::body(std::span<const Goal> goals, bool tail) {
  for (const Goal& next : goals) {
    const bool known =
        knowledge_.first_test_holds && &next == clause_.body.data() + clause_.head_goals;
    if (reachable_ && !known) goal(next, tail && &next == &goals.back());
  }
  if (!tail || !reachable_) return;
  if (state_.has_frame) emit({Op::deallocate});
  emit({Op::proceed});
  reachable_ = false;
}

void Generator::guard(std::span<const Goal> goals, bool commits, Fallback* fallback,
                      const Variables& live_after) {
  const Guard outer = guard_;
  const Label outer_fail = fail_;
  const Registers outer_pins = pinned_;
  if (fallback != nullptr) {
    // A guard inside another one binds nothing, but the outer one's bindings still count.
    guard_.fallback = fallback;
    fail_ = fallback->direct;
    occupy(fallback->needs);
    pinned_ = busy_;
  }

  while (!goals.empty() && !(state_.may_wake && goals.front().effect == Effect::reads)) {
    body(goals.first(1), false);
    goals = goals.subspan(1);
  }
  const Label done = out_.new_label();
  if (state_.may_wake && (commits || !goals.empty())) {
    const Label signalled = out_.new_label();
    emit({.op = Op::if_quiet, .fail = signalled});
    state_.may_wake = false;
    out_.out_of_line([&] {
      out_.place(signalled);
      guard_after_wake(goals, commits, live_before(goals, live_after), done);
    });
  }
  body(goals, false);
  if (fallback != nullptr && !commits) {
    fallback->retry_used = true;
    emit({.op = Op::try_else,
          .a = static_cast<Slot>(clause_.arity),
          .target = fallback->retry,
          .shallow = guard_.has_bound});
  }
  out_.place(done);

  guard_ = outer;
  fail_ = outer_fail;
  pinned_ = outer_pins;
}

// The tests come out with the same registers as on the main line, having started from its state.
void Generator::guard_after_wake(std::span<const Goal> tests, bool commits, const Variables& live,
                                 Label done) {
  const State before = state_;
  const Label shallow_fail = std::exchange(fail_, out_.backtrack());
  Fallback* const fallback = guard_.fallback;
  const bool in_clause = fallback != nullptr && fallback->retry == Label::none;

  if (commits) emit({Op::get_level, level_register});
  if (fallback != nullptr && !in_clause) {
    fallback->retry_used = true;
    emit({.op = Op::try_else,
          .a = static_cast<Slot>(clause_.arity),
          .target = fallback->retry,
          .shallow = true});
  }
  const Site& saved = save_registers(in_clause ? live | fallback->needs : live, commits);
  if (in_clause) {
    const Label otherwise = out_.new_label();
    emit({.op = Op::try_else, .b = 1, .target = otherwise, .shallow = true});
    out_.out_of_line([&] {
      out_.place(otherwise);
      out_.entry(saved);
      emit({Op::retry});
      resume(saved);
      out_.jump(fallback->direct);
    });
  }
  call_true(saved);
  body(tests, false);
  if (commits) {
    emit({Op::cut, level_register});
    call_true(save_registers(tests.empty() ? live : tests.back().live_after));
  }
  out_.jump(done);

  state_ = before;
  fail_ = shallow_fail;
}

void Generator::shallow_alternative(const Alternative& alternative, bool last, auto then) {
  const Variables live = alternative.needed_by_then;
  if (last) {
    guard(alternative.condition, true, nullptr, live);
    then();
    return;
  }
  const State before = state_;
  Fallback fallback{out_.new_label(), out_.new_label(), Label::none, alternative.needed_later};
  guard(alternative.condition, true, &fallback, live);
  then();
  if (fallback.undo_used) {
    out_.place(fallback.after_undo);
    emit({Op::undo_trail});
  }
  out_.place(fallback.direct);
  state_ = before;
}

void Generator::deep_alternative(const Alternative& alternative, bool last, auto then) {
  if (!last) {
    ensure_frame();
    spill(alternative.needed_later);
  }
  const State before = state_;
  const Label otherwise = out_.new_label();
  const auto take_level = [&] {
    occupy(live_before(alternative.condition, alternative.needed_by_then));
    define(alternative.level, temporary());
    emit({Op::get_level, place_of(alternative.level)});
  };
  const bool soft = alternative.commit == Commit::soft && !last;
  if (alternative.commit == Commit::hard) take_level();
  if (!last) emit({.op = Op::try_else, .b = 1, .target = otherwise});
  if (soft) take_level();

  const Fence outer = fence_;
  fence_ = std::max(fence_, alternative.fence);
  body(alternative.condition, false);
  if (alternative.commit != Commit::none) fence_ = outer;
  if (reachable_ && (soft || alternative.commit == Commit::hard)) {
    Variables live = alternative.needed_by_then;
    wake(live.set(alternative.level));
    emit({.op = soft ? Op::soft_cut : Op::cut,
          .a = place_of(alternative.level),
          .target = soft ? otherwise : Label::none});
    state_.may_clean = !soft;
  }
  then();
  fence_ = outer;
  if (last) return;

  state_ = before;
  out_.place(otherwise);
  out_.entry(frame_site(alternative.needed_later));
  emit({Op::retry});
  forget_registers();
}

// Puts the variables that a branch introduces where the code after it expects them.
void Generator::join(const Variables& results, bool in_frame) {
  for_each(results, clause_.variable_count, [&](Variable v) {
    if (in_frame && state_.in_frame[v]) return;
    const Slot home = in_frame ? slot_in_frame(v) : reserved_[v];
    if (state_.seen[v]) {
      move(home, place_of(v));
    } else {
      emit({Op::new_variable, home});
    }
  });
}

void Generator::branch(const Goal& goal, bool tail) {
  const Variables results = goal.uses & goal.live_after & ~state_.seen;
  const bool in_frame = goal.needs_frame && !tail;
  const Registers outer_pins = pinned_;
  const std::vector<Slot> outer_reservations = reserved_;
  if (in_frame) {
    ensure_frame();
    spill(goal.live_after);
  } else {
    for_each(results, clause_.variable_count, [&](Variable v) {
      reserved_[v] = register_for(v);
      pinned_.set(reserved_[v]);
    });
  }

  State joined = state_;
  bool joins = false;
  const Label end = out_.new_label();
  for (const Alternative& alternative : goal.alternatives) {
    const bool last = &alternative == &goal.alternatives.back();
    const auto then = [&] {
      body(alternative.then, tail);
      if (!reachable_) return;
      join(results, in_frame);
      joins = true;
      joined.may_wake |= state_.may_wake;
      joined.may_clean |= state_.may_clean;
      if (!last) out_.jump(end);
    };
    reachable_ = true;
    if (alternative.shallow) {
      shallow_alternative(alternative, last, then);
    } else {
      deep_alternative(alternative, last, then);
    }
  }
  out_.place(end);

  reachable_ = joins;
  state_ = joined;
  if (in_frame) {
    std::ranges::fill(state_.registers, no_register);
    state_.has_called = true;
  }
  if (joins) {
    for_each(results, clause_.variable_count,
             [&](Variable v) { define(v, in_frame ? slot_in_frame(v) : reserved_[v]); });
  }
  pinned_ = outer_pins;
  reserved_ = outer_reservations;
}

}  // namespace entail::compiler
