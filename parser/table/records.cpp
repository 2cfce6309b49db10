#include "parser/table/records.hpp"

#include <algorithm>

#include "parser/source/utf8.hpp"

namespace entail::table {
namespace {

// Far more than a table has columns, since a spreadsheet may pad its rows with empty cells.
constexpr std::size_t most_cells = 1'000'000;

}  // namespace

bool Records::next() {
  if (at_ == text_.size()) return false;
  start_ = at_;
  line_ = next_line_;
  cells_.clear();
  if (!rewritten_.empty()) rewritten_.clear();
  for (;; ++at_) {
    if (dialect_.strip) skip_blanks();
    const bool quoted = dialect_.quotes && at_ < text_.size() && text_[at_] == '"';
    cells_.push_back(quoted ? quoted_cell() : plain_cell());
    if (at_ == text_.size() || skip_line_end()) return true;
    if (cells_.size() == most_cells) {
      source_.fail(start_, "this row has more than " + std::to_string(most_cells) + " cells");
    }
  }
}

bool Records::ends_in_quotes() {
  try {
    next();
    return false;
  } catch (const Error&) {
    return at_ == text_.size();
  }
}

bool Records::next_filled() {
  while (next()) {
    // Where cells are not stripped, a line of spaces is still a blank line.
    if (cells_.size() == 1 && cells_.front().find_first_not_of(' ') == std::string_view::npos)
      continue;
    if (!cells_.front().empty() || filled_cells() > 0) return true;
  }
  return false;
}

std::size_t Records::filled_cells() const {
  return cells_.size() - static_cast<std::size_t>(std::ranges::count(cells_, std::string_view()));
}

bool Records::at_end_of_cell() const {
  if (at_ == text_.size()) return true;
  return text_[at_] == dialect_.separator || text_[at_] == '\n' || text_[at_] == '\r';
}

void Records::skip_blanks() {
  while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
}

bool Records::skip_line_end() {
  if (text_[at_] != '\n' && text_[at_] != '\r') return false;
  at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
  ++next_line_;
  return true;
}

std::string_view Records::plain_cell() {
  const std::size_t start = at_;
  while (!at_end_of_cell()) ++at_;
  std::size_t end = at_;
  while (dialect_.strip && end > start && is_blank(text_[end - 1])) --end;
  return text_.substr(start, end - start);
}

std::string_view Records::quoted_cell() {
  const std::size_t opening = at_++;
  const std::size_t first_line = next_line_;
  std::string* rewritten = nullptr;
  std::string_view piece;
  for (;;) {
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n' && text_[at_] != '\r')
      ++at_;
    if (at_ == text_.size()) source_.fail(opening, "this quote is never closed");
    piece = text_.substr(start, at_ - start);
    const bool doubled = text_.substr(at_).starts_with("\"\"");
    if (!doubled && !skip_line_end()) break;
    if (doubled) at_ += 2;
    if (rewritten == nullptr) rewritten = &rewritten_.emplace_back();
    (*rewritten += piece) += doubled ? '"' : '\n';
  }
  ++at_;
  skip_blanks();
  if (!at_end_of_cell()) {
    if (next_line_ != first_line)
      source_.fail(opening, "this quote is not closed where its cell ends");
    source_.fail(at_, "text follows a closing quote; write \"\" for a quote inside a cell");
  }
  return rewritten != nullptr ? *rewritten += piece : piece;
}

void require_utf8(const Source& source) {
  if (const auto offset = utf8::first_invalid(source.text())) {
    source.fail(*offset, "this byte is not UTF-8; save the file as UTF-8 (\"CSV UTF-8\" in Excel)");
  }
}

}  // namespace entail::table
