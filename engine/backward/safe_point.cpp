// What the machine does when its fuel runs out, on entering a predicate or returning from one.
// There, every live term is in the argument registers, a frame or a choice point.

#include <algorithm>
#include <ranges>

#include "engine/backward/clause_search.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/term/budget.hpp"
#include "engine/term/list.hpp"

namespace entail {
namespace {

bool fits_limit(Machine& m, std::span<Cell> registers) {
  Runtime& runtime = m.runtime();
  if (runtime.collector.is_due()) {
    runtime.collector.collect(registers);
    if (!runtime.reserve) runtime.reserve.reset(new (std::nothrow) std::byte[reserve_bytes]);
  }
  if (bytes_in_use(m) < runtime.stack_limit) return true;
  runtime.collector.collect_all(registers);
  // Going on with little to spare would mean collecting all the time.
  return bytes_in_use(m) < runtime.stack_limit / 8 * 7;
}

// Makes those alarms due whose bound on memory is passed, garbage aside.
void check_held_bytes(Machine& m, std::span<Cell> registers, const Instruction* entry) {
  Runtime& runtime = m.runtime();
  for (auto& [id, alarm] : runtime.alarms) {
    if (m.held_bytes() <= alarm.bytes) continue;
    runtime.collector.collect_all(registers);
    runtime.sweep_at_atom_bytes = 0;
    sweep(m, entry);
    // The bound may lie only a little above a large knowledge base, so the margin stays small.
    const std::size_t margin = std::min<std::size_t>(alarm.bytes / 8, 1 << 18);
    if (m.held_bytes() > alarm.bytes - margin) alarm.inferences = 0;
  }
}

// One goal for the waiting cleanup handlers, each of which runs even if one before it raises.
Cell chain_of(Machine& m, std::span<const Cell> handlers) {
  Cell chain = handlers.back();
  for (auto handler = handlers.rbegin() + 1; handler != handlers.rend(); ++handler)
    chain = m.make_compound("call_cleanup", {*handler, chain});
  return chain;
}

// The attribute hooks that are waiting, followed by `last`.
Cell waiting_hooks(Machine& m, Cell last) {
  std::vector<Cell> goals;
  for (const Wakeup& wakeup : m.wakeups) {
    std::size_t most = m.used_cells();  // put_attrs/2 can make the chain cyclic
    for (Cell link = deref(wakeup.attributes); link.is(atom::att, 3) && most-- > 0;
         link = link.argument(2)) {
      const Cell hook = m.make_compound("attr_unify_hook", {link.argument(1), wakeup.value});
      goals.push_back(m.make_compound(atom::colon, {link.argument(0), hook}));
    }
  }
  m.wakeups.clear();
  for (const Cell goal : std::views::reverse(goals))
    last = m.make_compound(atom::comma, {goal, last});
  return last;
}

const Instruction* run_waiting_goals(Machine& m, const Predicate* entering,
                                     std::span<const Cell> arguments) {
  Cell last = atom::true_;
  if (entering != nullptr) {
    last = m.make_compound(atom::colon,
                           {entering->module.name, make_head(m, entering->functor, arguments)});
  }
  const Cell goals = waiting_hooks(m, last);
  const auto run_first = [&](Cell body) {
    push_frame(m, m.runtime().control.rest,
               std::array<Cell, 3>{body, atom::system, level_of(m.control.choice)});
  };
  run_first(goals);
  if (std::vector<Cell>& cleanups = m.runtime().cleanups; !cleanups.empty()) {
    enter_handler(m);
    run_first(chain_of(m, cleanups));
    cleanups.clear();
  }
  return m.control.continuation;
}

// An interrupt counts as an alarm that is older than all others.
constexpr AlarmId interrupt_alarm{0};

std::optional<AlarmId> due_alarm(Machine& m) {
  const std::atomic<bool>* interrupt = m.options().interrupt;
  if (interrupt != nullptr && interrupt->load(std::memory_order_relaxed)) return interrupt_alarm;
  for (const auto& [id, alarm] : m.runtime().alarms) {
    const bool timed = alarm.deadline != Alarm().deadline;
    if (m.inferences() >= alarm.inferences || (timed && wall_seconds() >= alarm.deadline))
      return id;
  }
  return std::nullopt;
}

void raise_alarm(Machine& m, AlarmId id) {
  m.runtime().postponements = 0;
  if (id == interrupt_alarm) {
    m.options().interrupt->store(false);
    m.ball = m.make_compound(atom::unwind, {atom::abort});
    return;
  }
  m.ball = m.runtime().alarms.at(id).ball.load(m);
  m.clear_alarm(id);
}

// Counting from when it came due ends a chain of handlers too, and one made of slow built-ins.
bool can_wait(Machine& m, const Alarm& alarm) {
  constexpr double most_seconds = 1;
  constexpr std::uint64_t most_inferences = 1 << 21;
  const bool counts = alarm.inferences != 0 && alarm.inferences < m.inferences();
  if (counts && m.inferences() - alarm.inferences > most_inferences) return false;
  return m.held_bytes() <= alarm.bytes && wall_seconds() <= alarm.deadline + most_seconds;
}

// An alarm waits for a setup goal or a cleanup handler, but not for one that never ends or that
// fills the memory.
bool raises_alarm(Machine& m) {
  constexpr std::uint32_t most_postponements = 4096;
  Runtime& runtime = m.runtime();
  const std::optional<AlarmId> due = due_alarm(m);
  if (!due) {
    runtime.postponements = 0;
    return false;
  }
  const auto alarm = runtime.alarms.find(*due);
  const bool is_urgent = alarm != runtime.alarms.end() && !can_wait(m, alarm->second);
  if (!is_urgent && is_shielded_from(m, *due) && ++runtime.postponements < most_postponements)
    return false;
  raise_alarm(m, *due);
  return true;
}

}  // namespace

std::size_t stack_words(Machine& m) {
  return static_cast<std::size_t>(m.runtime().stack.end<Cell>() - stack_top(m));
}

std::size_t bytes_in_use(Machine& m) {
  return (m.used_cells() + stack_words(m) +
          static_cast<std::size_t>(m.regs.trail - m.trail_base())) *
         sizeof(Cell);
}

std::uint64_t Machine::inferences() const {
  return runtime_->inferences + static_cast<std::uint64_t>(regs.fuel & (fuel_unit - 1));
}

void refuel(Machine& m, std::int64_t units) {
  Runtime& runtime = m.runtime();
  runtime.inferences = m.inferences();
  for (const auto& [id, alarm] : runtime.alarms) {
    const std::uint64_t left = alarm.inferences - std::min(alarm.inferences, runtime.inferences);
    units = static_cast<std::int64_t>(std::min(static_cast<std::uint64_t>(units), left));
  }
  m.regs.fuel = std::max<std::int64_t>(units, 1) * Heap::fuel_unit;
}

bool Machine::interrupted() {
  const std::optional<AlarmId> due = due_alarm(*this);
  if (due) raise_alarm(*this, *due);
  return due.has_value();
}

const Instruction* safe_point(Machine& m, const Instruction* entry) {
  Runtime& runtime = m.runtime();
  const Predicate* const entering = entry != nullptr ? site_of(entry).code->predicate : nullptr;
  const std::span<Cell> arguments(m.control.x.data(),
                                  entry != nullptr ? site_of(entry).arguments : 0);
  if (entry != nullptr) --runtime.inferences;  // it is counted again on the second attempt
  refuel(m, m.options().gc_stress ? 1 : poll_interval);
  if (m.options().gc_stress && entry == nullptr) m.regs.fuel = 0;

  if (!fits_limit(m, arguments)) {
    stack_overflow(m, entering);
    return unwind(m);
  }
  if (m.atoms().bytes() > runtime.sweep_at_atom_bytes ||
      runtime.retired.size() > runtime.sweep_at_retired) {
    sweep(m, entry);
  }
  check_held_bytes(m, arguments, entry);
  // Alarms come first, since a program can have goals waiting at every safe point.
  if (raises_alarm(m)) return unwind(m);
  if (!m.wakeups.empty() || !runtime.cleanups.empty())
    return run_waiting_goals(m, entering, arguments);
  if (entry == nullptr) return m.control.continuation;
  if (m.hooks.sample) m.hooks.sample(*entering);
  return entry;
}

}  // namespace entail
