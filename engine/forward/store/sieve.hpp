// Spares a large set most of the probes for rows that it lacks, which are the bulk of the work in a
// cyclic join. A Bloom filter of one byte a row stays in cache where the set does not. It is built
// only once the misses so far would have paid for it, and passed over while most probes hit.
#pragma once

#include <atomic>
#include <cstdint>

#include "engine/forward/store/index.hpp"
#include "engine/forward/store/row_set.hpp"

namespace entail::forward {

class Sieve {
 public:
  // A smaller set fits in cache by itself.
  static constexpr std::size_t fewest_rows = 1 << 16;

  // `set` holds the first `size` of `rows`, and neither will change.
  Sieve(Memory& memory, const RowSet& set, const Segments<Value>& rows, RowNumber size,
        std::size_t width)
      : memory_(memory), set_(set), rows_(rows), size_(size), width_(width) {}

  // As RowSet::contains. Threads may call it together.
  void contains(const Value* rows, std::size_t count, bool* found);

 private:
  void build();
  void sift(const Value* rows, std::size_t count, bool* found) const;
  [[nodiscard]] std::uint64_t& word_of(std::uint64_t hash) const {
    return words_[(hash >> 32) * words_.size() >> 32];
  }

  Memory& memory_;
  const RowSet& set_;
  const Segments<Value>& rows_;
  RowNumber size_;
  std::size_t width_;
  Buffer<std::uint64_t> words_;
  std::atomic<bool> is_built_ = false;
  alignas(Memory::alignment) std::atomic<std::int64_t> surplus_ = 0;  // of misses over hits
  std::atomic<bool> has_builder_ = false;
};

}  // namespace entail::forward
