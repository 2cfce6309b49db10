// Trace tables as text.
#pragma once

#include <string>

#include "engine/proof/diagram.hpp"

namespace entail::render {

// Aligned columns under their headings or, where that would be too wide, a paragraph for each row.
std::string table_text(const TraceTable& table);

}  // namespace entail::render
