
#include <algorithm>
#include <chrono>
#include <format>
#include <limits>

#include "repl/commands/commands.hpp"
#include "repl/commands/logic_options.hpp"

namespace entail::repl {
namespace {

constexpr double default_seconds = 60;
constexpr std::uint64_t most_jobs = 256;

// The line appears after a second.
std::function<void(std::uint64_t)> progress_on(ProgressLine& line) {
  return [&line, start = std::chrono::steady_clock::now()](std::uint64_t clauses) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (elapsed.count() < 1) return;
    line.show(
        std::format("{:.0f} s, {} clauses; Ctrl-C stops the search", elapsed.count(), clauses));
  };
}

std::optional<ProofFormat> format_of(const Invocation& invocation) {
  static constexpr std::string_view names[] = {"tstp", "text", "json", "dot", "html"};
  const std::optional<std::string> name = invocation.text("--format");
  if (!name) return std::nullopt;
  return static_cast<ProofFormat>(std::ranges::find(names, *name) - std::begin(names));
}

ExitStatus run(const Invocation& invocation) {
  LogicText problem = LogicText::from_file(invocation.operands[0]);
  ProveOptions options{
      .limits = logic_limits(invocation),
      .jobs = static_cast<unsigned>(std::min(invocation.count("--jobs").value_or(1), most_jobs)),
      .max_answers = invocation.text("--answers") == "all" ? std::numeric_limits<std::size_t>::max()
                                                           : invocation.count("--answers"),
      .format = format_of(invocation)};
  if (!options.limits.seconds) options.limits.seconds = default_seconds;
  ProgressLine progress;
  if (is_terminal(stderr)) options.on_progress = progress_on(progress);

  const std::vector<ProveResult> results = prove(std::move(problem), options);
  progress.erase();
  ExitStatus status = ExitStatus::success;
  for (const ProveResult& result : results) {
    if (result.fault) report(*result.fault);
    if (&result != results.data() && result.report.starts_with('%')) print("\n");
    print(result.report);
    status = std::max(status, exit_status_of(result.status));
  }
  return status;
}

}  // namespace

Command prove_command() {
  return {
      .name = "prove",
      .summary = "Prove or disprove a first-order problem, in TPTP or textbook notation.",
      .operands = "FILE",
      .options = {{time_limit_option.names, time_limit_option.value,
                   "give up after this long (60)"},
                  memory_limit_option,
                  {"-j,--jobs", "N", "search in N threads (1, with which a run repeats exactly)"},
                  {"--answers", "N", "give up to N answers to an existential goal, or 'all'"},
                  {"--format", "tstp|text|json|dot|html",
                   "how to print the proof (tstp for TPTP, otherwise text)"}},
      .examples = {{"entail prove fido.fol", "a numbered proof, and the answer"},
                   {"entail prove --time-limit 10 PUZ001+1.p", "the SZS status and a TSTP proof"}},
      .run = run,
  };
}

}  // namespace entail::repl
