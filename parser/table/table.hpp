// A table as people save or type it. The separator, the header and each column's type are worked
// out from the text; where the text allows two readings, the error names the option that decides.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "parser/table/numeral.hpp"
#include "parser/table/records.hpp"

namespace entail::table {

struct Options {
  std::optional<char> separator;
  std::optional<bool> header;
  std::optional<std::size_t> skip_lines;  // above the header
  std::optional<Decimal> decimal;
  std::vector<std::string> text_columns;  // by name
  bool verbatim = false;                  // no quotes and no stripping, as in Soufflé's facts
};

struct Column {
  std::string name;
  std::size_t index;  // among the cells of a record
  CellType type;
  Decimal decimal;
};

struct Table {
  Dialect dialect;
  std::vector<Column> columns;
  std::size_t body_offset = 0;
  std::size_t body_line = 1;
  std::vector<Diagnostic> remarks;  // what was assumed, for the user to see

  // Read them with next_filled(). Each has a cell for every column.
  [[nodiscard]] Records rows(const Source& source) const {
    return {source, dialect, body_offset, body_line};
  }
};

// Visits the rows until `visit` returns false, and gives the text's memory back as it goes, so that
// the text and what is made of it are never both held whole.
bool consume_rows(Source source, const Table& table,
                  const std::function<bool(const Records&)>& visit);

// Checks the whole text, so that reading the rows afterwards cannot fail. Throws Error.
Table survey(const Source& source, const Options& options);

}  // namespace entail::table
