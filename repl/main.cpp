// Picks the command, runs it, and turns whatever goes wrong into one message and an exit status.

#include <unistd.h>

#include <algorithm>
#include <format>
#include <new>
#include <span>

#include "entail/answers.hpp"
#include "entail/spelling.hpp"
#include "entail/version.hpp"
#include "repl/command_line.hpp"
#include "repl/commands/commands.hpp"
#include "repl/console.hpp"
#include "repl/script.hpp"
#include "repl/signals.hpp"
#include "repl/usage.hpp"

namespace entail::repl {
namespace {

// In the order of --help. The first runs when no other is named.
std::vector<Command> all_commands() {
  return {
      toplevel_command(), query_command(), prove_command(),
      clausify_command(), check_command(), derive_command(),
  };
}

// A first word that is no file and nearly a command is a slip of the hand.
void refuse_mistyped_command(const std::string& word, std::span<const Command> commands) {
  std::vector<std::string_view> names;
  for (const Command& command : commands.subspan(1)) names.push_back(command.name);
  const std::string hint = did_you_mean(word, names);
  if (hint.empty() || word.starts_with('-') || word.contains('.')) return;
  if (access(word.c_str(), F_OK) == 0 || access((word + ".pl").c_str(), F_OK) == 0) return;
  throw UsageError(std::format("'{}' is neither a command nor a file{}", word, hint));
}

ExitStatus run(const Command& command, std::span<const Command> commands,
               std::span<const std::string> words) {
  if (!command.name.empty()) {
    words = words.subspan(1);
  } else if (!words.empty()) {
    refuse_mistyped_command(words.front(), commands);
  }
  const Invocation invocation = parse_command_line(command, words);
  ExitStatus status = ExitStatus::success;
  if (invocation.has("--help")) {
    print(usage(command, commands));
  } else if (invocation.has("--version")) {
    print(std::format("entail {}\n", version()));
  } else if (command.name.empty() && invocation.has("--man-page")) {
    print(man_page(commands));
  } else {
    status = command.run(invocation);
  }
  flush_output();
  return status;
}

ExitStatus run_reporting_errors(std::span<const std::string> words) {
  const std::vector<Command> commands = all_commands();
  const auto named = std::ranges::find(commands, words.empty() ? "" : words[0], &Command::name);
  const Command& command = named == commands.end() ? commands.front() : *named;
  try {
    return run(command, commands, words);
  } catch (const GaveUp& stop) {
    print_message(std::format("entail: {}\n", stop.what()));
    return stop.reason() == GaveUp::Reason::cancelled ? ExitStatus::interrupted
                                                      : ExitStatus::failure;
  } catch (const UsageError& error) {
    report(error.diagnostic());
    print_message(std::format("Try '{} --help'.\n", full_name(command)));
  } catch (const Error& error) {
    report(error.diagnostic());
  } catch (const std::bad_alloc&) {
    print_message("entail: error: out of memory\n");
  } catch (const std::exception& error) {
    report({.message = error.what()});
  }
  return ExitStatus::error;
}

}  // namespace
}  // namespace entail::repl

int main(int count, char** words) {
  entail::repl::reserve_standard_descriptors();
  entail::repl::handle_failed_writes();
  std::vector<std::string> arguments(words + 1, words + count);
  entail::repl::set_script_arguments_apart(arguments);
  return static_cast<int>(entail::repl::run_reporting_errors(arguments));
}
