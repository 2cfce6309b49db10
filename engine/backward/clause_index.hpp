// What growing a ClauseTable needs to know about its indexes.
#pragma once

#include <algorithm>

#include "engine/backward/clause_table.hpp"

namespace entail {

// A search checks only the keys of arguments. Were other rows in the chain of an index that looks
// deeper, it could rest on one of them, and follow that to another chain when the index grows. So
// such an index gives each hash a bucket of its own, by linear probing.
inline bool looks_inside(const ClauseIndex& index) {
  return std::ranges::any_of(index.columns, [](auto column) { return column.inner != 0; });
}

inline std::size_t buckets_for(const ClauseIndex& index, std::size_t rows) {
  return looks_inside(index) ? 2 * rows : rows;
}

}  // namespace entail
