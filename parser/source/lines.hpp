// A line ends with LF, with CR LF, or with CR alone.
#pragma once

#include <cstddef>
#include <string_view>

namespace entail {

constexpr bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

// True if the byte at `at` is the last of a line end.
constexpr bool completes_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
}

}  // namespace entail
