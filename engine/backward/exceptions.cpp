// catch/3, throw/1 and cleanup handlers, all kept as choice points.

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "engine/backward/continuation.hpp"
#include "engine/backward/database.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {
namespace {

// A catch/3 that succeeded and left choices is inactive until backtracking re-enters it; so it
// binds `left`, and backtracking unbinds it.
struct CatchState {
  Cell catcher;
  Cell recovery;
  Cell module;
  Cell left;
  Cell catching;
};

struct CleanupState {
  Cell catcher;
  Cell goal;  // qualified
  Cell token;
  Cell outer;  // the next older cleanup choice point
};

template <typename State>
State& state_in(ChoicePoint* choice) {
  return *reinterpret_cast<State*>(choice->saved());
}

template <typename State>
std::span<const Cell> cells_of(const State& state) {
  return {reinterpret_cast<const Cell*>(&state), sizeof(State) / sizeof(Cell)};
}

void enter_catch(Machine& m, const CatchState& state) {
  push_choice(m, m.runtime().control.catcher, cells_of(state));
  push_frame(m, m.runtime().control.leave_catch, std::array{state.left});
}

// The name of a term that holds a CatchState, less `left`.
constexpr Functor catch_description{atom::context, 4};

Outcome pass_catch(Machine&, Args) { return false; }

Outcome leave_catch(Machine& m, Args saved) {
  ChoicePoint* const choice = m.control.choice;
  if (choice->alternative == m.runtime().control.catcher &&
      state_in<CatchState>(choice).left == saved[0]) {
    pop_choice(m);
  } else if (saved[0].is_variable()) {
    m.bind(saved[0], atom::true_);
  }
  return true;
}

// The goal that runs the handler, and succeeds, for a call that ended by `reason`.
Cell handler_for(Machine& m, const CleanupState& state, Cell reason) {
  const Cell applies = m.make_compound(atom::equals, {state.catcher, reason});
  const Cell attempt = m.make_compound(
      atom::arrow, {m.make_compound(atom::comma, {applies, state.goal}), atom::true_});
  return m.make_compound(atom::semicolon, {attempt, atom::true_});
}

Outcome clean_up_after_failure(Machine& m, Args saved) {
  const CleanupState state{saved[0], saved[1], saved[2], saved[3]};
  m.control.newest_cleanup = choice_at(state.outer);
  enter_handler(m);
  return m.call(m.make_compound(atom::comma, {handler_for(m, state, atom::fail), atom::fail}));
}

Outcome leave_cleanup(Machine& m, Args saved) {
  ChoicePoint* const choice = m.control.choice;
  if (choice->alternative != m.runtime().control.cleanup) return true;
  const CleanupState state = state_in<CleanupState>(choice);
  if (state.token != saved[0]) return true;
  m.control.newest_cleanup = choice_at(state.outer);
  pop_choice(m);
  enter_handler(m);
  return m.call(handler_for(m, state, m.make_atom("exit")));
}

Outcome leave_handler(Machine&, Args) { return true; }

Outcome call_with_cleanup_in(Machine& m, Module& module, Cell goal, Cell catcher, Cell cleanup) {
  Cell plain = cleanup;
  if (m.strip_module(plain, module) == nullptr) return raised;
  if (!plain.is_callable()) return expected(m, "callable", plain);
  const Cell qualified =
      m.make_compound(atom::colon, {module.name, m.make_compound(atom::call, {cleanup})});
  const CleanupState state{catcher, qualified, m.new_variable(),
                           level_of(m.control.newest_cleanup)};
  m.control.newest_cleanup = push_choice(m, m.runtime().control.cleanup, cells_of(state));
  push_frame(m, m.runtime().control.leave_cleanup, std::array{state.token});
  return m.call(module, goal);
}

// The first slot of a shield's frame holds the newest alarm when it began.
Cell newest_alarm(Machine& m) { return Cell::small(m.runtime().last_alarm); }

Outcome leave_setup(Machine& m, Args saved) {
  return call_with_cleanup_in(m, module_named(m, saved[1]), saved[2], saved[3], saved[4]);
}

bool is_active_catch(Machine& m, ChoicePoint* choice) {
  return choice->alternative == m.runtime().control.catcher &&
         deref(state_in<CatchState>(choice).left).is_variable();
}

// Going back to a cleanup's choice point would make catches that were left since look active.
void disable_left_catches(Machine& m, ChoicePoint* choice) {
  const Runtime& runtime = m.runtime();
  for (; choice != runtime.barrier && !is_active_catch(m, choice); choice = choice->previous) {
    if (choice->alternative == runtime.control.catcher)
      choice->alternative = runtime.control.dead_end;
  }
}

// Room to raise an error, and to pass its ball on, when the heap is full.
class Headroom {
 public:
  explicit Headroom(Machine& machine) : m(machine), limit_(m.regs.hard_limit) {
    m.regs.hard_limit = std::max(limit_, m.regs.top) + stack_slack / sizeof(Cell) / 16;
  }
  ~Headroom() { m.regs.hard_limit = limit_; }

 private:
  Machine& m;
  Cell* limit_;
};

Cell land_at(Machine& m, ChoicePoint* choice) {
  Runtime& runtime = m.runtime();
  restore_choice(m, choice);
  while (runtime.open_bags != 0 && runtime.bags[runtime.open_bags - 1].choice <= choice) {
    runtime.bags[--runtime.open_bags] = {};
  }
  if (runtime.filling_tables) abandon_tables_above(m, choice);
  return *runtime.ball.view().load(m);
}

const Instruction* unwind_from(Machine& m, bool catches_checked);

Outcome rethrow(Machine& m, Args saved) {
  m.ball = saved[0];
  return jump_to(m, unwind_from(m, true));
}

Outcome call_saved(Machine& m, Args saved) { return m.call(module_named(m, saved[1]), saved[0]); }

// The call is left for the machine to make, since making it may raise in turn.
const Instruction* go_on_as(Machine& m, Cell goal, Cell module) {
  push_frame(m, m.runtime().control.call, std::array{goal, module});
  if (m.wakeups.empty()) return m.control.continuation;
  return m.database().predicate(m.database().system(), {atom::true_, 0}).entry;
}

Cell ignoring_errors(Machine& m, Cell goal) {
  return m.make_compound("catch", {goal, m.new_variable(), atom::true_});
}

const Instruction* run_handler_and_rethrow(Machine& m, ChoicePoint* choice) {
  const Cell ball = land_at(m, choice);
  const CleanupState state = state_in<CleanupState>(choice);
  m.control.newest_cleanup = choice_at(state.outer);
  pop_choice(m);
  push_frame(m, m.runtime().control.rethrow, std::array{ball});
  enter_handler(m);
  const Cell handler = handler_for(m, state, m.make_compound("exception", {ball}));
  return go_on_as(m, ignoring_errors(m, handler), atom::system);
}

// A cut leaves its handlers for the next safe point, and an error can come first. They are then
// stored with the ball, as [Ball|Handlers]. False if there are none, or no memory for them.
bool store_ball_and_waiting_handlers(Machine& m) {
  if (m.runtime().cleanups.empty()) return false;
  const std::vector<Cell> handlers = std::exchange(m.runtime().cleanups, {});
  try {
    Cell goals = atom::true_;
    for (const Cell handler : handlers | std::views::reverse) {
      goals = m.make_compound(atom::comma, {ignoring_errors(m, handler), goals});
    }
    m.runtime().ball.assign(m, m.make_cons(m.ball, goals), Attributes::keep);
    return true;
  } catch (const HeapOverflow&) {
  } catch (const std::bad_alloc&) {
  }
  return false;
}

const Instruction* run_waiting_handlers_and_rethrow(Machine& m, bool catches_checked) {
  Runtime& runtime = m.runtime();
  ChoicePoint* choice = m.control.choice;
  while (choice != runtime.barrier && choice->alternative != runtime.control.cleanup &&
         !is_active_catch(m, choice)) {
    choice = choice->previous;
  }
  if (!catches_checked) disable_left_catches(m, choice);
  const Cell stored = land_at(m, choice);
  if (choice == runtime.barrier) m.control.continuation = runtime.control.succeeded;
  push_frame(m, runtime.control.rethrow, std::array{stored.argument(0)});
  enter_handler(m);
  return go_on_as(m, stored.argument(1), atom::system);
}

const Instruction* unwind_from(Machine& m, bool catches_checked) {
  Runtime& runtime = m.runtime();
  const Headroom headroom(m);
  const bool unstoppable = deref(m.ball).is(atom::unwind, 1);
  if (store_ball_and_waiting_handlers(m))
    return run_waiting_handlers_and_rethrow(m, catches_checked);
  runtime.ball.assign(m, m.ball, Attributes::keep);
  for (ChoicePoint* choice = m.control.choice;; choice = choice->previous) {
    if (choice == runtime.barrier) {
      m.ball = land_at(m, choice);
      return runtime.control.raised;
    }
    if (choice->alternative == runtime.control.cleanup) {
      if (!catches_checked) disable_left_catches(m, choice);
      return run_handler_and_rethrow(m, choice);
    }
    if (!is_active_catch(m, choice)) continue;
    catches_checked = false;
    const Cell ball = land_at(m, choice);
    const CatchState state = state_in<CatchState>(choice);
    const bool stops_aborts = state.catching == Cell::small(static_cast<int>(Catching::aborts));
    if (unstoppable == stops_aborts && m.try_unify(state.catcher, ball)) {
      pop_choice(m);
      return go_on_as(m, state.recovery, state.module);
    }
  }
}

bool is_sum(Cell term) { return deref(term).is(atom::minus, 2) || deref(term).is(atom::plus, 2); }

// As in `f(N) :- f(N - 1)`, which a table would not end.
bool passes_arithmetic(Cell goal) {
  return std::ranges::any_of(goal.arguments(), [](Cell argument) {
    return is_sum(argument) && deref(argument).argument(1).is_small();
  });
}

// The name of a cause, if a clause calls its own predicate before anything else.
const char* cause_of_runaway(Machine& m, const Predicate& predicate) {
  const char* cause = nullptr;
  std::size_t budget = 64;
  m.database().for_each_clause(predicate, [&](const ClauseTerm& clause) {
    Cell first = deref(clause.body);
    while (first.is(atom::comma, 2)) first = first.argument(0);
    if (first != deref(clause.body) && first.is_callable() &&
        first.functor() == predicate.functor) {
      cause = passes_arithmetic(first) ? "unevaluated_argument" : "left_recursion";
    }
    return cause == nullptr && --budget != 0;
  });
  return cause;
}

}  // namespace

void make_exception_sites(Machine& m) {
  SystemSites& sites = m.runtime().sites;
  ControlSites& control = m.runtime().control;
  control.catcher = sites.retry(internal_call(m, pass_catch), sizeof(CatchState) / sizeof(Cell));
  control.leave_catch = sites.then(internal_call(m, leave_catch), 1);
  control.cleanup =
      sites.retry(internal_call(m, clean_up_after_failure), sizeof(CleanupState) / sizeof(Cell));
  control.leave_cleanup = sites.then(internal_call(m, leave_cleanup), 1);
  control.leave_setup = sites.then(internal_call(m, leave_setup), 5);
  control.leave_handler = sites.then(internal_call(m, leave_handler), 1);
  control.call = sites.then(internal_call(m, call_saved), 2);
  control.rethrow = sites.then(internal_call(m, rethrow), 1);

  // Raising a resource error must need no memory, so its atoms and its buffer are made now.
  for (const char* name : {"resource_error", "memory", "stack_overflow", "exception", "catch"})
    m.atoms().keep(name);
  resource_error(m, "memory");
  m.runtime().ball.assign(m, std::exchange(m.ball, Cell::none()));
  m.regs.top = m.base();
}

Outcome call_catching(Machine& m, Cell goal, Cell catcher, Cell recovery, Catching catching) {
  enter_catch(m, {catcher, recovery, m.context().name, m.new_variable(),
                  Cell::small(static_cast<int>(catching))});
  return m.call(goal);
}

Cell describe_catch(Machine& m, Frame* frame, ChoicePoint*& choice) {
  while (!is_newer(frame, choice)) choice = choice->previous;
  const CatchState& state = state_in<CatchState>(choice);
  if (choice->alternative != m.runtime().control.catcher || state.left != frame->slots()[0])
    return Cell::none();
  return m.make_compound(catch_description.name(),
                         {state.catcher, state.recovery, state.module, state.catching});
}

void leave_catch_frame(Machine& m, Frame* frame) {
  static_cast<void>(leave_catch(m, std::array{deref(frame->slots()[0])}));
}

bool is_catch_description(Cell term) { return term.is(catch_description); }

void enter_described_catch(Machine& m, Cell description) {
  enter_catch(m, {description.argument(0), description.argument(1), description.argument(2),
                  m.new_variable(), description.argument(3)});
}

Outcome call_with_cleanup(Machine& m, Cell goal, Cell catcher, Cell cleanup) {
  return call_with_cleanup_in(m, m.context(), goal, catcher, cleanup);
}

Outcome call_with_setup(Machine& m, Cell setup, Cell goal, Cell catcher, Cell cleanup) {
  push_frame(m, m.runtime().control.leave_setup,
             std::array<Cell, 5>{newest_alarm(m), m.context().name, goal, catcher, cleanup});
  return call_if(m, m.context(), setup, atom::true_, Cell::none());
}

void enter_handler(Machine& m) {
  push_frame(m, m.runtime().control.leave_handler, std::array{newest_alarm(m)});
}

bool is_shielded_from(Machine& m, AlarmId alarm) {
  constexpr int most_frames = 256;
  const ControlSites& sites = m.runtime().control;
  Return at{m.control.frame, m.control.continuation};
  for (int looked = 0; looked < most_frames && at.site != sites.succeeded;
       ++looked, at = at.outer()) {
    if (at.site != sites.leave_setup && at.site != sites.leave_handler) continue;
    return at.frame->slots()[0].small_value() >= static_cast<std::int64_t>(alarm);
  }
  return false;
}

void cut_to(Machine& m, ChoicePoint* choice) {
  while (m.control.newest_cleanup < choice) {
    const CleanupState state = state_in<CleanupState>(m.control.newest_cleanup);
    m.runtime().cleanups.push_back(handler_for(m, state, atom::cut));
    m.control.newest_cleanup = choice_at(state.outer);
    m.signal();
  }
  set_choice(m, choice);
}

Raised stack_overflow(Machine& m, const Predicate* culprit) {
  const Headroom headroom(m);
  // The predicate that fills the stack is the one that waits most often near its top.
  const std::vector<StackEntry> callers = m.backtrace(32);
  std::ptrdiff_t most = 2;
  for (const StackEntry& caller : callers) {
    const std::ptrdiff_t count =
        std::ranges::count(callers, caller.predicate, &StackEntry::predicate);
    if (count > most) culprit = caller.predicate;
    most = std::max(most, count);
  }
  resource_error(m, "stack_overflow");
  if (culprit == nullptr) return raised;
  const std::span<Cell> context = m.ball.argument(1).arguments();
  context[0] = m.database().make_indicator(*culprit);
  if (const char* cause = culprit->tabled ? nullptr : cause_of_runaway(m, *culprit))
    context[1] = m.make_atom(cause);
  m.runtime().collector.release_after_unwinding();
  return raised;
}

const Instruction* unwind(Machine& m) noexcept {
  try {
    if (m.hooks.thrown) m.hooks.thrown(m.ball);
    return unwind_from(m, false);
  } catch (...) {
    return unwind_for_exception(m);
  }
}

const Instruction* unwind_for_exception(Machine& m) noexcept {
  {
    const Headroom headroom(m);
    try {
      throw;
    } catch (const HeapOverflow&) {
      resource_error(m, "stack_overflow");
      m.runtime().collector.release_after_unwinding();
    } catch (const std::bad_alloc&) {
      m.runtime().reserve.reset();
      resource_error(m, "memory");
    } catch (const std::length_error&) {
      resource_error(m, "memory");
    } catch (const std::exception& error) {
      throw_error(m, m.make_atom("system_error"), error.what());
    } catch (...) {
      throw_error(m, m.make_atom("system_error"));
    }
  }
  return unwind_from(m, false);
}

}  // namespace entail
