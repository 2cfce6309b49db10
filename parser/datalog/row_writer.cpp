#include "parser/datalog/row_writer.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace entail::datalog {
namespace {

using forward::Value;

// Short text is copied as one block of this size, whatever its length.
constexpr std::size_t block = 32;

// Text that grows without being cleared first, and counts towards the memory limit.
class Text {
 public:
  explicit Text(forward::Memory& memory) : memory_(&memory) {}

  // At least `bytes` of room at the end.
  char* room(std::size_t bytes) {
    if (size_ + bytes > data_.size()) [[unlikely]] {
      forward::Buffer<char> larger(*memory_, std::max<std::size_t>(2 * (size_ + bytes), 4096));
      std::copy_n(data_.data(), size_, larger.data());
      data_ = std::move(larger);
    }
    return data_.data() + size_;
  }
  void end_at(const char* end) { size_ = end - data_.data(); }
  void clear() { size_ = 0; }
  [[nodiscard]] std::string_view view() const { return {data_.data(), size_}; }

 private:
  forward::Memory* memory_;
  forward::Buffer<char> data_;
  std::size_t size_ = 0;
};

// Passes on the texts of parts in order. Whichever thread supplies the next part writes it, and any
// that wait behind it, while the others carry on formatting.
class Sequencer {
 public:
  Sequencer(const Write& write, forward::Database& database)
      : write_(write), workers_(database.workers), memory_(database.memory) {}

  Text blank() {
    std::unique_lock lock(mutex_);
    // Formatting is faster than writing, and must not run far ahead.
    while (is_writing_ && waiting_.size() > 2 * workers_.count() && !workers_.failing()) {
      written_.wait_for(lock, std::chrono::milliseconds(10));
    }
    if (spare_.empty()) return Text(memory_);
    Text text = std::move(spare_.back());
    spare_.pop_back();
    return text;
  }

  void supply(std::size_t part, Text text) {
    std::unique_lock lock(mutex_);
    waiting_.emplace(part, std::move(text));
    if (std::exchange(is_writing_, true)) return;
    while (auto ready = waiting_.extract(next_)) {
      lock.unlock();
      write_(ready.mapped().view());
      ready.mapped().clear();
      lock.lock();
      spare_.push_back(std::move(ready.mapped()));
      ++next_;
      written_.notify_all();
    }
    is_writing_ = false;
  }

 private:
  const Write& write_;
  const forward::Workers& workers_;
  forward::Memory& memory_;
  std::mutex mutex_;
  std::condition_variable written_;
  std::map<std::size_t, Text> waiting_;
  std::vector<Text> spare_;
  std::size_t next_ = 0;
  bool is_writing_ = false;
};

// Writes all eight bytes, and returns the end of the digits. Half the cost of std::to_chars, whose
// branch on the length is often mispredicted: the digits are split out side by side in one word.
char* write_eight_digits(char* out, std::uint64_t number) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000'007F'0000'007F;
  const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;
  const std::uint64_t digits = tens | (twos - tens * 10) << 8;
  const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  const std::uint64_t text = (digits | 0x3030'3030'3030'3030) >> (8 * zeros);
  std::memcpy(out, &text, sizeof text);
  return out + 8 - zeros;
}

// Text that is written over and over.
class Piece {
 public:
  void assign(std::string_view text) {
    size_ = text.size();
    if (size_ > block) long_text_ = text;
    text.copy(start_, block);
  }

  // Needs room for a block.
  char* write(char* out) const {
    std::memcpy(out, start_, block);
    if (size_ > block) [[unlikely]] {
      std::memcpy(out, long_text_.data(), size_);
    }
    return out + size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  char start_[block]{};
  std::size_t size_ = 0;
  std::string long_text_;
};

// Belongs to one thread.
class Formatter {
 public:
  Formatter(const RowFormat& format, const forward::Constants& constants, std::size_t rows)
      : format_(format),
        constants_(constants),
        width_(std::max<std::size_t>(format.arity, 1)),
        endings_(format.arity + 1),
        cache_(std::min(std::bit_ceil(rows), cache_size)) {
    for (Piece& ending : endings_) ending.assign(format.separator);
    endings_.back().assign(format.closing);
    endings_.front().assign(format.arity == 0 ? format.opening + format.closing : format.opening);
    for (const Piece& ending : endings_) short_row_ += ending.size() + 8;
  }

  void format(std::span<const Value> rows, Text& text) {
    if (constants_.count() <= cache_size) return format_rows(rows, text);
    for (std::size_t size = 0; !rows.empty(); rows = rows.subspan(size)) {
      size = std::min(rows.size(), rows_to_prefetch * width_);
      prefetch(rows.first(size));
      format_rows(rows.first(size), text);
    }
  }

 private:
  static constexpr std::size_t cache_size = 8192;
  static constexpr std::size_t rows_to_prefetch = 128;

  struct Spelling {
    Value value = Value::none;
    std::uint32_t column = 0;
    Piece piece;
  };

  Spelling& recent_spelling(Value value, std::size_t column) {
    return cache_[(bits(value) + column * 2731) & (cache_.size() - 1)];
  }

  // Sorting scatters the terms over memory, so those that must be spelled are fetched together.
  void prefetch(std::span<const Value> rows) {
    unspelled_.resize(rows.size());
    std::size_t count = 0;
    for (std::size_t column = 0; column < width_; ++column) {
      Value above = Value::none;
      for (std::size_t at = column; at < rows.size(); at += width_) {
        const Value value = unspelled_[count] = rows[at];
        const bool is_spelled = recent_spelling(value, column).value == value;
        count += !is_small(value) && value != above && !is_spelled;
        above = value;
      }
    }
    constants_.prefetch_terms({unspelled_.data(), count});
  }

  void format_rows(std::span<const Value> rows, Text& text) {
    const std::size_t arity = format_.arity;
    const std::size_t width = width_;
    const std::size_t short_row = short_row_;
    const Piece* const endings = endings_.data();
    for (const Value* row = rows.data(); row != rows.data() + rows.size(); row += width) {
      char* out = endings[0].write(text.room(short_row));
      for (std::size_t column = 0; column < arity; ++column) {
        if (bits(row[column]) < 100'000'000) {
          out = write_eight_digits(out, bits(row[column]));
        } else {
          const Piece& field = spell(row[column], column);
          text.end_at(out);
          out = field.write(text.room(field.size() + short_row));
        }
        out = endings[column + 1].write(out);
      }
      text.end_at(out);
    }
  }

  const Piece& spell(Value value, std::size_t column) {
    Spelling& recent = recent_spelling(value, column);
    if (recent.value != value || recent.column != column) {
      recent.piece.assign(format_.spell(value, column, scratch_));
      recent.value = value;
      recent.column = column;
    }
    return recent.piece;
  }

  const RowFormat& format_;
  const forward::Constants& constants_;
  std::size_t width_;
  std::vector<Piece> endings_;  // the opening, then what follows each column
  std::vector<Spelling> cache_;
  std::vector<Value> unspelled_;
  std::size_t short_row_ = 2 * block;  // room for a row of small numbers
  std::string scratch_;
};

}  // namespace

void write_rows(forward::Database& database, const forward::Ranking& ranking,
                const forward::Relation& relation, const RowFormat& format, const Write& write) {
  std::vector<std::unique_ptr<Formatter>> formatters(database.workers.count());
  Sequencer sequencer(write, database);
  visit_sorted(database, ranking, relation,
               [&](std::size_t part, std::size_t worker, forward::Row rows) {
                 if (!formatters[worker])
                   formatters[worker] =
                       std::make_unique<Formatter>(format, database.constants, relation.end());
                 Text text = sequencer.blank();
                 formatters[worker]->format(rows, text);
                 sequencer.supply(part, std::move(text));
               });
}

}  // namespace entail::datalog
