// std::format, with its implementation compiled once. A file that calls std::format itself
// instantiates every formatter, which takes g++ four seconds.
#pragma once

#include <format>
#include <string>
#include <string_view>

namespace entail {

std::string vformatted(std::string_view pattern, std::format_args arguments);

template <typename... Arguments>
std::string formatted(std::format_string<const Arguments&...> pattern,
                      const Arguments&... arguments) {
  return vformatted(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace entail
