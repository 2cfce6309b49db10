#include "engine/forward/production/value.hpp"

#include <algorithm>

namespace entail::production {

Value Structures::intern(std::span<const Value> parts) {
  const Value next = Value::structure(static_cast<std::uint32_t>(starts_.size() - 1));
  for (std::uint64_t hash = hash_of(parts);; ++hash) {
    const auto [entry, is_new] = by_hash_.try_emplace(hash, next);
    if (is_new) break;
    if (std::ranges::equal(parts_of(entry->second), parts)) return entry->second;
  }
  parts_.append_range(parts);
  starts_.push_back(parts_.size());
  return next;
}

std::size_t Structures::bytes() const {
  return (parts_.capacity() + starts_.capacity() + 2 * by_hash_.bucket_count()) * sizeof(Value);
}

}  // namespace entail::production
