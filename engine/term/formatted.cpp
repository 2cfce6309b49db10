#include "engine/term/formatted.hpp"

namespace entail {

std::string vformatted(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

}  // namespace entail
