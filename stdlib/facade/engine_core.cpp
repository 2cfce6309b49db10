#include "stdlib/facade/engine_core.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/term/budget.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/facade/host_streams.hpp"
#include "stdlib/facade/term_bridge.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/loader/flags.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/toplevel/backtrace.hpp"

namespace entail {
namespace {

struct Ending {
  std::string_view atom;  // in unwind(Atom)
  const char* message;
};

// In the order of GaveUp::Reason.
constexpr std::array<Ending, 4> endings{{
    {"time_limit", "gave up: the time limit was reached"},
    {"inference_limit", "gave up: the inference limit was reached"},
    {"memory_limit", "gave up: the memory limit was reached"},
    {"abort", "interrupted"},
}};

const Ending& ending_for(GaveUp::Reason reason) {
  return endings[static_cast<std::size_t>(reason)];
}

Cell unwinding(Heap& heap, GaveUp::Reason reason) {
  return heap.make_compound(atom::unwind, {heap.atoms().keep(ending_for(reason).atom)});
}

MachineOptions machine_options(const EngineOptions& options, std::atomic<bool>& own_interrupt) {
  return {.stack_limit = options.stack_limit,
          .iso = options.iso,
          .sandbox = options.sandbox,
          .gc_stress = options.gc_stress,
          .native = static_cast<NativeMode>(options.native),
          .interrupt = options.interrupt ? options.interrupt : &own_interrupt};
}

// Holds the machine to a query's limits while it lives, and then deducts what was used.
class Enforcement {
 public:
  Enforcement(Machine& machine, QueryOptions& limits)
      : machine_(machine),
        limits_(limits),
        start_time_(limits.seconds ? wall_seconds() : 0),
        start_count_(limits.inferences ? machine.inferences() : 0),
        stack_limit_(machine.stack_limit()),
        stop_(std::in_place, limits.stop, Raise{machine.options().interrupt}) {
    if (limits.seconds) arm({.deadline = start_time_ + *limits.seconds}, GaveUp::Reason::time);
    if (limits.inferences) {
      arm({.inferences = start_count_ + std::min(*limits.inferences, ~start_count_)},
          GaveUp::Reason::inferences);
    }
    if (limits.bytes) machine.set_stack_limit(std::min(*limits.bytes, stack_limit_));
  }

  ~Enforcement() {
    for (const AlarmId alarm : alarms_) machine_.clear_alarm(alarm);
    if (limits_.seconds) *limits_.seconds -= wall_seconds() - start_time_;
    if (limits_.inferences) {
      *limits_.inferences -= std::min(*limits_.inferences, machine_.inferences() - start_count_);
    }
    if (limits_.bytes) machine_.set_stack_limit(stack_limit_);
    // A stop that came too late for this query must not hit the next.
    stop_.reset();
    if (limits_.stop.stop_requested()) *machine_.options().interrupt = false;
  }

 private:
  struct Raise {
    std::atomic<bool>* flag;
    void operator()() const { *flag = true; }
  };

  void arm(Alarm alarm, GaveUp::Reason reason) {
    const Scope scope(machine_);
    alarm.ball = StoredTerm(machine_, unwinding(machine_, reason));
    alarms_.push_back(machine_.set_alarm(std::move(alarm)));
  }

  Machine& machine_;
  QueryOptions& limits_;
  double start_time_;
  std::uint64_t start_count_;
  std::size_t stack_limit_;
  std::optional<std::stop_callback<Raise>> stop_;
  std::vector<AlarmId> alarms_;
};

bool is_resource_error(const Heap& heap, Cell ball) {
  return ball.is(atom::error, 2) && ball.argument(0).is_structure() &&
         heap.text(ball.argument(0).functor().name()) == "resource_error";
}

Raised raise_current_exception(Machine& m) {
  const auto host_error = [&](std::string_view what) {
    return throw_error(m, m.make_compound("host_error", {m.make_string(what)}), what);
  };
  try {
    throw;
  } catch (const PrologError& error) {
    return throw_ball(m, TermBridge(m).to_cell(error.ball()));
  } catch (const Halted& halt) {
    const Cell why = m.make_compound(atom::halt, {Cell::small(halt.status())});
    return throw_ball(m, m.make_compound(atom::unwind, {why}));
  } catch (const GaveUp& stop) {
    return throw_ball(m, unwinding(m, stop.reason()));
  } catch (const std::bad_alloc&) {
    throw;  // the machine makes it a resource error
  } catch (const std::exception& error) {
    return host_error(error.what());
  } catch (...) {
    return host_error("an exception that is no std::exception");
  }
}

}  // namespace

Halted::Halted(int status) : Error(fmt::format("halted with status {}", status)), status_(status) {}

GaveUp::GaveUp(Reason reason) : Error(ending_for(reason).message), reason_(reason) {}

EngineCore::EngineCore(EngineOptions options) : machine_(machine_options(options, own_interrupt_)) {
  install_builtins(machine_);
  connect_streams(machine_, options);
  record_backtraces(machine_);
  if (options.on_diagnostic) {
    machine_.service<Messages>().sink = [this,
                                         sink = options.on_diagnostic](const Diagnostic& text) {
      flush_console();
      sink(text);
    };
  }
  const Scope scope(machine_);
  std::vector<Cell> arguments;
  for (const std::string& word : options.arguments) arguments.push_back(machine_.make_atom(word));
  if (machine_.service<Flags>().set("argv", machine_.make_list(arguments)).was_raised())
    throw_ball();
}

bool EngineCore::run(QueryOptions& limits, const std::function<Outcome()>& prolog) {
  if (limits.stop.stop_requested()) throw GaveUp(GaveUp::Reason::cancelled);
  const Outcome outcome = [&] {
    const Enforcement enforcement(machine_, limits);
    struct Restore {
      std::size_t &depth, outer;
      ~Restore() { depth = outer; }
    } const restore{busy_depth_, std::exchange(busy_depth_, open_queries.size())};
    return prolog();
  }();
  flush_console();
  if (outcome.was_raised()) throw_ball(limits);
  return outcome.succeeded();
}

void EngineCore::throw_ball(const QueryOptions& limits) {
  const Cell ball = deref(machine_.ball);
  if (ball.is(atom::unwind, 1)) {
    const Cell why = ball.argument(0);
    if (why.is(atom::halt, 1) && why.argument(0).is_small()) {
      throw Halted(static_cast<int>(why.argument(0).small_value()));
    }
    for (std::size_t i = 0; i < endings.size(); ++i) {
      if (why.is_atom() && machine_.text(why.atom()) == endings[i].atom) {
        throw GaveUp(static_cast<GaveUp::Reason>(i));
      }
    }
  }
  if (limits.bytes && is_resource_error(machine_, ball)) throw GaveUp(GaveUp::Reason::memory);
  Term term = TermBridge(machine_).to_term(ball);
  throw PrologError(describe_uncaught(machine_, ball), std::move(term));
}

Outcome EngineCore::call_host(const std::function<Outcome()>& host) {
  flush_console();
  try {
    return host();
  } catch (...) {
    close_queries_from(busy_depth_);
    return raise_current_exception(machine_);
  }
}

void EngineCore::close_queries_from(std::size_t depth) {
  while (open_queries.size() > depth) open_queries.back()->close();
}

void EngineCore::flush_console() { io::streams(machine_).standard(io::Role::user_output).flush(); }

}  // namespace entail
