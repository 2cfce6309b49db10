// Splits separated values into records and cells (RFC 4180), with LF, CR LF or CR line ends.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parser/source/source.hpp"

namespace entail::table {

struct Dialect {
  char separator = ',';
  bool quotes = true;  // a cell may stand in double quotes
  bool strip = true;   // blanks around a cell are not part of it
};

class Records {
 public:
  // Starts at the byte `offset`, which is on line `line`.
  Records(const Source& source, Dialect dialect, std::size_t offset = 0, std::size_t line = 1)
      : source_(source), text_(source.text()), dialect_(dialect), at_(offset), next_line_(line) {}

  // False at the end. An empty line is a record of one empty cell. Throws Error at a faulty quote,
  // or a record of over a million cells.
  bool next();
  // Skips the records that have nothing in any cell.
  bool next_filled();

  // Reads a record, and tells whether the text ended inside one of its quotes.
  bool ends_in_quotes();

  // These describe the current record.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  [[nodiscard]] std::size_t filled_cells() const;
  [[nodiscard]] std::size_t offset() const { return start_; }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  [[nodiscard]] bool is_blank(char byte) const {
    return (byte == ' ' || byte == '\t') && byte != dialect_.separator;
  }
  [[nodiscard]] bool at_end_of_cell() const;
  void skip_blanks();
  bool skip_line_end();
  std::string_view plain_cell();
  std::string_view quoted_cell();

  const Source& source_;
  std::string_view text_;
  Dialect dialect_;
  std::size_t at_;
  std::size_t next_line_;
  std::size_t start_ = 0;
  std::size_t line_ = 0;
  std::vector<std::string_view> cells_;
  std::deque<std::string> rewritten_;  // the cells that differ from their text in the source
};

// Throws Error at the first byte that is not UTF-8.
void require_utf8(const Source& source);

}  // namespace entail::table
