// Sorting terms by the standard order.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail {

struct Keyed {
  Cell key;  // dereferenced
  Cell item;
};

enum class Direction : std::uint8_t { ascending, descending };
enum class Duplicates : std::uint8_t { keep, remove };

// Stable: of equal keys, the first stays first, or stays alone.
void sort_by_key(const Heap& heap, std::vector<Keyed>& entries, Direction direction,
                 Duplicates duplicates);
Cell list_of_items(Heap& heap, std::span<const Keyed> entries);

}  // namespace entail
