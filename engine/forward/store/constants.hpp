// Numbers the ground terms that do not fit in a Value. Threads may share it: finding a term takes
// no lock, and adding one locks a sixteenth of the table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "engine/forward/store/memory.hpp"
#include "engine/forward/store/value.hpp"

namespace entail::forward {

// In the order in which terms of different kinds compare.
enum class Kind : std::uint8_t {
  real,
  integer,
  natural,      // from 2^63 to 2^64 - 1
  big_integer,  // any other integer, in decimal; it can be stored but not computed with
  string,
  symbol,
  compound,
};

class Constants {
 public:
  explicit Constants(Memory& memory);

  Value integer(std::int64_t number) {
    return fits_small(number) ? small_value(number) : intern_number(Kind::integer, number);
  }
  Value natural(std::uint64_t number);
  Value real(double number);
  Value text(Kind kind, std::string_view characters);
  Value symbol(std::string_view name) { return text(Kind::symbol, name); }
  Value compound(Row name_and_arguments);

  // These give the values that one call for each would, but overlap the cache misses.
  void symbols(std::span<const std::string_view> names, Value* values);
  void compounds(const Value* parts, std::size_t width, std::size_t count, Value* values);

  // Ask for the memory that interning a number with these bits, or reading these terms, will need.
  void prefetch_number(std::int64_t number) const;
  void prefetch_terms(std::span<const Value> terms) const;

  [[nodiscard]] Kind kind(Value value) const {
    return is_small(value) ? Kind::integer : entry(value).kind;
  }
  // A natural comes back with its bits unchanged.
  [[nodiscard]] std::int64_t integer_of(Value value) const {
    return is_small(value) ? small_integer(value) : entry(value).number;
  }
  [[nodiscard]] double real_of(Value value) const {
    return std::bit_cast<double>(entry(value).number);
  }
  [[nodiscard]] std::string_view text_of(Value value) const {
    const Entry& found = entry(value);
    return {found.data, found.bytes};
  }
  // The name, then the arguments.
  [[nodiscard]] Row parts_of(Value value) const {
    const Entry& found = entry(value);
    return {reinterpret_cast<const Value*>(found.data), found.bytes / sizeof(Value)};
  }

  // A total order that does not depend on when terms were added. Negative if `left` comes first.
  [[nodiscard]] int compare(Value left, Value right) const;

  // Every value that is not small has a number below count().
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == reserved; }
  static std::uint32_t number_of(Value value) { return bits(value) - bits(Value::none); }
  static Value numbered(std::size_t number) { return Value(bits(Value::none) + number); }

 private:
  static constexpr std::size_t reserved = 2;  // Value::none and Value::erased

  struct Entry {
    union {
      std::int64_t number;
      const char* data;
    };
    std::uint32_t bytes;
    Kind kind;
  };

  // A place holds 32 bits of a hash above a Value, or zero.
  using Table = Buffer<std::uint64_t>;

  struct alignas(Memory::alignment) Shard {
    std::atomic<const Table*> table = nullptr;
    alignas(Memory::alignment) std::mutex mutex;
    std::vector<std::unique_ptr<Table>> tables;  // a reader may still be in an outgrown one
    std::size_t used = 0;
    std::vector<Buffer<char>> pages;
    std::size_t page_used = 0;
  };

  [[nodiscard]] const Entry& entry(Value value) const { return *entries_.at(number_of(value)); }
  Value intern_number(Kind kind, std::int64_t number);
  Value intern(Kind kind, std::string_view bytes, std::uint64_t full_hash);
  template <class BytesOf>
  void intern_each(Kind kind, std::size_t count, const BytesOf& bytes_of, Value* values);
  [[nodiscard]] std::uint64_t* home_of(std::uint64_t full_hash) const;
  Value find(const Table* table, std::uint32_t hash, Kind kind, std::string_view bytes) const;
  Value add(Shard& shard, std::uint32_t hash, Kind kind, std::string_view bytes);
  const char* keep(Shard& shard, std::string_view bytes);
  void grow(Shard& shard);

  Memory& memory_;
  Segments<Entry> entries_;
  std::array<Shard, 16> shards_;
  alignas(Memory::alignment) std::atomic<std::size_t> count_ = reserved;
};

}  // namespace entail::forward
