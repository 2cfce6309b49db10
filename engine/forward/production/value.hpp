// The ground terms that production rules work on, one word each, so that equal terms are equal
// words. A small integer stands for itself; a symbol is any other atomic term, numbered by the
// host; a structure is numbered here.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace entail::production {

class Value {
 public:
  // The value of a variable that has none yet.
  constexpr Value() = default;

  static constexpr bool fits(std::int64_t number) { return (number << 2) >> 2 == number; }
  static constexpr Value integer(std::int64_t number) { return {number, Tag::integer}; }
  static constexpr Value symbol(std::uint32_t number) { return {number, Tag::symbol}; }
  static constexpr Value structure(std::uint32_t number) { return {number, Tag::structure}; }

  [[nodiscard]] constexpr bool is_bound() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool is_integer() const { return tag() == Tag::integer; }
  [[nodiscard]] constexpr bool is_structure() const { return tag() == Tag::structure; }
  [[nodiscard]] constexpr std::int64_t number() const { return bits_ >> 2; }
  [[nodiscard]] constexpr std::uint64_t bits() const { return static_cast<std::uint64_t>(bits_); }

  constexpr auto operator<=>(const Value&) const = default;

 private:
  enum class Tag : std::uint8_t { unbound, integer, symbol, structure };

  constexpr Value(std::int64_t number, Tag tag) : bits_(number << 2 | static_cast<int>(tag)) {}
  [[nodiscard]] constexpr Tag tag() const { return static_cast<Tag>(bits_ & 3); }

  std::int64_t bits_ = 0;
};

constexpr std::uint64_t hash_with(std::uint64_t hash, Value value) {
  hash = (hash ^ value.bits()) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 32);
}

constexpr std::uint64_t hash_of(std::span<const Value> values) {
  std::uint64_t hash = 0;
  for (const Value value : values) hash = hash_with(hash, value);
  return hash;
}

// Every structure that has been made, as its name followed by its arguments.
class Structures {
 public:
  Value intern(std::span<const Value> parts);

  // Valid until the next structure is interned.
  [[nodiscard]] std::span<const Value> parts_of(Value structure) const {
    const auto index = static_cast<std::size_t>(structure.number());
    return std::span(parts_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  std::vector<Value> parts_;
  std::vector<std::size_t> starts_ = {0};
  boost::unordered_flat_map<std::uint64_t, Value> by_hash_;  // a collision takes the next hash
};

}  // namespace entail::production
