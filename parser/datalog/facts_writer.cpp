#include "parser/datalog/facts_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>

#include "parser/datalog/structures.hpp"

namespace entail::datalog {
namespace {

using forward::Value;

// Text that grows without being cleared first.
class Text {
 public:
  // At least `bytes` of room at the end.
  char* room(std::size_t bytes) {
    if (size_ + bytes > capacity_) [[unlikely]] {
      capacity_ = std::max<std::size_t>(2 * (size_ + bytes), 4096);
      auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
      std::copy_n(data_.get(), size_, larger.get());
      data_ = std::move(larger);
    }
    return data_.get() + size_;
  }
  void end_at(const char* end) { size_ = end - data_.get(); }
  void append(std::string_view text) { end_at(std::ranges::copy(text, room(text.size() + 1)).out); }
  void clear() { size_ = 0; }
  [[nodiscard]] std::string_view view() const { return {data_.get(), size_}; }

 private:
  std::unique_ptr<char[]> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

// Passes on the texts of parts in order. Whichever thread supplies the next part writes it, and any
// that wait behind it, while the others carry on formatting.
class Sequencer {
 public:
  Sequencer(const Write& write, const forward::Workers& workers)
      : write_(write), workers_(workers) {}

  Text blank() {
    std::unique_lock lock(mutex_);
    // Formatting is faster than writing, and must not run far ahead.
    while (is_writing_ && waiting_.size() > 2 * workers_.count() && !workers_.failing()) {
      written_.wait_for(lock, std::chrono::milliseconds(10));
    }
    if (spare_.empty()) return {};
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

class Formatter {
 public:
  Formatter(const Program& program, const Transfer& output, const forward::Constants& constants)
      : types_(program.types),
        columns_(program.schema(output.relation).types),
        output_(output),
        constants_(constants) {
    for (const TypeId type : columns_) {
      is_bare_symbol_.push_back(types_[type].primitive == Primitive::symbol && !output.is_quoted);
    }
  }

  void format(std::span<const Value> rows, Text& text) const {
    if (columns_.empty()) return text.append(rows.empty() ? "" : "()\n");
    const std::size_t width = columns_.size();
    const std::string& delimiter = output_.delimiter;
    const std::size_t short_row = width * (8 + delimiter.size());
    const char separator = delimiter[0];
    const bool is_long_delimiter = delimiter.size() > 1;
    std::string general;
    for (const Value* row = rows.data(); row != rows.data() + rows.size(); row += width) {
      char* out = text.room(short_row);
      for (std::size_t column = 0; column < width; ++column) {
        const Value value = row[column];
        if (bits(value) < 100'000'000) {
          out = write_eight_digits(out, bits(value));
        } else {
          const std::string_view field = is_bare_symbol_[column]
                                             ? constants_.text_of(value)
                                             : in_general(value, column, general);
          text.end_at(out);
          out = std::ranges::copy(field, text.room(field.size() + short_row)).out;
        }
        *out++ = separator;
        if (is_long_delimiter && column + 1 < width)
          out = std::ranges::copy(delimiter, out - 1).out;
      }
      out[-1] = '\n';
      text.end_at(out);
    }
  }

 private:
  std::string_view in_general(Value value, std::size_t column, std::string& text) const {
    text.clear();
    write_value(value, columns_[column], types_, constants_, output_.is_quoted, text);
    if (!output_.is_quoted || types_[columns_[column]].primitive < Primitive::symbol) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return text = quoted + '"';
  }

  const Types& types_;
  const std::vector<TypeId>& columns_;
  const Transfer& output_;
  const forward::Constants& constants_;
  std::vector<std::uint8_t> is_bare_symbol_;
};

// Looks first among all the symbols of the outputs, which are far fewer than the rows.
bool holds_separator(const Program& program, const Transfer& output,
                     const forward::Constants& constants, const forward::Ranking& ranking,
                     const forward::Relation& relation) {
  const auto is_symbol = [&](TypeId type) {
    return program.types[type].primitive == Primitive::symbol;
  };
  const auto offends = [&](Value value) {
    if (constants.kind(value) != forward::Kind::symbol) return false;
    const std::string_view text = constants.text_of(value);
    return text.find('\n') != text.npos || text.find(output.delimiter) != text.npos;
  };
  if (output.is_quoted || std::ranges::none_of(program.schema(output.relation).types, is_symbol))
    return false;
  if (relation.end() > ranking.constants().size() &&
      std::ranges::none_of(ranking.constants(), offends)) {
    return false;
  }
  for (forward::RowNumber number = 0; number < relation.end(); ++number) {
    if (std::ranges::any_of(relation.row(number), offends)) return true;
  }
  return false;
}

}  // namespace

void write_facts(const Program& program, const Transfer& output, forward::Database& database,
                 const forward::Ranking& ranking, const forward::Relation& relation,
                 const Write& write, const Warn& warn) {
  if (warn && holds_separator(program, output, database.constants, ranking, relation)) {
    warn(
        {.message = fmt::format("a symbol in {} holds the delimiter or a line break, so the output "
                                "will not read back; the option rfc4180=true would quote it",
                                program.name_of(output.relation)),
         .severity = Severity::warning});
  }
  const Formatter formatter(program, output, database.constants);
  Sequencer sequencer(write, database.workers);
  visit_sorted(database, ranking, relation, [&](std::size_t part, std::span<const Value> rows) {
    Text text = sequencer.blank();
    formatter.format(rows, text);
    sequencer.supply(part, std::move(text));
  });
}

}  // namespace entail::datalog
