#include "stdlib/render/table.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/term/formatted.hpp"
#include "parser/source/utf8.hpp"

namespace entail::render {
namespace {

constexpr std::size_t widest_table = 132;
constexpr std::size_t widest_paragraph = 100;
constexpr std::size_t gap = 2;

// The pieces of a cell, between which a line may break.
std::vector<std::string> pieces_of(const TableCell& cell) {
  std::vector<std::string> pieces = cell.items;
  if (!cell.is_list) return pieces;
  if (cell.omitted > 0) pieces.push_back(formatted("... {} more", cell.omitted));
  if (pieces.empty()) return {"[]"};
  for (std::string& piece : pieces) piece += &piece == &pieces.back() ? ']' : ',';
  pieces.front().insert(0, 1, '[');
  return pieces;
}

std::string text_of(const TableCell& cell) {
  std::string text;
  for (const std::string& piece : pieces_of(cell)) text += (text.empty() ? "" : " ") + piece;
  return text;
}

std::string as_columns(const std::vector<std::vector<std::string>>& lines,
                       const std::vector<std::size_t>& widths) {
  std::string out;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      if (column > 0) out.append(widths[column - 1] - utf8::width(line[column - 1]) + gap, ' ');
      out += line[column];
    }
    out += '\n';
  }
  return out;
}

std::string as_paragraphs(const TraceTable& table) {
  std::size_t margin = 0;
  for (const std::string& name : table.columns) margin = std::max(margin, name.size() + 2 * gap);
  std::string out;
  for (const TableRow& row : table.rows) {
    out += formatted("{} {}\n", table.columns[0], text_of(row[0]));
    for (std::size_t column = 1; column < row.size(); ++column) {
      out += formatted("  {:{}}", table.columns[column], margin - gap);
      std::size_t used = 0;
      for (const std::string& piece : pieces_of(row[column])) {
        if (used > 0 && margin + used + utf8::width(piece) > widest_paragraph) {
          out.append("\n").append(margin + 1, ' ');
          used = 1;
        } else if (used > 0) {
          out += ' ';
        }
        out += piece;
        used += utf8::width(piece) + 1;
      }
      out += '\n';
    }
  }
  return out;
}

}  // namespace

std::string table_text(const TraceTable& table) {
  if (table.rows.empty()) return "";
  std::vector<std::vector<std::string>> lines = {table.columns};
  for (const TableRow& row : table.rows) {
    lines.emplace_back();
    for (const TableCell& cell : row) lines.back().push_back(text_of(cell));
  }
  std::vector<std::size_t> widths(table.columns.size());
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      widths[column] = std::max(widths[column], utf8::width(line[column]));
    }
  }
  const std::size_t width = std::accumulate(widths.begin(), widths.end(), gap * widths.size());
  return width <= widest_table ? as_columns(lines, widths) : as_paragraphs(table);
}

}  // namespace entail::render
