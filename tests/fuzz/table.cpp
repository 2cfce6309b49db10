// Reads any text as a table, under several options. A table that passes the survey has only
// complete rows, with numbers where it says so, and its cells read back when written with quotes.

#include "parser/table/table.hpp"

#include <charconv>

#include "tests/fuzz/target.hpp"

using namespace entail;

namespace {

using Rows = std::vector<std::vector<std::string>>;

bool is_number(std::string_view cell, const table::Column& column) {
  std::string storage;
  const std::string_view numeral = table::plain_numeral(cell, column.decimal, storage);
  if (column.type == table::CellType::integer)
    return numeral.find_first_not_of("0123456789", numeral.starts_with('-')) == numeral.npos;
  double value = 0;
  return std::from_chars(numeral.begin(), numeral.end(), value).ptr == numeral.end();
}

// The header comes first.
Rows read_table(const Source& source, const table::Options& options) {
  const table::Table table = table::survey(source, options);
  for (const Diagnostic& remark : table.remarks) fuzz::require_inside(source, remark);
  if (table.columns.empty()) return {};
  Rows rows(1);
  for (const table::Column& column : table.columns) rows[0].push_back(column.name);
  try {
    table::consume_rows(source, table, [&](const table::Records& records) {
      rows.emplace_back();
      for (const table::Column& column : table.columns) {
        fuzz::require(column.index < records.cells().size(), "a row has every column");
        const std::string_view cell = records.cells()[column.index];
        fuzz::require(
            column.type == table::CellType::text || cell.empty() || is_number(cell, column),
            "a cell has the type of its column");
        rows.back().emplace_back(cell);
      }
      return true;
    });
  } catch (const Error&) {
    fuzz::require(false, "the rows of a surveyed table can be read");
  }
  return rows;
}

Rows split(const Source& source) {
  Rows rows;
  for (table::Records records(source, {.strip = false}); records.next();)
    rows.emplace_back(records.cells().begin(), records.cells().end());
  return rows;
}

std::string with_quotes(const Rows& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) {
      text += '"';
      for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
      text += "\",";
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const Source source("fuzz.csv", std::string(data, size));
  const auto require_read_back = [](const std::optional<Rows>& rows) {
    fuzz::require(!rows || split(Source("", with_quotes(*rows))) == rows,
                  "cells read back when written with quotes");
  };
  require_read_back(fuzz::attempt_as_saved_anywhere(source, split));
  const table::Options choices[] = {
      {},
      {.header = true, .decimal = table::Decimal::comma},
      {.separator = ' ', .skip_lines = 1, .text_columns = {"id"}},
      {.separator = '\t', .header = false, .verbatim = true},
  };
  for (const table::Options& options : choices) {
    require_read_back(fuzz::attempt_as_saved_anywhere(
        source, [&](const Source& saved) { return read_table(saved, options); }));
  }
  return 0;
}
