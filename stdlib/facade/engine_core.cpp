#include "stdlib/facade/engine_core.hpp"

#include <utility>

#include "engine/term/formatted.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/facade/host_streams.hpp"
#include "stdlib/facade/term_bridge.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/flags.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/toplevel/backtrace.hpp"

namespace entail {
namespace {

MachineOptions machine_options(const EngineOptions& options, std::atomic<bool>& own_interrupt) {
  return {.stack_limit = options.stack_limit,
          .iso = options.iso,
          .sandbox = options.sandbox,
          .gc_stress = options.gc_stress,
          .native = static_cast<NativeMode>(options.native),
          .interrupt = options.interrupt ? options.interrupt : &own_interrupt};
}

std::optional<int> halt_status(Cell ball) {
  if (!ball.is(atom::unwind, 1) || !ball.argument(0).is(atom::halt, 1)) return std::nullopt;
  const Cell status = ball.argument(0).argument(0);
  if (!status.is_small()) return std::nullopt;
  return static_cast<int>(status.small_value());
}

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

Halted::Halted(int status) : Error(formatted("halted with status {}", status)), status_(status) {}

EngineCore::EngineCore(EngineOptions options)
    : machine_(machine_options(options, own_interrupt_)), terminal_(options.terminal) {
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
  for (std::string& word : options.arguments) {
    io::repair_utf8(word);
    arguments.push_back(machine_.make_atom(word));
  }
  (void)machine_.service<Flags>().set("argv", machine_.make_list(arguments));
}

Outcome EngineCore::enter(Remaining& limits, const std::function<Outcome()>& prolog) {
  struct Restore {
    std::size_t &depth, outer;
    ~Restore() { depth = outer; }
  } const restore{busy_depth_, std::exchange(busy_depth_, open_queries.size())};
  const Enforcement enforcement(machine_, limits);
  const Outcome outcome = prolog();
  flush_console();
  return outcome;
}

bool EngineCore::run(Remaining& limits, const std::function<Outcome()>& prolog) {
  // Backtracking into a built-in can give answer after answer without passing a safe point.
  if (limits.stop.stop_requested() || machine_.options().interrupt->exchange(false)) {
    throw GaveUp(GaveUp::Reason::cancelled);
  }
  if (limits.seconds && *limits.seconds <= 0) throw GaveUp(GaveUp::Reason::time);
  if (limits.inferences == 0U) throw GaveUp(GaveUp::Reason::inferences);
  // Putting an exception into words may run the program, so the limits hold for that too.
  const auto run_or_throw = [&] {
    const Outcome outcome = prolog();
    if (outcome.was_raised()) throw_ball(limits);
    return outcome;
  };
  return enter(limits, run_or_throw).succeeded();
}

void EngineCore::throw_ball(const Remaining& limits) {
  flush_console();
  const Cell ball = deref(machine_.ball);
  if (const std::optional<int> status = halt_status(ball)) throw Halted(*status);
  if (const std::optional<GaveUp::Reason> why = reason_of(machine_, ball)) throw GaveUp(*why);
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
