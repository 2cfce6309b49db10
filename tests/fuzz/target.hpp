// What every target shares. A target reads any text and aborts if a property of its reader fails.
#pragma once

#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "parser/source/source.hpp"
#include "parser/source/utf8.hpp"

// Gives `skipped` or 0.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size);

namespace entail::fuzz {

inline constexpr int skipped = -1;

inline void require(bool holds, std::string_view property) {
  if (holds) return;
  std::cerr << "this property fails: " << property << '\n';
  std::abort();
}

inline void require_inside(const Source& source, const Diagnostic& diagnostic) {
  const SourcePosition end = source.position_at(source.text().size());
  const auto [line, column] = diagnostic.position;
  require(diagnostic.file == source.name() && line > 0 &&
              std::pair(line, column) <= std::pair(end.line, end.column),
          "a message has a place in the input: " + diagnostic.to_string());
}

// What `read` makes of the text, or nothing if it throws an Error, which must point into the text.
template <class Read>
auto attempt(const Source& source, Read read)
    -> std::optional<std::invoke_result_t<Read, const Source&>> {
  try {
    return read(source);
  } catch (const Error& error) {
    require_inside(source, error.diagnostic());
    return std::nullopt;
  }
}

// As attempt(), and a byte order mark and CR LF must make no difference.
template <class Read>
auto attempt_as_saved_anywhere(const Source& source, Read read) {
  const auto result = attempt(source, read);
  if (!source.text().contains('\r')) {
    std::string saved(utf8::byte_order_mark);
    for (const char byte : source.text()) (byte == '\n' ? saved += '\r' : saved) += byte;
    require(attempt(Source(source.name(), saved), read) == result,
            "a byte order mark and CR LF make no difference");
  }
  return result;
}

// The targets open no file, so they skip a text that could name one.
inline bool may_include(const Source& source) { return source.text().contains("include"); }

}  // namespace entail::fuzz
