// "Did you mean ...?"
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace entail {

// The candidate that `word` most likely misspells, if any is close. Case is ignored, and the
// first of equally close candidates wins.
std::optional<std::string_view> closest_spelling(std::string_view word,
                                                 std::span<const std::string_view> candidates);

// "; did you mean 'candidate'?" to end a message with, or nothing if no candidate is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace entail
