
#include <format>

#include "entail/version.hpp"
#include "repl/commands/commands.hpp"
#include "repl/console.hpp"
#include "repl/session.hpp"

namespace entail::repl {
namespace {

ExitStatus status_of(bool succeeded) {
  return succeeded ? ExitStatus::success : ExitStatus::failure;
}

bool succeeds(Answers answers, std::string_view goal) {
  if (answers.next()) return true;
  report({.message = std::format("the goal failed: {}", goal), .severity = Severity::warning});
  return false;
}

ExitStatus run_goals(Session& session, const Invocation& invocation) {
  Engine& engine = session.engine();
  for (const std::string& goal : invocation.all("-g")) {
    if (!succeeds(engine.query(goal, {}, session.limits()), goal)) return ExitStatus::failure;
  }
  if (const std::optional<Term> main = engine.main_goal()) {
    return status_of(succeeds(engine.solve(*main, session.limits()), main->to_string()));
  }
  if (const std::optional<std::string> goal = invocation.text("-t")) {
    return status_of(engine.holds(*goal, {}, session.limits()));
  }
  QueryOptions limits = session.limits();
  if (is_terminal(stdin)) {
    session.become_interactive();
    limits.seconds.reset();
    if (!invocation.has("--quiet")) {
      print_message(
          std::format("entail {}. Type help. for help and halt. to leave.\n\n", version()));
    }
  }
  engine.run_prompt(limits);
  return ExitStatus::success;
}

ExitStatus run(const Invocation& invocation) {
  Session& session = Session::open(invocation);
  return session.run(invocation.operands, [&] { return run_goals(session, invocation); });
}

}  // namespace

Command toplevel_command() {
  return {
      .name = "",
      .summary = "Load the files and answer queries, from the terminal or from piped input.",
      .operands = "[FILE...]",
      .options = with_engine_options({{"-g", "GOAL", "run GOAL after loading; may be repeated"},
                                      {"-t", "GOAL", "run GOAL in place of the prompt"},
                                      {"-q,--quiet", "", "leave out the greeting"},
                                      {"--man-page", "", "print the man page, in roff"}}),
      .examples = {{"entail family.pl", "load a program and ask about it"},
                   {"entail -g main -t halt solve.pl -- 8",
                    "run main/0 with argv = ['8'], and end"},
                   {"echo 'member(X, [a,b]).' | entail", "print every answer, and end"}},
      .takes_program_arguments = true,
      .run = run,
  };
}

}  // namespace entail::repl
