
#include <format>

#include "repl/commands/commands.hpp"
#include "repl/commands/logic_options.hpp"

namespace entail::repl {
namespace {

ExitStatus run(const Invocation& invocation) try {
  const std::vector<std::string>& files = invocation.operands;
  if (files[0] == "-" && files[1] == "-")
    throw UsageError("only one of the two can be standard input");
  LogicText problem = LogicText::from_file(files[0]);
  LogicText proof = LogicText::from_file(files[1]);
  const ProofCheck result =
      check_proof(std::move(problem), std::move(proof), logic_limits(invocation));
  if (result.fault) {
    report(*result.fault);
    return ExitStatus::failure;
  }
  std::string proved;
  for (const ProofStatus status : result.proved)
    proved.append(proved.empty() ? "" : ", ").append(szs_name(status));
  print(std::format("Verified: all {} steps hold, and prove {}.\n", result.steps, proved));
  return ExitStatus::success;
} catch (const LimitError& error) {
  return report_limit(error);
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Verify every step of a TSTP proof against its problem.",
      .operands = "PROBLEM PROOF",
      .options = {time_limit_option, memory_limit_option},
      .examples = {{"entail prove PUZ001+1.p | entail check PUZ001+1.p -", "prove, then verify"}},
      .run = run,
  };
}

}  // namespace entail::repl
