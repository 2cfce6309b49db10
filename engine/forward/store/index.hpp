// Finds the rows that have given values in some columns, the key. The rows of one key form a run of
// entries in one piece of memory, oldest first. An entry is the row's number, then its other
// columns, so a join never visits the rows themselves. A final index, over rows that will never
// change, leaves the numbers out.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/forward/store/memory.hpp"
#include "engine/forward/store/value.hpp"

namespace entail::forward {

using RowNumber = std::uint32_t;
using Columns = std::vector<std::uint32_t>;

struct Run {
  const Value* first;
  std::size_t count;
};

struct RowRange {
  RowNumber begin = 0;
  RowNumber end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

class Index {
 public:
  virtual ~Index() = default;

  [[nodiscard]] const Columns& key() const { return key_; }
  [[nodiscard]] std::size_t entry_width() const { return !is_final_ + others_.size(); }

  // Where in an entry a column that is not part of the key stands.
  [[nodiscard]] std::size_t offset_of(std::uint32_t column) const;

  // For up to batch_size keys, given one after another.
  virtual void find(const Value* keys, std::size_t count, Run* runs) const = 0;

  // Different shares of the same rows may be added by different threads at once.
  virtual void add(const Segments<Value>& rows, RowRange range, Share share) = 0;

  virtual void erase(const Value* row, RowNumber number) = 0;
  virtual void clear() = 0;

  RowNumber covered = 0;  // the rows before this one have been added

 protected:
  Index(Memory& memory, std::size_t width, Columns key, bool is_final);

  void write_entry(const Value* row, RowNumber number, Value* entry) const {
    if (!is_final_) *entry++ = Value{number};
    for (const std::uint32_t column : others_) *entry++ = row[column];
  }

  Memory& memory_;
  std::size_t width_;
  Columns key_;
  Columns others_;
  bool is_final_;
};

// The number of leading entries for which `holds`, if it holds for no later one.
template <class Predicate>
std::size_t count_while(Run run, std::size_t entry_width, const Predicate& holds) {
  if (run.count == 0 || holds(run.first + (run.count - 1) * entry_width)) return run.count;
  std::size_t low = 0;
  for (std::size_t left = run.count; left > 1; left -= left / 2) {
    low += holds(run.first + (low + left / 2 - 1) * entry_width) ? left / 2 : 0;
  }
  return low;
}

// The entries of `run` whose row numbers lie below `end`.
inline std::size_t count_before(Run run, std::size_t entry_width, RowNumber end) {
  return count_while(run, entry_width, [&](const Value* entry) { return bits(*entry) < end; });
}

// The rows of a final index are added all at once.
std::unique_ptr<Index> make_hash_index(Memory& memory, std::size_t width, Columns key,
                                       bool is_final);

// An array over the values of one column, for `size` rows that will never change. Null if the
// values are too scattered.
std::unique_ptr<Index> make_dense_index(Memory& memory, std::size_t width, std::uint32_t column,
                                        const Segments<Value>& rows, RowNumber size);

// Calls `visit(first row, its number, count)` on pieces of at most batch_size adjacent rows.
template <class Visit>
void for_each_batch(const Segments<Value>& rows, RowRange range, const Visit& visit) {
  for (std::size_t at = range.begin; at < range.end;) {
    const std::size_t end =
        std::min({at + batch_size, std::size_t{range.end}, rows.contiguous_end(at)});
    visit(rows.at(at), static_cast<RowNumber>(at), end - at);
    at = end;
  }
}

}  // namespace entail::forward
