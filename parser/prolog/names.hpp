// Enumerations whose values Prolog knows by name.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace entail::prolog {

// The names are in the order of the enumerators.
template <typename Enum, std::size_t Count>
struct Names {
  std::array<std::string_view, Count> names;

  constexpr std::string_view operator[](Enum value) const {
    return names[static_cast<std::size_t>(value)];
  }
  [[nodiscard]] constexpr std::optional<Enum> find(std::string_view name) const {
    for (std::size_t index = 0; index < Count; ++index) {
      if (names[index] == name) return static_cast<Enum>(index);
    }
    return std::nullopt;
  }
};

}  // namespace entail::prolog
