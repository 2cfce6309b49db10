#include "repl/usage.hpp"

#include <format>

#include "entail/version.hpp"
#include "repl/command_line.hpp"

namespace entail::repl {
namespace {

constexpr std::string_view exit_statuses =
    "0 success, 1 the goal failed or stayed undecided, 2 an error, 130 interrupted.";

constexpr std::string_view man_page_end = R"(.SH ENVIRONMENT
.TP
.B ENTAIL_HISTORY
The history file; by default ~/.entail_history. If it is empty, no history is kept.
.TP
.B NO_COLOR
Turns off colour.
.TP
.B TPTP
The folder in which TPTP includes are sought, after that of the problem.
.SH SEE ALSO
Type \fBhelp.\fR at the prompt. The manual is in share/doc/entail; start with tutorial.md.
)";

std::string row(std::string_view label, std::string_view meaning) {
  constexpr std::size_t label_width = 22;
  if (label.size() <= label_width) return std::format("  {:{}}  {}\n", label, label_width, meaning);
  return std::format("  {}\n{}", label, row("", meaning));
}

std::string label_of(const Option& option) {
  std::string label(option.names);
  if (const std::size_t comma = label.find(','); comma != std::string::npos) {
    label.insert(comma + 1, " ");
  }
  return option.value.empty() ? label : std::format("{} {}", label, option.value);
}

std::string synopsis(const Command& command) {
  return std::format("{} [OPTION...] {}{}", full_name(command), command.operands,
                     command.takes_program_arguments ? " [-- ARGUMENT...]" : "");
}

std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char byte : text) {
    switch (byte) {
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '\\': line += "\\e"; break;
      default: line += byte;
    }
  }
  return line + '\n';
}

std::string roff_row(std::string_view label, std::string_view meaning) {
  return ".TP\n.B " + roff(label) + roff(meaning);
}

}  // namespace

std::string full_name(const Command& command) {
  return command.name.empty() ? "entail" : std::format("entail {}", command.name);
}

std::string usage(const Command& command, std::span<const Command> commands) {
  std::string text = std::format("Usage: {}\n{}\n", synopsis(command), command.summary);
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
    text += std::format("  {}\n      {}\n", example.line, example.meaning);
  }
  return std::format("{}\nExit status: {}\n", text, exit_statuses);
}

std::string man_page(std::span<const Command> commands) {
  std::string text = std::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH ENTAIL 1 \"\" \"entail {}\"\n"
      ".SH NAME\nentail \\- a logic inference engine\n.SH SYNOPSIS\n",
      version());
  for (const Command& command : commands) text += roff(synopsis(command)) + ".br\n";
  text +=
      ".SH DESCRIPTION\nProlog, first-order proving, forward chaining and search in one program.\n";
  for (const Command& command : commands) {
    text += std::format(".SS {}\n{}", full_name(command), roff(command.summary));
    for (const Option& option : command.options) text += roff_row(label_of(option), option.help);
    text += ".PP\nExamples:\n";
    for (const Example& example : command.examples) text += roff_row(example.line, example.meaning);
  }
  return std::format("{}.SH EXIT STATUS\n{}\n{}", text, exit_statuses, man_page_end);
}

}  // namespace entail::repl
