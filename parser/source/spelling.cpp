#include "entail/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "parser/source/utf8.hpp"

namespace entail {
namespace {

// Nobody mistypes a longer name, and the distance takes quadratic time.
constexpr std::size_t longest_word = 200;

std::u32string folded(std::string_view word) {
  std::u32string letters;
  for (std::size_t at = 0; at < word.size();) {
    letters += utf8::to_lower(utf8::next(word, at));
  }
  return letters;
}

// Insertions, deletions, replacements and swaps of neighbours (optimal string alignment).
std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> closest_spelling(std::string_view word,
                                                 std::span<const std::string_view> candidates) {
  if (word.size() > longest_word) return std::nullopt;
  const std::u32string letters = folded(word);
  std::size_t too_far = std::min<std::size_t>(letters.size() / 3, 3) + 1;
  std::optional<std::string_view> closest;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() > longest_word) continue;
    const std::size_t distance = edit_distance(letters, folded(candidate));
    if (distance >= too_far) continue;
    too_far = distance;
    closest = candidate;
  }
  return closest;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  const std::optional<std::string_view> closest = closest_spelling(word, candidates);
  return closest ? "; did you mean '" + std::string(*closest) + "'?" : "";
}

}  // namespace entail
