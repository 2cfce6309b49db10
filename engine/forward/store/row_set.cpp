#include "engine/forward/store/row_set.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <numeric>
#include <thread>
#include <vector>

namespace entail::forward {
namespace {

// A bucket stores its rows column by column, and fills from the front.
constexpr std::size_t rows_per_bucket(std::size_t width) { return width > 4 ? 1 : 16 / width; }
constexpr std::size_t bucket_size(std::size_t width) { return width > 4 ? width : 16; }

// Bit i tells whether values[i] is `wanted`.
template <std::size_t count>
unsigned equal_lanes(const Value* values, Value wanted) {
  unsigned lanes = 0;
#ifdef __SSE2__
  if constexpr (count >= 4) {
    const __m128i pattern = _mm_set1_epi32(small_integer(wanted));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; i += 4) {
      const std::size_t first = std::min(i, count - 4);
      const __m128i four = _mm_loadu_si128(reinterpret_cast<const __m128i*>(values + first));
      lanes |= _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(four, pattern))) << first;
    }
    return lanes;
  }
#endif
  for (std::size_t i = 0; i < count; ++i) lanes |= unsigned{values[i] == wanted} << i;
  return lanes;
}

template <class Width>
constexpr std::size_t lane_count = rows_per_bucket(Width::value);
template <>
constexpr std::size_t lane_count<std::size_t> = 1;

template <class Width>
void copy_strided(const Value* from, std::size_t from_stride, Value* to, std::size_t to_stride,
                  Width width) {
#pragma GCC unroll 4
  for (std::size_t column = 0, end = width; column < end; ++column) {
    to[column * to_stride] = from[column * from_stride];
  }
}

}  // namespace

// The first column of the row, or of the free place where it belongs.
struct RowSet::Place {
  Value* first;
  bool found;
};

template <class Width>
[[gnu::always_inline]] inline RowSet::Place RowSet::locate(const Shard& shard, std::uint64_t hash,
                                                           const Value* row, Width width) {
  constexpr std::size_t lanes = lane_count<Width>;
  for (std::size_t at = shard.home(hash);; at = (at + 1) & (shard.bucket_count - 1)) {
    Value* bucket = shard.buckets.data() + at * bucket_size(width);
    unsigned same = equal_lanes<lanes>(bucket, row[0]);
#pragma GCC unroll 4
    for (std::size_t column = 1, end = width; column < end; ++column) {
      same &= equal_lanes<lanes>(bucket + column * lanes, row[column]);
    }
    const unsigned settled = same | equal_lanes<lanes>(bucket, Value::none);
    if (settled != 0) [[likely]] {
      return {bucket + std::countr_zero(settled), same != 0};
    }
  }
}

template <class Width, class Probe>
[[gnu::always_inline]] inline void RowSet::probe_each(const Value* rows, std::size_t count,
                                                      Width width, const Probe& probe) const {
  std::uint64_t hashes[batch_size];
  for (std::size_t i = 0; i < count; ++i) hashes[i] = hash_row(rows + i * width, width);
  const auto bucket = [&](std::size_t i) {
    const Shard& shard = shards_[shard_of(hashes[i])];
    return shard.buckets.data() + shard.home(hashes[i]) * bucket_size(width);
  };
  prefetched(count, bucket, [&](std::size_t i) { probe(i, hashes[i]); });
}

template <class Width>
[[gnu::noinline]] void RowSet::grow(Shard& shard, Width width) {
  constexpr std::size_t lanes = lane_count<Width>;
  Shard grown{.bucket_count = std::max<std::size_t>(shard.bucket_count * 2, 2)};
  grown.buckets = Buffer<Value>(memory_, grown.bucket_count * bucket_size(width));
  grown.room = grown.bucket_count * lanes * 3 / 4;
  for (std::size_t at = 0; at < grown.bucket_count; ++at) {
    std::fill_n(&grown.buckets[at * bucket_size(width)], bucket_size(width), Value::none);
  }

  // Rows are first gathered without a branch. Counting them into place spares reading a bucket
  // straight after a write to it, which would stall.
  constexpr std::size_t buckets_at_once = 64;
  std::vector<std::uint8_t> counts(grown.bucket_count);
  std::vector<Value> gathered(std::min(buckets_at_once, shard.bucket_count) * lanes * width);
  std::uint8_t* const filled = counts.data();
  Value* const buckets = grown.buckets.data();
  for (std::size_t from = 0; from < shard.bucket_count;) {
    Value* end = gathered.data();
    for (const std::size_t last = std::min(from + buckets_at_once, shard.bucket_count); from < last;
         ++from) {
      const Value* bucket = shard.buckets.data() + from * bucket_size(width);
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        copy_strided(bucket + lane, lanes, end, 1, width);
        end += bits(bucket[lane]) - bits(Value::none) > 1 ? std::size_t{width} : 0;
      }
    }
    for (const Value* row = gathered.data(); row != end; row += width) {
      std::size_t to = grown.home(hash_row(row, width));
      while (filled[to] == lanes) to = (to + 1) & (grown.bucket_count - 1);
      copy_strided(row, 1, buckets + to * bucket_size(width) + filled[to]++, lanes, width);
    }
    grown.room -= (end - gathered.data()) / width;
  }
  shard = std::move(grown);
}

// `fresh` may be `rows` itself.
std::size_t RowSet::insert(const Value* rows, std::size_t count, Value* fresh) {
  return with_width(width_, [&](auto width) {
    Value discarded[16];
    Value* out = fresh;
    for (std::size_t done = 0; done < count; done += batch_size) {
      const Value* batch = rows + done * width;
      const std::size_t size = std::min(batch_size, count - done);
      probe_each(batch, size, width, [&](std::size_t i, std::uint64_t hash) {
        const Value* row = batch + i * width;
        Shard& shard = shards_[shard_of(hash)];
        if (shard.room == 0) [[unlikely]] {
          grow(shard, width);
        }
        // A repeat is written too, but to no purpose: a branch could not be predicted.
        const Place place = locate(shard, hash, row, width);
        constexpr std::size_t lanes = lane_count<decltype(width)>;
        Value* const targets[] = {place.first, lanes > 1 ? discarded : place.first};
        copy_strided(row, 1, targets[place.found], lanes, width);
        copy_row(row, out, width);
        out += !place.found * width;
        shard.room -= !place.found;
      });
    }
    return static_cast<std::size_t>(out - fresh) / width;
  });
}

std::size_t RowSet::insert(Value* rows, std::size_t count) { return insert(rows, count, rows); }

std::size_t RowSet::insert_shared(Value* rows, std::size_t count, Value* spare) {
  std::array<std::uint32_t, shard_count + 1> starts{};
  with_width(width_, [&](auto width) {
    std::vector<std::uint8_t> shard(count);
    for (std::size_t i = 0; i < count; ++i) {
      shard[i] = shard_of(hash_row(rows + i * width, width));
      ++starts[shard[i] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    auto next = starts;
    for (std::size_t i = 0; i < count; ++i) {
      copy_row(rows + i * width, spare + next[shard[i]]++ * width, width);
    }
  });

  // A shard that is busy, perhaps growing, is left for the second pass.
  std::size_t fresh = 0;
  std::array<bool, shard_count> done{};
  for (const bool wait : {false, true}) {
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
      const std::size_t size = starts[shard + 1] - starts[shard];
      if (done[shard] || size == 0) continue;
      std::unique_lock lock(locks_[shard].mutex, std::try_to_lock);
      if (!lock && !wait) continue;
      while (!lock && !lock.try_lock()) std::this_thread::yield();
      fresh += insert(spare + starts[shard] * width_, size, rows + fresh * width_);
      done[shard] = true;
    }
  }
  return fresh;
}

void RowSet::contains(const Value* rows, std::size_t count, bool* found) const {
  with_width(width_, [&](auto width) {
    probe_each(rows, count, width, [&](std::size_t i, std::uint64_t hash) {
      const Shard& shard = shards_[shard_of(hash)];
      found[i] = shard.bucket_count > 0 && locate(shard, hash, rows + i * width, width).found;
    });
  });
}

void RowSet::erase(const Value* row) {
  with_width(width_, [&](auto width) {
    const std::uint64_t hash = hash_row(row, width);
    const Shard& shard = shards_[shard_of(hash)];
    if (shard.bucket_count == 0) return;
    const Place place = locate(shard, hash, row, width);
    if (place.found) *place.first = Value::erased;
  });
}

void RowSet::clear() {
  for (Shard& shard : shards_) {
    if (shard.bucket_count > 0) shard = {};
  }
}

}  // namespace entail::forward
