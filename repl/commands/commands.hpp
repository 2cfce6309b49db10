// Each command is defined in the file of its name, and listed in main.cpp.
#pragma once

#include "repl/command.hpp"

namespace entail::repl {

Command toplevel_command();
Command query_command();
Command prove_command();
Command clausify_command();
Command check_command();
Command derive_command();

}  // namespace entail::repl
