#include "stdlib/render/format.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace entail::render {

std::optional<Format> format_named(std::string_view name) {
  static constexpr std::array<std::string_view, 5> names = {"text", "json", "dot", "svg", "html"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Format>(found - names.begin());
}

std::optional<Format> format_of_file(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  std::string ending(path.substr(dot + 1));
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (ending == "txt") return Format::text;
  if (ending == "gv") return Format::dot;
  if (ending == "htm") return Format::html;
  return format_named(ending);
}

}  // namespace entail::render
