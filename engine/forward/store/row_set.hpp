// The set that keeps a relation free of repeats. Rows of up to four columns lie in buckets of one
// cache line, so a probe is one prefetched miss and a few vector comparisons, with no branch on
// whether the row is new. The table is cut into shards, which grow in cache and one at a time, and
// which threads can fill side by side.
#pragma once

#include <array>
#include <cstdint>

#include "engine/forward/store/memory.hpp"
#include "engine/forward/store/value.hpp"

namespace entail::forward {

// Rows are passed one after another in a flat array.
class RowSet {
 public:
  static constexpr unsigned shard_bits = 5;
  static constexpr std::size_t shard_count = 1 << shard_bits;

  RowSet(Memory& memory, std::size_t width) : memory_(memory), width_(width) {}

  static std::size_t shard_of(std::uint64_t hash) { return hash >> (64 - shard_bits); }

  // Adds the rows, moves those that were new to the front, and returns their number.
  // Threads may call this together only for rows of different shards.
  std::size_t insert(Value* rows, std::size_t count);

  // The same for any rows from any number of threads. `spare` has room for a copy of the rows.
  std::size_t insert_shared(Value* rows, std::size_t count, Value* spare);

  // For up to batch_size rows.
  void contains(const Value* rows, std::size_t count, bool* found) const;

  void erase(const Value* row);
  void clear();

 private:
  struct alignas(Memory::alignment) Shard {
    Buffer<Value> buckets;
    std::size_t room = 0;  // rows that may be added before it grows
    std::size_t bucket_count = 0;

    [[nodiscard]] std::size_t home(std::uint64_t hash) const {
      return ((hash << shard_bits) >> 32) * bucket_count >> 32;
    }
  };

  struct alignas(Memory::alignment) Lock {
    std::mutex mutex;
  };

  struct Place;

  template <class Width>
  static Place locate(const Shard& shard, std::uint64_t hash, const Value* row, Width width);
  template <class Width, class Probe>
  void probe_each(const Value* rows, std::size_t count, Width width, const Probe& probe) const;
  template <class Width>
  void grow(Shard& shard, Width width);
  std::size_t insert(const Value* rows, std::size_t count, Value* fresh);

  Memory& memory_;
  std::size_t width_;
  std::array<Shard, shard_count> shards_;
  std::array<Lock, shard_count> locks_;
};

}  // namespace entail::forward
