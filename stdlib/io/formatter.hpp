// The directives of format/2, as SWI-Prolog defines them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/backward/machine.hpp"

namespace entail::io {

// Appends to `out`, whose end is at `column`. Goals are called in `module`. False means that an
// error was raised; `out` then has what came before it.
bool format_text(Machine& m, Module& module, std::string_view format, Cell arguments,
                 std::int64_t column, std::string& out);

}  // namespace entail::io
