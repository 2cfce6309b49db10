#include "engine/forward/store/sieve.hpp"

#include <algorithm>
#include <memory>

namespace entail::forward {
namespace {

// Three bits of one word let about one absent row in twenty through.
std::uint64_t bits_of(std::uint64_t hash) {
  const auto bit = [&](unsigned shift) { return std::uint64_t{1} << (hash >> shift & 63); };
  return bit(26) | bit(20) | bit(14);
}

}  // namespace

void Sieve::contains(const Value* rows, std::size_t count, bool* found) {
  const bool pays = surplus_.load(std::memory_order_relaxed) > size_ / 4;
  if (pays && is_built_.load(std::memory_order_acquire)) {
    sift(rows, count, found);
  } else {
    set_.contains(rows, count, found);
    // The other threads go on without the filter meanwhile.
    if (pays && !has_builder_.exchange(true)) build();
  }
  const std::int64_t hits = std::count(found, found + count, true);
  surplus_.fetch_add(static_cast<std::int64_t>(count) - 2 * hits, std::memory_order_relaxed);
}

void Sieve::build() {
  words_ = Buffer<std::uint64_t>(memory_, size_ / sizeof(std::uint64_t) + 1);
  std::fill_n(words_.data(), words_.size(), 0);
  for_each_batch(rows_, {0, size_}, [&](const Value* batch, RowNumber, std::size_t count) {
    with_width(width_, [&](auto width) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t hash = hash_row(batch + i * width, width);
        word_of(hash) |= bits_of(hash);
      }
    });
  });
  is_built_.store(true, std::memory_order_release);
}

void Sieve::sift(const Value* rows, std::size_t count, bool* found) const {
  const auto candidates = std::make_unique_for_overwrite<Value[]>(count * width_);
  std::uint32_t places[batch_size];
  std::size_t passed = 0;
  with_width(width_, [&](auto width) {
    std::uint64_t hashes[batch_size];
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = hash_row(rows + i * width, width);
      __builtin_prefetch(&word_of(hashes[i]));
    }
    for (std::size_t i = 0; i < count; ++i) {
      places[passed] = i;
      passed += (bits_of(hashes[i]) & ~word_of(hashes[i])) == 0;
    }
    for (std::size_t i = 0; i < passed; ++i) {
      copy_row(rows + places[i] * width, &candidates[i * width], width);
    }
  });
  bool is_present[batch_size];
  set_.contains(candidates.get(), passed, is_present);
  std::fill_n(found, count, false);
  for (std::size_t i = 0; i < passed; ++i) found[places[i]] = is_present[i];
}

}  // namespace entail::forward
