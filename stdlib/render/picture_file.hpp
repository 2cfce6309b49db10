// Pictures that a Prolog program asks for by the name of a file.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/backward/machine.hpp"
#include "stdlib/render/format.hpp"

namespace entail::render {

// The format that the file's ending names.
std::optional<Format> need_picture_file(Machine& m, Cell file);

// Writes what `draw` makes in that format, whole or not at all.
Outcome write_picture(Machine& m, Cell file, const std::function<std::string(Format)>& draw);

// Turns a LayoutError into a ball.
Raised layout_error(Machine& m, const LayoutError& error);

}  // namespace entail::render
