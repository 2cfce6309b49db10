// Diagrams in the DOT language, and their layout by Graphviz.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/proof/diagram.hpp"

namespace entail::render {

struct View {
  bool upside_down = false;  // roots at the bottom and arrows reversed, as refutations are drawn
  bool captioned = true;     // with the title and remarks
  std::size_t most_vertices = SIZE_MAX;  // those nearest to the roots are drawn
};

// Vertex and arc number N get the ids "vN" and "aN".
std::string to_dot(const Diagram& diagram, const View& view);

// Runs `dot`. Throws LayoutError.
std::string to_svg(std::string_view dot);

std::string_view name_of(Tone tone);

// The vertices that no ranking arc leads to.
std::vector<VertexId> roots_of(const Diagram& diagram);

}  // namespace entail::render
