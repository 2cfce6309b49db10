#include "repl/commands/commands.hpp"
#include "repl/commands/logic_options.hpp"

namespace entail::repl {
namespace {

ExitStatus run(const Invocation& invocation) try {
  LogicText problem = LogicText::from_file(invocation.operands[0]);
  std::optional<ClauseFormat> format;
  if (const auto name = invocation.text("--format"))
    format = name == "text" ? ClauseFormat::text : ClauseFormat::tptp;
  if (!invocation.has("--steps")) {
    print(clause_form(std::move(problem), format, logic_limits(invocation)));
    return ExitStatus::success;
  }
  const ClauseSteps steps = clause_form_steps(std::move(problem), format, logic_limits(invocation));
  print(steps.text);
  for (const Diagnostic& fault : steps.faults) report(fault);
  return steps.faults.empty() ? ExitStatus::success : ExitStatus::failure;
} catch (const LimitError& error) {
  return report_limit(error);
}

}  // namespace

Command clausify_command() {
  return {
      .name = "clausify",
      .summary = "Print the clause form of a first-order problem, with its goal negated.",
      .operands = "FILE",
      .options = {{"--steps", "", "take the nine textbook steps, and print the formula after each"},
                  {"--format", "tptp|tstp|text", "the notation to write (that of the file)"},
                  time_limit_option,
                  memory_limit_option},
      .examples = {{"entail clausify --steps fido.fol", "the working, as in the book"},
                   {"entail clausify --format tptp fido.fol", "clauses for another prover"}},
      .run = run,
  };
}

}  // namespace entail::repl
