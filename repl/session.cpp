#include "repl/session.hpp"

#include "repl/console.hpp"
#include "repl/signals.hpp"

namespace entail::repl {
namespace {

EngineOptions engine_options(const Invocation& invocation, Keyboard& keyboard) {
  EngineOptions options{.sandbox = invocation.has("--sandbox"),
                        .iso = invocation.has("--iso"),
                        .gc_stress = invocation.has("--gc-stress"),
                        .arguments = invocation.program_arguments,
                        .terminal = is_terminal(stdin) ? &keyboard : nullptr,
                        .interrupt = &catch_interrupts()};
  options.stack_limit = invocation.bytes("--stack-limit").value_or(options.stack_limit);
  if (invocation.has("--jit-all")) options.native = EngineOptions::Native::always;
  if (invocation.has("--no-jit")) options.native = EngineOptions::Native::never;
  options.on_diagnostic = [](const Diagnostic& diagnostic) {
    print_message(diagnostic.to_string(wants_colour(stderr)) + "\n");
  };
  return options;
}

// Runs the goals of at_halt/1, and writes out the files that were left open.
void wind_up(Engine& engine, const QueryOptions& limits) {
  try {
    engine.holds("system:'$run_exit_goals'", {}, limits);
  } catch (const Halted&) {
    // The status is settled by now.
  } catch (...) {
    engine.flush();
    throw;
  }
  engine.flush();
}

}  // namespace

std::vector<Option> with_engine_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--time-limit", "SECONDS", "give up on a file or a goal that takes longer"},
              {"--memory-limit", "SIZE", "give up on a goal that takes more memory"},
              {"--stack-limit", "SIZE", "memory for terms and stacks; the default is 1G"},
              {"--sandbox", "", "keep programs from files, input, processes and the environment"},
              {"--iso", "", "strict ISO Prolog"},
              {"--no-jit", "", "keep to the bytecode machine"},
              {"--jit-all", "", "make native code of every predicate, for testing"},
              {"--gc-stress", "", "collect garbage at every chance, for testing"}});
  return own;
}

Session::Session(const Invocation& invocation)
    : keyboard_([this](const std::string& prefix) { return names_starting(prefix); },
                invocation.has("--sandbox") ? "" : history_path()),
      limits_{.seconds = invocation.seconds("--time-limit"),
              .bytes = invocation.bytes("--memory-limit")},
      engine_(engine_options(invocation, keyboard_)) {}

Session& Session::open(const Invocation& invocation) {
  static Session* const session = new Session(invocation);
  return *session;
}

ExitStatus Session::run(std::span<const std::string> files,
                        const std::function<ExitStatus()>& work) {
  ExitStatus status = ExitStatus::success;
  try {
    for (const std::string& file : files) engine_.load_file(file, limits_);
    status = work();
  } catch (const Halted& halt) {
    status = static_cast<ExitStatus>(halt.status());
  } catch (...) {
    wind_up(engine_, limits_);
    throw;
  }
  wind_up(engine_, limits_);
  const bool faulty = !interactive_ && engine_.error_count() > 0;
  return status == ExitStatus::success && faulty ? ExitStatus::failure : status;
}

std::vector<std::string> Session::names_starting(const std::string& prefix) {
  std::vector<std::string> names;
  for (const Answer& answer :
       engine_.query("system:'$completion'(Prefix, Name)", {{"Prefix", prefix}})) {
    names.push_back(answer["Name"].text());
  }
  return names;
}

}  // namespace entail::repl
