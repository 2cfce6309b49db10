#include "engine/forward/store/index.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <cstring>

namespace entail::forward {
namespace {

// Open addressing over slots that hold a key, the start of its run in a pool, and its length.
// A run has room for a power of two of entries, noted in the word before it, and moves when full.
// If the rows are final they are counted first, and each run gets just the room that it needs.
class HashIndex final : public Index {
 public:
  HashIndex(Memory& memory, std::size_t width, Columns key, bool is_final)
      : Index(memory, width, std::move(key), is_final) {}

  void find(const Value* keys, std::size_t count, Run* runs) const override {
    with_width(key_.size(), [&](auto width) {
      std::uint64_t hashes[batch_size];
      for (std::size_t i = 0; i < count; ++i) hashes[i] = hash_row(keys + i * width, width);
      const auto slot = [&](std::size_t i) { return home(hashes[i], width); };
      prefetched(count, slot, [&](std::size_t i) {
        const Shard& shard = shard_of(hashes[i]);
        if (shard.slot_count == 0) {
          runs[i] = {keys, 0};
          return;
        }
        const Value* run = shard.locate(hashes[i], keys + i * width, width) + width;
        runs[i] = {shard.pool.data() + bits(run[0]), bits(run[1])};
        __builtin_prefetch(runs[i].first);
      });
    });
  }

  void add(const Segments<Value>& rows, RowRange range, Share share) override {
    with_width(key_.size(), [&](auto width) {
      if (is_final_) lay_out(rows, range, share, width);
      for_each_own(rows, range, share, width, [&](const Selection& own) {
        const auto slot = [&](std::size_t i) { return home(own.hashes[i], width); };
        prefetched(own.count, slot, [&](std::size_t i) {
          // By now a later row's slot has arrived, and most likely tells where its entry will go.
          if (const std::size_t later = i + prefetch_distance / 2;
              later < own.count && slot(later)) {
            const Value* run = slot(later) + width;
            const Value* first = shard_of(own.hashes[later]).pool.data() + bits(run[0]);
            __builtin_prefetch(first + bits(run[1]) * entry_width());
          }
          const Value* key = &own.keys[i * width];
          Value* entry =
              is_final_ ? extend(own.hashes[i], key, width) : append(own.hashes[i], key, width);
          write_entry(own.rows + own.chosen[i] * width_, own.first + own.chosen[i], entry);
        });
      });
    });
  }

  void erase(const Value* row, RowNumber number) override {
    if (number >= covered) return;
    std::vector<Value> key(key_.size() + 1);
    extract_key(row, key.data(), key_.size());
    const std::uint64_t hash = hash_row(key.data(), key_.size());
    const Shard& shard = shard_of(hash);
    Value* run = shard.locate(hash, key.data(), key_.size()) + key_.size();
    Value* first = shard.pool.data() + bits(run[0]);
    const std::size_t count = bits(run[1]);
    Value* entry = first + count_before({first, count}, entry_width(), number) * entry_width();
    assert(bits(*entry) == number);
    std::copy(entry + entry_width(), first + count * entry_width(), entry);
    run[1] = Value(count - 1);
  }

  void clear() override {
    for (Shard& shard : shards_) shard = {};
    covered = 0;
  }

 private:
  static constexpr unsigned shard_bits = 4;

  struct alignas(Memory::alignment) Shard {
    Buffer<Value> slots;  // a start of zero marks a free one
    std::size_t slot_count = 0;
    Buffer<Value> pool;
    std::size_t keys = 0;
    std::size_t pool_used = 0;
    std::array<std::uint32_t, 33> vacant{};  // by log of room: a list of abandoned runs

    template <class Width>
    [[nodiscard]] Value* home(std::uint64_t hash, Width width) const {
      return slots.data() + (((hash << shard_bits) >> 32) * slot_count >> 32) * (width + 2);
    }

    template <class Width>
    Value* locate(std::uint64_t hash, const Value* key, Width width) const {
      Value* slot = home(hash, width);
      while (bits(slot[width]) != 0 && !same_row(slot, key, width)) {
        slot += width + 2;
        if (slot == slots.data() + slots.size()) slot = slots.data();
      }
      return slot;
    }
  };

  [[nodiscard]] const Shard& shard_of(std::uint64_t hash) const {
    return shards_[hash >> (64 - shard_bits)];
  }

  template <class Width>
  void extract_key(const Value* row, Value* key, Width width) const {
    for (std::size_t i = 0; i < width; ++i) key[i] = row[key_[i]];
  }

  template <class Width>
  [[nodiscard]] const Value* home(std::uint64_t hash, Width width) const {
    return shard_of(hash).home(hash, width);
  }

  // The rows of one batch whose keys belong to a share's shards.
  struct Selection {
    const Value* rows;
    RowNumber first;
    std::size_t count;
    std::vector<Value> keys;
    std::uint32_t chosen[batch_size];
    std::uint64_t hashes[batch_size];
  };

  template <class Width, class Visit>
  void for_each_own(const Segments<Value>& rows, RowRange range, Share share, Width width,
                    const Visit& visit) const {
    const std::size_t first_shard = share.begin(shards_.size());
    const std::size_t shard_span = share.end(shards_.size()) - first_shard;
    Selection own;
    own.keys.resize(std::min(batch_size, range.size()) * width + 1);
    for_each_batch(rows, range, [&](const Value* batch, RowNumber number, std::size_t size) {
      std::size_t count = 0;
      for (std::size_t i = 0; i < size; ++i) {
        Value* key = own.keys.data() + count * width;
        extract_key(batch + i * width_, key, width);
        const std::uint64_t hash = own.hashes[count] = hash_row(key, width);
        own.chosen[count] = i;
        count += (hash >> (64 - shard_bits)) - first_shard < shard_span;
      }
      own.rows = batch;
      own.first = number;
      own.count = count;
      visit(own);
    });
  }

  // Gives every key a slot, and an empty run with room for all its rows.
  template <class Width>
  void lay_out(const Segments<Value>& rows, RowRange range, Share share, Width width) {
    assert(range.begin == 0);
    for_each_own(rows, range, share, width, [&](const Selection& own) {
      prefetched(
          own.count, [&](std::size_t i) { return home(own.hashes[i], width); },
          [&](std::size_t i) {
            Shard& shard = shards_[own.hashes[i] >> (64 - shard_bits)];
            Value* slot = make_room(shard, own.hashes[i], &own.keys[i * width], width);
            shard.keys += bits(slot[width]) == 0;
            slot[width] = Value(bits(slot[width]) + 1);
          });
    });
    for (std::size_t at = share.begin(shards_.size()); at < share.end(shards_.size()); ++at) {
      Shard& shard = shards_[at];
      std::size_t end = 1;
      for (std::size_t start = width; start < shard.slots.size(); start += width + 2) {
        const std::size_t count = bits(shard.slots[start]);
        shard.slots[start] = Value(count == 0 ? 0 : end);
        end += count * entry_width();
      }
      if (end > UINT32_MAX) throw Exhausted{Exhaustion::memory};
      shard.pool = Buffer<Value>(memory_, end);
    }
  }

  template <class Width>
  Value* extend(std::uint64_t hash, const Value* key, Width width) const {
    Value* run = shard_of(hash).locate(hash, key, width) + width;
    const std::size_t count = bits(run[1]);
    run[1] = Value(count + 1);
    return shard_of(hash).pool.data() + bits(run[0]) + count * entry_width();
  }

  // The key's slot, which is free if the key is new.
  template <class Width>
  Value* make_room(Shard& shard, std::uint64_t hash, const Value* key, Width width) {
    if (shard.keys * 5 >= shard.slot_count * 3) grow_slots(shard, width);
    Value* slot = shard.locate(hash, key, width);
    copy_row(key, slot, width);
    return slot;
  }

  // Room for one more entry at the end of the key's run.
  template <class Width>
  Value* append(std::uint64_t hash, const Value* key, Width width) {
    Shard& shard = shards_[hash >> (64 - shard_bits)];
    Value* slot = make_room(shard, hash, key, width);
    std::size_t start = bits(slot[width]);
    const std::size_t count = bits(slot[width + 1]);
    if (start == 0) {
      ++shard.keys;
      start = new_run(shard, 1);
    } else if ((count & (count - 1)) == 0 && count == bits(shard.pool[start - 1])) {
      start = move_run(shard, start, count);
    }
    slot[width] = Value(start);
    slot[width + 1] = Value(count + 1);
    return shard.pool.data() + start + count * entry_width();
  }

  std::size_t new_run(Shard& shard, std::size_t room) {
    std::uint32_t& vacant = shard.vacant[std::countr_zero(room)];
    if (vacant != 0) return std::exchange(vacant, bits(shard.pool[vacant]));
    const std::size_t start = shard.pool_used + 1;
    const std::size_t end = start + room * entry_width();
    if (end > shard.pool.size()) grow_pool(shard, end);
    shard.pool_used = end;
    shard.pool[start - 1] = Value(room);
    return start;
  }

  std::size_t move_run(Shard& shard, std::size_t start, std::size_t count) {
    const std::size_t moved = new_run(shard, count * 2);
    std::copy_n(&shard.pool[start], count * entry_width(), &shard.pool[moved]);
    shard.pool[start] = Value{std::exchange(shard.vacant[std::countr_zero(count)], start)};
    return moved;
  }

  void grow_pool(Shard& shard, std::size_t needed) {
    if (needed > UINT32_MAX) throw Exhausted{Exhaustion::memory};
    Buffer<Value> pool(memory_, std::min<std::size_t>(needed + needed / 2 + 16, UINT32_MAX));
    std::copy_n(shard.pool.data(), shard.pool_used, pool.data());
    shard.pool = std::move(pool);
  }

  template <class Width>
  [[gnu::noinline]] void grow_slots(Shard& shard, Width width) {
    const std::size_t count = std::max<std::size_t>(shard.slot_count * 2, 8);
    const Buffer<Value> old =
        std::exchange(shard.slots, Buffer<Value>(memory_, count * (width + 2)));
    shard.slot_count = count;
    std::memset(shard.slots.data(), 0, shard.slots.size() * sizeof(Value));
    for (std::size_t at = 0; at < old.size(); at += width + 2) {
      const Value* slot = &old[at];
      if (bits(slot[width]) == 0) continue;
      copy_row(slot, shard.locate(hash_row(slot, width), slot, width), width + 2);
    }
  }

  std::array<Shard, 1 << shard_bits> shards_;
};

// Built by counting sort. A lookup is two adjacent loads, with no hash and no branch.
class DenseIndex final : public Index {
 public:
  DenseIndex(Memory& memory, std::size_t width, std::uint32_t column, std::uint32_t least,
             std::size_t span, RowNumber size)
      : Index(memory, width, {column}, true),
        least_(least),
        span_(span),
        bounds_(memory, span + 2),
        entries_(memory, size * entry_width()) {
    bounds_[0] = 0;
    bounds_[span + 1] = size;  // an empty run, for the keys that are out of range
  }

  void find(const Value* keys, std::size_t count, Run* runs) const override {
    const std::size_t width = entry_width();
    const Value* entries = entries_.data();
    const auto bounds = [&, first = bounds_.data(), least = least_, span = span_](std::size_t i) {
      return first + std::min<std::size_t>(bits(keys[i]) - least, span);
    };
    if (bounds_.size() + entries_.size() < cached_words) {
      for (std::size_t i = 0; i < count; ++i) {
        runs[i] = {entries + bounds(i)[0] * width, bounds(i)[1] - bounds(i)[0]};
      }
      return;
    }
    prefetched(count, bounds, [&](std::size_t i) {
      runs[i] = {entries + bounds(i)[0] * width, bounds(i)[1] - bounds(i)[0]};
      __builtin_prefetch(runs[i].first);
    });
  }

  void add(const Segments<Value>& rows, RowRange range, Share share) override {
    assert(range.begin == 0);
    const std::size_t first = share.begin(span_);
    const std::size_t span = share.end(span_) - first;
    RowNumber* cursors = bounds_.data() + 1 + first;
    std::fill_n(cursors, span, 0);

    RowNumber before = 0;
    const auto for_each_own = [&](const auto& visit) {
      for_each_batch(rows, range, [&](const Value* batch, RowNumber number, std::size_t size) {
        std::uint32_t chosen[batch_size];
        std::uint32_t places[batch_size];
        std::size_t count = 0;
        for (std::size_t i = 0; i < size; ++i) {
          const std::size_t place = bits(batch[i * width_ + key_[0]]) - least_;
          chosen[count] = i;
          places[count] = place - first;
          count += place - first < span;
          before += place < first;
        }
        for (std::size_t i = 0; i < count; ++i) {
          visit(cursors[places[i]], batch + chosen[i] * width_, number + chosen[i]);
        }
      });
    };
    for_each_own([](RowNumber& count, const Value*, RowNumber) { ++count; });
    for (std::size_t i = 0; i < span; ++i) before += std::exchange(cursors[i], before);
    for_each_own([&](RowNumber& next, const Value* row, RowNumber number) {
      write_entry(row, number, &entries_[next++ * entry_width()]);
    });
  }

  void erase(const Value*, RowNumber) override { assert(false); }
  void clear() override { assert(false); }

 private:
  static constexpr std::size_t cached_words = 128 * 1024;

  std::uint32_t least_;
  std::size_t span_;
  Buffer<RowNumber> bounds_;  // the run of key k lies between bounds k and k + 1
  Buffer<Value> entries_;
};

}  // namespace

Index::Index(Memory& memory, std::size_t width, Columns key, bool is_final)
    : memory_(memory), width_(width), key_(std::move(key)), is_final_(is_final) {
  for (std::uint32_t column = 0; column < width; ++column) {
    if (!std::ranges::binary_search(key_, column)) others_.push_back(column);
  }
}

std::size_t Index::offset_of(std::uint32_t column) const {
  return !is_final_ + (std::ranges::lower_bound(others_, column) - others_.begin());
}

std::unique_ptr<Index> make_hash_index(Memory& memory, std::size_t width, Columns key,
                                       bool is_final) {
  return std::make_unique<HashIndex>(memory, width, std::move(key), is_final);
}

std::unique_ptr<Index> make_dense_index(Memory& memory, std::size_t width, std::uint32_t column,
                                        const Segments<Value>& rows, RowNumber size) {
  if (size == 0) return nullptr;
  std::int32_t least = INT32_MAX;
  std::int32_t most = INT32_MIN;
  for_each_batch(rows, {0, size}, [&](const Value* batch, RowNumber, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      least = std::min(least, small_integer(batch[i * width + column]));
      most = std::max(most, small_integer(batch[i * width + column]));
    }
  });
  const std::size_t span = std::int64_t{most} - least + 1;
  // A small array beats hashing even when it is almost empty.
  const std::size_t rows_count = size;
  const std::size_t widest =
      std::max(6 * rows_count, std::min<std::size_t>(256 * rows_count, 1 << 20));
  if (span > widest) return nullptr;
  return std::make_unique<DenseIndex>(memory, width, column, least, span, size);
}

}  // namespace entail::forward
