#include "engine/forward/production/fact.hpp"

#include <algorithm>

namespace entail::production {

void Index::erase(Stamped entry) {
  const auto found = buckets_.find(key_at(positions_, *entry.fact));
  auto& [entries, first, erased] = found->second;
  if (erased + 1 == entries.size()) return buckets_.erase(found);

  std::ranges::lower_bound(entries, entry.time, {}, &Stamped::time)->fact = nullptr;
  ++erased;
  // Rules mostly take the newest fact or the oldest, so neither end may hide behind erased entries.
  for (; entries.back().fact == nullptr; --erased) entries.pop_back();
  while (entries[first].fact == nullptr) ++first;
  if (2 * erased > entries.size()) {
    const auto is_erased = [](const Stamped& other) { return other.fact == nullptr; };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_erased), entries.end());
    first = erased = 0;
  }
}

}  // namespace entail::production
