#include "repl/usage.hpp"

#include <fmt/core.h>

#include "repl/command_line.hpp"

namespace entail::repl {
namespace {

std::string row(std::string_view label, std::string_view meaning) {
  constexpr std::size_t label_width = 22;
  if (label.size() <= label_width) return fmt::format("  {:{}}  {}\n", label, label_width, meaning);
  return fmt::format("  {}\n{}", label, row("", meaning));
}

std::string label_of(const Option& option) {
  std::string label(option.names);
  if (const std::size_t comma = label.find(','); comma != std::string::npos) {
    label.insert(comma + 1, " ");
  }
  return option.value.empty() ? label : fmt::format("{} {}", label, option.value);
}

}  // namespace

std::string full_name(const Command& command) {
  return command.name.empty() ? "entail" : fmt::format("entail {}", command.name);
}

std::string usage(const Command& command, std::span<const Command> commands) {
  std::string text =
      fmt::format("Usage: {} [OPTION...] {}{}\n{}\n", full_name(command), command.operands,
                  command.takes_program_arguments ? " [-- ARGUMENT...]" : "", command.summary);
  if (command.name.empty()) {
    text += "\nCommands, each with its own --help:\n";
    for (const Command& other : commands) {
      if (!other.name.empty()) text += row(other.name, other.summary);
    }
  }
  text += "\nOptions:\n";
  for (const Option& option : options_of(command)) text += row(label_of(option), option.help);
  text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  {}\n      {}\n", example.line, example.meaning);
  }
  return text + "\nExit status: 0 success, 1 the goal failed or stayed undecided, 2 an error.\n";
}

}  // namespace entail::repl
