// The slips of people who are new to Prolog, told from the line that has the syntax error.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace entail::prolog {

// Better words than describe_fault() has for the fault named `fault`, if the text around it shows
// a common slip. The fault lies `caret` terminal cells into `line`.
std::optional<std::string_view> describe_slip(std::string_view fault, std::string_view line,
                                              std::size_t caret);

}  // namespace entail::prolog
