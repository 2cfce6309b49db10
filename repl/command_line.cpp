#include "repl/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <format>

#include "entail/spelling.hpp"

namespace entail::repl {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
  }
  return parts;
}

[[noreturn]] void refuse_option(std::string_view word, std::span<const Option> options) {
  word = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const Option& option : options) {
    for (const std::string_view name : split(option.names, ',')) names.push_back(name);
  }
  throw UsageError(std::format("unknown option '{}'{}", word, did_you_mean(word, names)));
}

void check_choice(std::string_view name, const Option& option, std::string_view value) {
  const std::vector<std::string_view> choices = split(option.value, '|');
  if (choices.size() < 2 || std::ranges::contains(choices, value)) return;
  throw UsageError(std::format("{} takes {}, not '{}'{}", name, option.value, value,
                               did_you_mean(value, choices)));
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  const std::vector<std::string_view> wanted = split(command.operands, ' ');
  if (operands.size() < wanted.size() && !wanted[operands.size()].starts_with('[')) {
    throw UsageError(std::format("{} is missing", wanted[operands.size()]));
  }
  if (operands.size() > wanted.size() && !command.operands.contains("...")) {
    throw UsageError(std::format("unexpected argument '{}'", operands[wanted.size()]));
  }
}

// Fills in the options and returns the words that are left.
std::vector<std::string> take_options(std::span<const Option> options,
                                      std::span<const std::string> words, Invocation& invocation) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Option& option : options) {
    const std::string names(option.names);
    if (option.value.empty()) {
      parser.add_flag(names)->disable_flag_override();
    } else {
      parser.add_option(names)->type_name(std::string(option.value))->take_all();
    }
  }
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const Option& option : options) {
    const std::string_view name = split(option.names, ',').back();
    invocation.options[name] = parser.get_option(std::string(name))->results();
    for (const std::string& value : invocation.all(name)) check_choice(name, option, value);
  }
  return parser.remaining();
}

bool looks_like_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' &&
         (word[1] == '-' || std::isalpha(static_cast<unsigned char>(word[1])));
}

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({"-h,--help", "", "show this help"});
  options.push_back({"--version", "", "show the version"});
  return options;
}

Invocation parse_command_line(const Command& command, std::span<const std::string> words) {
  const std::vector<Option> options = options_of(command);
  const auto dashes = std::ranges::find(words, "--");
  Invocation invocation;
  invocation.operands = take_options(options, {words.begin(), dashes}, invocation);
  for (const std::string& word : invocation.operands) {
    if (looks_like_option(word)) refuse_option(word, options);
  }
  if (dashes != words.end()) {
    std::vector<std::string>& rest =
        command.takes_program_arguments ? invocation.program_arguments : invocation.operands;
    rest.insert(rest.end(), dashes + 1, words.end());
  }
  if (!invocation.has("--help") && !invocation.has("--version")) {
    check_operands(command, invocation.operands);
  }
  return invocation;
}

}  // namespace entail::repl
