// The picture of a search in each format. As text it is the table of its replay.
#pragma once

#include <string>

#include "engine/proof/diagram.hpp"
#include "stdlib/render/format.hpp"
#include "stdlib/render/graphviz.hpp"

namespace entail::render {

// Throws LayoutError for SVG alone.
std::string render(const Diagram& diagram, Format format, const View& view = {});

// The title and the remarks, each on a line.
std::string heading_text(const std::string& title, std::span<const Remark> remarks);

}  // namespace entail::render
