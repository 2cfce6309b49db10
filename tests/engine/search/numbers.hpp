// The states and labels of these tests are numbers.
#pragma once

#include <string>

#include "engine/search/journal.hpp"

namespace entail::search::testing {

inline int number_in(Bytes bytes) { return std::stoi(std::string(bytes)); }

inline Journal::Settings plain_names(std::size_t most_drawn) {
  const auto same = [](Bytes bytes) { return std::string(bytes); };
  return {same, same, true, most_drawn};
}

}  // namespace entail::search::testing
