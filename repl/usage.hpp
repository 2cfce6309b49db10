// The text of --help, and the man page.
#pragma once

#include <span>
#include <string>

#include "repl/command.hpp"

namespace entail::repl {

// The help of the unnamed command also lists the others.
std::string usage(const Command& command, std::span<const Command> commands);

// The same for all the commands, in roff.
std::string man_page(std::span<const Command> commands);

// "entail" or "entail prove".
std::string full_name(const Command& command);

}  // namespace entail::repl
