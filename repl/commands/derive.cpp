#include "entail/derive.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "repl/commands/commands.hpp"
#include "repl/console.hpp"
#include "repl/signals.hpp"

namespace entail::repl {
namespace {

std::string progress_text(const DeriveProgress& progress) {
  return std::format("{:.30}: {} rows, round {}, {} MiB", progress.relation, progress.rows,
                     progress.round, progress.bytes >> 20);
}

void print_statistics(DeriveReport report) {
  std::ranges::sort(report.rules, std::greater(), &DeriveReport::Rule::seconds);
  print_message(std::format("{:>9} {:>12}  rule\n", "seconds", "new rows"));
  for (const DeriveReport::Rule& rule : report.rules) {
    print_message(std::format("{:9.3f} {:12}  {} at {}:{}\n", rule.seconds, rule.rows,
                              rule.relation, rule.file, rule.line));
  }
  print_message(std::format("reading {:.3f} s, deriving {:.3f} s, writing {:.3f} s\n",
                            report.reading_seconds, report.deriving_seconds,
                            report.writing_seconds));
}

ExitStatus run(const Invocation& invocation) {
  ProgressLine line;
  DeriveOptions options{
      .facts_folder = invocation.text("--fact-dir"),
      .output_folder = invocation.text("--output-dir"),
      .include_folders = invocation.all("--include-dir"),
      .further_files = {invocation.operands.begin() + 1, invocation.operands.end()},
      .jobs = invocation.text("--jobs") == "auto" ? 0 : invocation.count("--jobs", 0).value_or(1),
      .memory_limit = invocation.bytes("--memory-limit"),
      .time_limit = invocation.seconds("--time-limit"),
      .cancelled = &catch_interrupts(),
      .measure_rules = invocation.has("--stats"),
      .print = [&](std::string_view text) { line.erase(), print(text); },
      .warn = [&](const Diagnostic& warning) { line.erase(), report(warning); },
  };
  if (is_terminal(stderr)) {
    options.progress = [&](const DeriveProgress& now) { line.show(progress_text(now)); };
  }
  try {
    DeriveReport result = derive(invocation.operands.front(), options);
    line.erase();
    if (options.measure_rules) print_statistics(std::move(result));
    return ExitStatus::success;
  } catch (const Error& error) {
    if (!*options.cancelled) throw;
    line.erase();
    report(error.diagnostic());
    return ExitStatus::interrupted;
  }
}

}  // namespace

Command derive_command() {
  return {
      .name = "derive",
      .summary = "Apply Datalog rules or Prolog clauses to their facts until nothing new follows.",
      .operands = "FILE [TABLE...]",
      .options = {{"-F,--fact-dir", "DIR", "read .input relations from DIR/NAME.facts"},
                  {"-D,--output-dir", "DIR", "write results to DIR/NAME.csv; - prints them"},
                  {"-I,--include-dir", "DIR",
                   "look for included files in DIR too; may be repeated"},
                  {"-j,--jobs", "N", "use N threads, or with auto one for each processor"},
                  {"--memory-limit", "SIZE",
                   "stop at SIZE; by default half of the machine's memory"},
                  {"--time-limit", "S", "stop after S seconds"},
                  {"--stats", "", "report the time and the rows of each rule"}},
      .examples = {{"entail derive -F facts -D out points_to.dl", "run a Soufflé program"},
                   {"entail derive family.pl", "print every fact that the clauses imply"},
                   {"entail derive rules.pl staff.csv", "the same, with a table's rows as facts"}},
      .run = run,
  };
}

}  // namespace entail::repl
