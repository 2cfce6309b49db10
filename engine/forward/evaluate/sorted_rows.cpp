#include "engine/forward/evaluate/sorted_rows.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>
#include <ranges>

#include "engine/term/formatted.hpp"
#include "entail/error.hpp"

namespace entail::forward {
namespace {

constexpr std::size_t values_per_part = 32 * 1024;
constexpr std::size_t max_written_term = 256uz << 20;
constexpr unsigned most_digit_bits = 11;
constexpr std::size_t padding = 8;  // keeps the counters of two threads off one cache line

// Calls `visit(share, rows, count)` on all threads, each for a fixed share of the rows.
template <class Visit>
void for_each_share(Workers& workers, std::size_t shares, const Relation& relation,
                    const Visit& visit) {
  workers.for_each(shares, [&](std::size_t number, std::size_t) {
    const Share share{number, shares};
    const RowRange range{RowNumber(share.begin(relation.end())),
                         RowNumber(share.end(relation.end()))};
    for_each_batch(relation.rows(), range, [&](const Value* rows, RowNumber, std::size_t count) {
      visit(number, rows, count);
    });
  });
}

std::size_t shares_for(const Workers& workers, const Relation& relation) {
  return relation.end() < 4096 ? 1 : workers.count();
}

// Sixty-four bits of a term's place in the order, and whether more follow.
struct Chunk {
  std::uint64_t bits;
  bool goes_on;
};

// Sorts by `chunk_of(value, 0)`, then each tie by the next chunk, and so on. A term is read once
// for each chunk, where comparisons would fetch it from memory many times over.
template <class ChunkOf>
void sort_by_chunks(std::span<Value> values, const ChunkOf& chunk_of) {
  if (values.size() < 2) return;
  struct Item {
    std::uint64_t bits;
    Value value;
    bool goes_on;
  };
  std::vector<Item> all;
  all.reserve(values.size());
  for (const Value value : values) all.push_back({.value = value});
  for (std::vector<std::pair<std::span<Item>, std::size_t>> ties{{all, 0}}; !ties.empty();) {
    const auto [items, depth] = ties.back();
    ties.pop_back();
    for (Item& item : items) {
      const Chunk chunk = chunk_of(item.value, depth);
      item = {chunk.bits, item.value, chunk.goes_on};
    }
    if (!std::ranges::is_sorted(items, {}, &Item::bits)) std::ranges::sort(items, {}, &Item::bits);
    for (auto first = items.begin(), last = first; first != items.end(); first = last) {
      while (last != items.end() && last->bits == first->bits) ++last;
      if (last - first > 1 && first->goes_on) ties.emplace_back(std::span(first, last), depth + 1);
    }
  }
  std::ranges::transform(all, values.begin(), &Item::value);
}

// The kind, and then the number, or the text in sevens with their count, so that a prefix is first.
Chunk chunk_of_atomic(const Constants& constants, Value value, std::size_t depth) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  const Kind kind = constants.kind(value);
  if (depth == 0) return {static_cast<std::uint64_t>(kind), true};
  if (kind <= Kind::natural) {
    const auto number = static_cast<std::uint64_t>(constants.integer_of(value));
    return {kind == Kind::real && (number & sign) ? ~number : number ^ sign, false};
  }
  const std::string_view text = constants.text_of(value).substr(7 * (depth - 1), 8);
  Chunk chunk{text.size(), text.size() == 8};
  for (std::size_t i = 0; i < text.size() && i < 7; ++i) {
    chunk.bits |= std::uint64_t{static_cast<unsigned char>(text[i])} << (56 - 8 * i);
  }
  return chunk;
}

// The marked constants and those inside them, in layers of equal depth.
std::vector<std::vector<Value>> used_by_depth(const Constants& constants,
                                              std::vector<std::uint32_t>& marks) {
  const auto parts_of = [&](std::size_t number) {
    const Value value = Constants::numbered(number);
    return marks[number] && constants.kind(value) == Kind::compound ? constants.parts_of(value)
                                                                    : Row();
  };
  // A term is numbered after its parts.
  for (std::size_t number = marks.size(); number-- > 0;) {
    for (const Value part : parts_of(number)) {
      if (!is_small(part)) marks[Constants::number_of(part)] = 1;
    }
  }
  std::vector<std::vector<Value>> layers(1);
  for (std::size_t number = 0; number < marks.size(); ++number) {
    for (const Value part : parts_of(number)) {
      if (!is_small(part))
        marks[number] = std::max(marks[number], marks[Constants::number_of(part)] + 1);
    }
    if (layers.size() < marks[number]) layers.resize(marks[number]);
    if (marks[number]) layers[marks[number] - 1].push_back(Constants::numbered(number));
  }
  return layers;
}

// Terms share their parts, so a few rules can build one whose text no memory would hold.
void check_written_sizes(const Constants& constants, std::span<const std::vector<Value>> layers) {
  if (layers.size() == 1) return;
  std::vector<std::uint32_t> sizes(constants.count());
  for (const Value value : layers | std::views::join) {
    const Kind kind = constants.kind(value);
    std::size_t size = 1;
    if (kind == Kind::compound) {
      for (const Value part : constants.parts_of(value)) {
        size += 1 + (is_small(part) ? 1 : sizes[Constants::number_of(part)]);
      }
    } else if (kind > Kind::natural) {
      size = constants.text_of(value).size();
    }
    if (kind == Kind::compound && size > max_written_term) {
      throw Error(formatted("a derived term is longer than the limit of {} MiB when written",
                            max_written_term >> 20));
    }
    sizes[Constants::number_of(value)] = size;
  }
}

// The keys of one column.
struct Extent {
  std::uint32_t least = UINT32_MAX;
  std::uint32_t most = 0;

  void cover(Extent other) { *this = {std::min(least, other.least), std::max(most, other.most)}; }
  [[nodiscard]] unsigned bit_count() const { return std::bit_width(most - least); }
};

// Some bits of one column's keys.
struct Digit {
  std::size_t column;
  std::uint32_t least;
  unsigned shift;
  unsigned bit_count;

  [[nodiscard]] std::size_t of_key(std::uint32_t key) const {
    return (std::uint64_t{key - least} >> shift) & ((1U << bit_count) - 1);
  }
  [[nodiscard]] std::size_t of(const Value* keys) const { return of_key(bits(keys[column])); }
};

class Sorter {
 public:
  Sorter(Database& database, const Ranking& ranking, const Relation& relation)
      : database_(database),
        ranking_(ranking),
        relation_(relation),
        width_(relation.width()),
        shares_(shares_for(database.workers, relation)) {}

  void run(const PartVisitor& visit) {
    choose_digits(measure());
    deal();
    database_.workers.for_each(parts_.size(), [&](std::size_t part, std::size_t worker) {
      const Buffer<Value> keys = std::move(parts_[part]);
      const Buffer<Value> spare(database_.memory, keys.size());
      const std::span rows(sort(keys.data(), spare.data(), keys.size() / width_), keys.size());
      for (Value& value : rows) value = ranking_.value(bits(value));
      visit(part, worker, rows);
    });
  }

 private:
  [[nodiscard]] std::vector<Extent> measure() const {
    std::vector<std::vector<Extent>> shares(shares_, std::vector<Extent>(width_));
    for_each_share(database_.workers, shares_, relation_, [&](auto share, auto* rows, auto count) {
      for (std::size_t column = 0; column < width_; ++column) {
        Extent extent;
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint32_t key = ranking_.key(rows[i * width_ + column]);
          extent.cover({key, key});
        }
        shares[share][column].cover(extent);
      }
    });
    for (const std::vector<Extent>& share : shares) {
      for (std::size_t column = 0; column < width_; ++column)
        shares[0][column].cover(share[column]);
    }
    return shares[0];
  }

  // The top bits of the first column that varies choose the part.
  void choose_digits(const std::vector<Extent>& extents) {
    const unsigned part_bits = std::min<unsigned>(
        std::bit_width(relation_.end() * width_ / values_per_part), most_digit_bits);
    bool leads = true;
    for (std::size_t column = 0; column < width_; ++column) {
      const std::uint32_t least = extents[column].least;
      unsigned left = extents[column].bit_count();
      if (left > 0 && std::exchange(leads, false)) {
        const unsigned taken = std::min(left, part_bits);
        part_ = {column, least, left -= taken, taken};
      }
      for (unsigned digits = (left + most_digit_bits - 1) / most_digit_bits; digits > 0; --digits) {
        const unsigned taken = left / digits;
        digits_.push_back({column, least, left -= taken, taken});
      }
    }
  }

  // Writes the keys of each row to its part.
  void deal() {
    const Digit digit = part_;
    const std::size_t parts = 1uz << digit.bit_count;
    std::vector<std::vector<std::size_t>> counts(shares_,
                                                 std::vector<std::size_t>(parts + padding));
    for_each_share(database_.workers, shares_, relation_, [&](auto share, auto* rows, auto count) {
      std::size_t* const own = counts[share].data();
      for (std::size_t i = 0, width = width_; i < count; ++i) {
        ++own[digit.of_key(ranking_.key(rows[i * width + digit.column]))];
      }
    });
    std::vector<std::vector<Value*>> next(shares_, std::vector<Value*>(parts + padding));
    for (std::size_t part = 0; part < parts; ++part) {
      std::size_t total = 0;
      for (std::vector<std::size_t>& share : counts) total += std::exchange(share[part], total);
      Value* const start = parts_.emplace_back(database_.memory, total * width_).data();
      for (std::size_t share = 0; share < shares_; ++share) {
        next[share][part] = start + counts[share][part] * width_;
      }
    }
    for_each_share(database_.workers, shares_, relation_, [&](auto share, auto* rows, auto count) {
      with_width(width_, [&, places = next[share].data()](auto width) {
        for (const Value* row = rows; row < rows + count * width; row += width) {
          Value*& place = places[digit.of_key(ranking_.key(row[digit.column]))];
          Value* const to = std::exchange(place, place + width);
#pragma GCC unroll 4
          for (std::size_t k = 0, end = width; k < end; ++k) to[k] = Value{ranking_.key(row[k])};
        }
      });
    });
  }

  // Returns whichever of the two arrays holds the result.
  Value* sort(Value* rows, Value* spare, std::size_t count) const {
    if (count < 2) return rows;
    with_width(width_, [&](auto width) {
      for (const Digit digit : std::views::reverse(digits_)) {
        std::uint32_t places[1 << most_digit_bits];
        const std::span used(places, 1uz << digit.bit_count);
        std::ranges::fill(used, 0);
        const Value* const from = rows;
        Value* const to = spare;
        for (std::size_t i = 0; i < count; ++i) ++places[digit.of(from + i * width)];
        if (places[digit.of(from)] == count) continue;
        std::exclusive_scan(used.begin(), used.end(), used.begin(), 0U);
        for (const Value* row = from; row < from + count * width; row += width) {
          std::memcpy(to + places[digit.of(row)]++ * width, row, width * sizeof(Value));
        }
        std::swap(rows, spare);
      }
    });
    return rows;
  }

  Database& database_;
  const Ranking& ranking_;
  const Relation& relation_;
  std::size_t width_;
  std::size_t shares_;
  std::vector<Buffer<Value>> parts_;
  Digit part_{};
  std::vector<Digit> digits_;  // most significant first
};

}  // namespace

Ranking::Ranking(Database& database, std::span<const Relation* const> relations) {
  const Constants& constants = database.constants;
  if (constants.empty()) return;
  keys_.resize(constants.count());
  for (const Relation* relation : relations) {
    const std::size_t shares = shares_for(database.workers, *relation);
    for_each_share(database.workers, shares, *relation, [&](auto, auto* rows, auto count) {
      for (const Value value : std::span(rows, count * relation->width())) {
        if (is_small(value)) continue;
        const std::atomic_ref used(keys_[Constants::number_of(value)]);
        if (!used.load(std::memory_order_relaxed)) used.store(1, std::memory_order_relaxed);
      }
    });
  }
  std::vector<std::vector<Value>> layers = used_by_depth(constants, keys_);
  check_written_sizes(constants, layers);
  sort_by_chunks(layers[0], [&](Value value, std::size_t depth) {
    return chunk_of_atomic(constants, value, depth);
  });
  const auto is_below_small = [&](Value value) {
    return constants.compare(value, small_value(0)) < 0;
  };
  below_small_ = std::ranges::partition_point(layers[0], is_below_small) - layers[0].begin();

  // The parts of a compound term lie in earlier layers, and so have their keys.
  const auto chunk_of_compound = [&](Value value, std::size_t depth) -> Chunk {
    const Row parts = constants.parts_of(value);
    const std::uint64_t high = depth == 0 ? parts.size() : key(parts[2 * depth - 1]);
    return {high << 32 | (2 * depth < parts.size() ? key(parts[2 * depth]) : 0),
            2 * depth + 1 < parts.size()};
  };
  for (std::vector<Value>& layer : layers) {
    if (&layer != &layers[0]) sort_by_chunks(layer, chunk_of_compound);
    for (const Value value : layer) {
      const std::uint32_t rank = values_.size();
      keys_[Constants::number_of(value)] = rank < below_small_ ? rank : rank + small_count;
      values_.push_back(value);
    }
  }
}

void visit_sorted(Database& database, const Ranking& ranking, const Relation& relation,
                  const PartVisitor& visit) {
  if (relation.end() > 0) Sorter(database, ranking, relation).run(visit);
}

}  // namespace entail::forward
