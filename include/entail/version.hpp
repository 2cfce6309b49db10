#pragma once

#include <string_view>

namespace entail {

// MAJOR.MINOR.PATCH
std::string_view version();

}  // namespace entail
