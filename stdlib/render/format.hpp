// The output formats that proofs and searches share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "entail/error.hpp"

namespace entail::render {

enum class Format : std::uint8_t { text, json, dot, svg, html };

// "text", "json", "dot", "svg" or "html".
std::optional<Format> format_named(std::string_view name);

// By the file's ending: .txt, .json, .dot or .gv, .svg, .html or .htm.
std::optional<Format> format_of_file(std::string_view path);

// Thrown when SVG is asked for and Graphviz is missing or fails. The text is for the user.
class LayoutError : public Error {
 public:
  using Error::Error;
};

}  // namespace entail::render
