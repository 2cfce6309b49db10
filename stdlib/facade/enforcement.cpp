#include "stdlib/facade/enforcement.hpp"

#include <algorithm>
#include <array>

#include "engine/term/budget.hpp"
#include "stdlib/loader/allowance.hpp"

namespace entail {
namespace {

// What cleanup handlers may use, all together, once a limit has been passed.
constexpr std::uint64_t cleanup_inferences = 100'000;
constexpr double cleanup_seconds = 1;
constexpr std::size_t cleanup_bytes = 16 << 20;

struct Ending {
  std::string_view atom;  // in unwind(Atom)
  const char* message;
};

// In the order of GaveUp::Reason.
constexpr std::array<Ending, 4> endings{{
    {"time_limit", "gave up: the time limit was reached"},
    {"inference_limit", "gave up: the inference limit was reached"},
    {"memory_limit", "gave up: the memory limit was reached"},
    {"cancelled", "interrupted"},
}};

const Ending& ending_for(GaveUp::Reason reason) {
  return endings[static_cast<std::size_t>(reason)];
}

// Made beforehand, so that a query can be closed even when it has filled the heap.
struct Balls : Service {
  explicit Balls(Machine& machine) {
    for (std::size_t reason = 0; reason < endings.size(); ++reason) {
      by_reason[reason] =
          StoredTerm(machine, unwinding(machine, static_cast<GaveUp::Reason>(reason)));
    }
  }

  std::array<StoredTerm, endings.size()> by_reason;
};

}  // namespace

GaveUp::GaveUp(Reason reason) : Error(ending_for(reason).message), reason_(reason) {}

Cell unwinding(Heap& heap, GaveUp::Reason reason) {
  return heap.make_compound(atom::unwind, {heap.atoms().keep(ending_for(reason).atom)});
}

std::optional<GaveUp::Reason> reason_of(const Heap& heap, Cell ball) {
  if (!ball.is(atom::unwind, 1) || !ball.argument(0).is_atom()) return std::nullopt;
  if (ball.argument(0) == atom::abort) return GaveUp::Reason::cancelled;
  const auto found = std::ranges::find(endings, heap.text(ball.argument(0).atom()), &Ending::atom);
  if (found == endings.end()) return std::nullopt;
  return static_cast<GaveUp::Reason>(found - endings.begin());
}

Enforcement::Enforcement(Machine& machine, Remaining& limits)
    : machine_(machine),
      limits_(limits),
      stack_limit_(machine.stack_limit()),
      outer_allowance_(machine.service<Allowance>().bytes) {
  if (limits.seconds) {
    start_time_ = wall_seconds();
    alarms_.push_back(arm({.deadline = start_time_ + *limits.seconds}, GaveUp::Reason::time));
  }
  if (limits.inferences) {
    start_count_ = machine.inferences();
    const std::uint64_t end = start_count_ + std::min(*limits.inferences, ~start_count_);
    alarms_.push_back(arm({.inferences = end}, GaveUp::Reason::inferences));
  }
  if (limits.bytes || machine.options().sandbox) bound_memory();
  if (limits.stop.stop_possible())
    stop_.emplace(limits.stop, RaiseFlag{machine.options().interrupt});
  if (alarms_.empty() && !stop_) return;

  outer_hook_ = std::move(machine.hooks.thrown);
  machine.hooks.thrown = [this](Cell ball) {
    (*outer_hook_)(ball);
    const std::optional<GaveUp::Reason> reason = reason_of(machine_, deref(ball));
    // A toplevel may recover from Ctrl-C, but not from a stop.
    if (reason && (reason != GaveUp::Reason::cancelled || limits_.stop.stop_requested())) {
      bound_cleanup(*reason);
    }
  };
}

Enforcement::~Enforcement() {
  if (outer_hook_) machine_.hooks.thrown = std::move(*outer_hook_);
  if (cleanup_alarm_) machine_.clear_alarm(*cleanup_alarm_);
  for (const AlarmId alarm : alarms_) machine_.clear_alarm(alarm);
  if (limits_.seconds) *limits_.seconds -= wall_seconds() - start_time_;
  if (limits_.inferences) {
    const std::uint64_t used = std::max<std::uint64_t>(machine_.inferences() - start_count_, 1);
    *limits_.inferences -= std::min(*limits_.inferences, used);
  }
  if (limits_.most_held) machine_.set_stack_limit(stack_limit_);
  machine_.service<Allowance>().bytes = outer_allowance_;
  // A stop that came too late for this query must not hit the next.
  stop_.reset();
  if (limits_.stop.stop_requested()) *machine_.options().interrupt = false;
}

AlarmId Enforcement::arm(Alarm alarm, GaveUp::Reason reason) {
  alarm.ball =
      StoredTerm(machine_.service<Balls>().by_reason[static_cast<std::size_t>(reason)].view());
  return machine_.set_alarm(std::move(alarm));
}

void Enforcement::bound_memory() {
  const std::size_t bytes =
      std::min(limits_.bytes.value_or(machine_.options().stack_limit), outer_allowance_);
  machine_.service<Allowance>().bytes = bytes;
  const std::size_t held = machine_.held_bytes();
  if (!limits_.most_held) limits_.most_held = held + std::min(bytes, ~held);
  alarms_.push_back(arm({.bytes = *limits_.most_held}, GaveUp::Reason::memory));
  if (bytes < stack_limit_) machine_.set_stack_limit(bytes);
}

// An alarm goes off once, so without another a cleanup handler could run for ever.
void Enforcement::bound_cleanup(GaveUp::Reason reason) {
  if (cleanup_alarm_) {
    machine_.clear_alarm(*cleanup_alarm_);
  } else {
    cleanup_end_ = machine_.inferences() + cleanup_inferences;
    cleanup_deadline_ = wall_seconds() + cleanup_seconds;
    cleanup_held_ = machine_.held_bytes() + cleanup_bytes;
  }
  cleanup_alarm_ = arm(
      {.deadline = cleanup_deadline_, .inferences = cleanup_end_, .bytes = cleanup_held_}, reason);
}

}  // namespace entail
