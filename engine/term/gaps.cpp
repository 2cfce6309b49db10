#include "engine/term/gaps.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace entail {

std::byte* Gaps::take(std::size_t bytes) {
  const auto fit =
      std::ranges::find_if(sizes_, [&](const auto& gap) { return gap.second >= bytes; });
  if (fit == sizes_.end()) return nullptr;
  auto gap = sizes_.extract(fit);
  std::byte* const block = gap.key();
  gap.key() += bytes;
  gap.mapped() -= bytes;
  if (gap.mapped() > 0) sizes_.insert(std::move(gap));
  total_ -= bytes;
  return block;
}

void Gaps::give(std::span<std::byte> block) noexcept {
  const auto join_next = [&](auto gap) {
    const auto next = std::next(gap);
    if (next == sizes_.end() || gap->first + gap->second != next->first) return;
    gap->second += next->second;
    sizes_.erase(next);
  };
  try {
    const auto gap = sizes_.emplace(block.data(), block.size()).first;
    total_ += block.size();
    join_next(gap);
    if (gap != sizes_.begin()) join_next(std::prev(gap));
  } catch (const std::bad_alloc&) {
    // Destructors call this.
  }
}

}  // namespace entail
