// A small term can stand for an enormous tree, by sharing its parts or by being cyclic. Whatever
// must walk a term as a tree asks here first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail {

inline constexpr std::size_t largest_unfolding = 1 << 20;

// True if `term`, as a tree, has more than `most` subterms and more than the heap has cells, which
// no term without sharing does.
inline bool unfolds_hugely(const Heap& heap, Cell term, std::size_t most = largest_unfolding) {
  std::size_t left = std::max(most, heap.used_cells());
  for (std::vector<Cell> pending{term}; !pending.empty();) {
    const std::span<const Cell> arguments = deref(pending.back()).arguments();
    pending.pop_back();
    if (arguments.size() > left) return true;
    left -= arguments.size();
    pending.insert(pending.end(), arguments.rbegin(), arguments.rend());
  }
  return false;
}

}  // namespace entail
