// From the words of a command line to an Invocation.
#pragma once

#include <span>
#include <string>

#include "repl/command.hpp"

namespace entail::repl {

// Every command also takes --help and --version; with either, operands are not counted.
// Throws UsageError.
Invocation parse_command_line(const Command& command, std::span<const std::string> words);

// The command's own options, then those two.
std::vector<Option> options_of(const Command& command);

}  // namespace entail::repl
