// A derivation as text, JSON, a picture or a web page. Each form carries the title and remarks.
#pragma once

#include <string>

#include "engine/proof/derivation.hpp"
#include "stdlib/render/format.hpp"

namespace entail::render {

// Which way a derivation is read.
enum class Reading : std::uint8_t {
  premises_first,    // numbered lines that end in the conclusion, as refutations are printed
  conclusion_first,  // an indented tree, as `why` prints; a shared subproof appears once
};

// JSON is flat and takes one line:
//   {"title":…, each remark by its name, "steps":[{"id":1, "conclusion":…, "role":…, "rule":…,
//    "source":…, "premises":[ids], "bindings":{variable:value}}], "conclusions":[ids]}
// Throws LayoutError for SVG alone: a web page does without its picture if Graphviz is missing.
std::string render(const Derivation& derivation, Format format, Reading reading);

}  // namespace entail::render
