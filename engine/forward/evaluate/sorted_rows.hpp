// Relations in an order that depends on nothing but their rows: column by column, numbers by value
// and text by its bytes. One pass deals the rows into parts, each small enough to be finished by
// radix sort in cache, by whichever thread takes it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/forward/store/database.hpp"

namespace entail::forward {

// Maps the values of some relations to 32-bit keys that compare as the terms do, except that
// shallower compound terms come before deeper ones.
class Ranking {
 public:
  // Throws Error if one of the terms is too long to be written.
  Ranking(Database& database, std::span<const Relation* const> relations);

  [[nodiscard]] std::uint32_t key(Value value) const {
    return is_small(value) ? bits(value) - least_small + below_small_
                           : keys_[Constants::number_of(value)];
  }

  [[nodiscard]] Value value(std::uint32_t key) const {
    if (key - below_small_ < small_count) return Value(key - below_small_ + least_small);
    return values_[key < below_small_ ? key : key - small_count];
  }

 private:
  static constexpr std::uint32_t small_count = 3U << 30;

  std::vector<std::uint32_t> keys_;  // by the number of the constant
  std::vector<Value> values_;        // in order
  std::uint32_t below_small_ = 0;
};

// Receives the rows of one part. Parts are numbered from zero, in order, and start in that order,
// but several may be in hand at once.
using PartVisitor =
    std::function<void(std::size_t part, std::size_t worker, std::span<const Value> rows)>;

// The relation must have had no row removed.
void visit_sorted(Database& database, const Ranking& ranking, const Relation& relation,
                  const PartVisitor& visit);

}  // namespace entail::forward
