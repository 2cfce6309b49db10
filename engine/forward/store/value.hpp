// What a column holds: any ground term, in 32 bits. Equal terms have equal values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace entail::forward {

// Read as signed, a value from -2^30 up is that integer. The rest are numbered by Constants.
enum class Value : std::uint32_t {
  none = 0x8000'0000,    // marks a free place
  erased = 0x8000'0001,  // marks a place that was in use
};

using Row = std::span<const Value>;

inline constexpr std::int32_t least_small = -(1 << 30);

constexpr std::uint32_t bits(Value value) { return static_cast<std::uint32_t>(value); }
constexpr std::int32_t small_integer(Value value) { return static_cast<std::int32_t>(value); }
constexpr bool is_small(Value value) { return small_integer(value) >= least_small; }
constexpr bool fits_small(std::int64_t number) {
  return number >= least_small && number <= INT32_MAX;
}
constexpr Value small_value(std::int64_t number) { return static_cast<Value>(number); }

// Only the high bits are well mixed.
template <class Width>
std::uint64_t hash_row(const Value* row, Width width) {
  std::uint64_t hash = 0;
  for (std::size_t column = 0; column < width; column += 2) {
    const std::uint64_t high = column + 1 < width ? bits(row[column + 1]) : 0;
    hash = (hash + (high << 32 | bits(row[column]))) * 0x9E37'79B9'7F4A'7C15;
    hash ^= hash >> 32;
  }
  return hash * 0xD6E8'FEB8'6659'FD93;
}

template <class Width>
void copy_row(const Value* from, Value* to, Width width) {
#pragma GCC unroll 4
  for (std::size_t column = 0, end = width; column < end; ++column) to[column] = from[column];
}

template <class Width>
bool same_row(const Value* left, const Value* right, Width width) {
  std::uint32_t difference = 0;
#pragma GCC unroll 4
  for (std::size_t column = 0, end = width; column < end; ++column) {
    difference |= bits(left[column]) ^ bits(right[column]);
  }
  return difference == 0;
}

// Calls `body` with the width as a compile-time constant where it is a common one.
template <class Body>
decltype(auto) with_width(std::size_t width, const Body& body) {
  switch (width) {
    case 1: return body(std::integral_constant<std::size_t, 1>());
    case 2: return body(std::integral_constant<std::size_t, 2>());
    case 3: return body(std::integral_constant<std::size_t, 3>());
    case 4: return body(std::integral_constant<std::size_t, 4>());
    default: return body(width);
  }
}

// Rows go through joins, indexes and sets this many at a time.
inline constexpr std::size_t batch_size = 512;

// How many rows ahead of a probe its cache line is asked for.
inline constexpr std::size_t prefetch_distance = 24;

// Calls `probe(i)` for each i below `count`, having asked earlier for the memory at `place(i)`.
template <class Place, class Probe>
[[gnu::always_inline]] inline void prefetched(std::size_t count, const Place& place,
                                              const Probe& probe) {
  for (std::size_t i = 0; i < count && i < prefetch_distance; ++i) __builtin_prefetch(place(i));
  for (std::size_t i = 0; i < count; ++i) {
    if (i + prefetch_distance < count) __builtin_prefetch(place(i + prefetch_distance));
    probe(i);
  }
}

// One of `count` disjoint shares of some work.
struct Share {
  std::size_t number = 0;
  std::size_t count = 1;

  // Where this share begins and ends among `total` items.
  [[nodiscard]] std::size_t begin(std::size_t total) const { return total * number / count; }
  [[nodiscard]] std::size_t end(std::size_t total) const { return total * (number + 1) / count; }
};

}  // namespace entail::forward
