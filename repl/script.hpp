// Programs that start with "#!".
#pragma once

#include <string>
#include <vector>

namespace entail::repl {

// If `words` are what the system passes for a script (the options of its first line, its path, its
// arguments), puts "--" after the path.
void set_script_arguments_apart(std::vector<std::string>& words);

}  // namespace entail::repl
