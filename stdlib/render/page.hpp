// A diagram as one web page that needs nothing else: the picture, an outline that folds and
// unfolds, and the replay if there are frames. page.js reads the JSON of to_json().
#pragma once

#include <string>

#include "engine/proof/diagram.hpp"
#include "stdlib/render/graphviz.hpp"

namespace entail::render {

std::string to_json(const Diagram& diagram);

// Where the picture cannot be laid out, the page says why in its place.
std::string to_page(const Diagram& diagram, View view);

}  // namespace entail::render
