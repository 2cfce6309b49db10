#include "parser/table/table.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/term/formatted.hpp"

namespace entail::table {
namespace {

constexpr std::size_t most_title_rows = 8;
constexpr std::size_t sampled_rows = 100;
// A float holds any integer of this many digits exactly.
constexpr std::size_t exact_digits = 15;

struct Start {
  std::size_t offset = 0;
  std::size_t line = 1;
};

Start skip_lines(const Source& source, std::size_t count) {
  Records lines(source, {.separator = '\n', .quotes = false});
  while (lines.next()) {
    if (lines.line() > count) return {lines.offset(), lines.line()};
  }
  return {source.text().size(), 1};
}

// Moves to the first row of the table proper: a title has text in its first cell only.
// False if no such row comes soon, as in a table of one column.
bool pass_titles(Records& records) {
  for (std::size_t titles = 0; titles <= most_title_rows && records.next_filled(); ++titles) {
    if (records.filled_cells() > 1 || records.cells().front().empty()) return true;
  }
  return false;
}

// How well a separator explains the first rows. A better fit compares lower.
struct Fit {
  std::size_t header_line;
  std::size_t ragged_rows;

  auto operator<=>(const Fit&) const = default;
};

std::optional<Fit> fit_of(const Source& source, Start start, char separator) {
  Records records(source, {separator}, start.offset, start.line);
  std::optional<Fit> fit;
  try {
    if (!pass_titles(records) || records.cells().size() < 2) return std::nullopt;
    fit = {records.line(), 0};
    const std::size_t width = records.cells().size();
    for (std::size_t row = 0; row < sampled_rows && records.next_filled(); ++row) {
      fit->ragged_rows += records.cells().size() != width;
    }
  } catch (const Error&) {
    if (fit) ++fit->ragged_rows;
  }
  return fit;
}

char choose_separator(const Source& source, Start start) {
  struct Candidate {
    char separator;
    Fit fit;

    [[nodiscard]] auto rank() const { return std::tuple(fit.ragged_rows > 0, fit, separator); }
  };
  std::vector<Candidate> found;
  for (const char separator : {',', ';', '\t', '|'}) {
    if (const auto fit = fit_of(source, start, separator)) found.push_back({separator, *fit});
  }
  if (found.empty()) return ',';
  std::ranges::sort(found, {}, &Candidate::rank);
  if (found.size() > 1 && found[0].fit == found[1].fit && found[0].fit.ragged_rows == 0) {
    source.fail(start.offset,
                "more than one separator fits this table; choose it with "
                "load_files/2 and an option such as separator(';')");
  }
  return found[0].separator;
}

// Digits with a currency sign, a percent sign, or a no-break space between their groups.
bool is_amount(std::string_view cell) {
  constexpr std::string_view signs[] = {"$", "%", "€", "£", "¥", "\u00A0", "\u202F"};
  const auto has = [&](std::string_view part) { return cell.contains(part); };
  const auto is_letter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::none_of(cell, is_letter) && std::ranges::any_of(signs, has);
}

// What the cells of one column have been so far.
struct Evidence {
  CellType with_point = CellType::integer;
  CellType with_comma = CellType::integer;
  std::size_t numbers = 0;
  std::size_t words = 0;
  bool has_long_integer = false;
  bool has_commas = false;
  bool has_marks = false;  // a point or a comma in a number
  std::size_t word_offset = 0;
  std::string word;  // the first cell that is not made of digits and is no number
  std::size_t marked_offset = 0;
  std::string marked;

  void add(std::string_view cell, std::size_t offset) {
    if (cell.empty()) return;
    const bool numeric = cell.front() == '-' || (cell.front() >= '0' && cell.front() <= '9');
    const bool is_marked =
        numeric && std::ranges::any_of(cell, [](char byte) { return byte == '.' || byte == ','; });
    const CellType point = numeric ? type_of(cell, Decimal::point) : CellType::text;
    const CellType comma = is_marked ? type_of(cell, Decimal::comma) : point;
    with_point = std::max(with_point, point);
    with_comma = std::max(with_comma, comma);
    if (std::min(point, comma) != CellType::text) {
      ++numbers;
      has_commas |= is_marked && cell.contains(',');
      has_long_integer |= !is_marked && point == CellType::integer && cell.size() > exact_digits;
      if (is_marked && !std::exchange(has_marks, true))
        std::tie(marked, marked_offset) = std::pair(cell, offset);
    } else if (words++ == 0 || word.empty()) {
      if (cell.find_first_not_of("0123456789") == std::string_view::npos) return;
      word = cell;
      word_offset = offset;
    }
  }

  [[nodiscard]] CellType type(Decimal decimal) const {
    const CellType found = decimal == Decimal::point ? with_point : with_comma;
    const bool lossy = found == CellType::floating && has_long_integer;
    return numbers == 0 || lossy ? CellType::text : found;
  }
  [[nodiscard]] bool allows(Decimal decimal) const {
    return has_marks && type(decimal) != CellType::text;
  }
};

class Surveyor {
 public:
  Surveyor(const Source& source, const Options& options) : source_(source), options_(options) {}

  Table run() {
    Start start = skip_lines(source_, options_.skip_lines.value_or(0));
    std::optional<char> separator = options_.separator;
    // Excel takes a first line such as sep=; as a declaration.
    if (const std::string_view text = source_.text().substr(start.offset);
        text.starts_with("sep=") && text.find_first_of("\r\n") == 5) {
      separator = separator.value_or(text[4]);
      start = skip_lines(source_, start.line);
    }
    table_.dialect = {separator ? *separator : choose_separator(source_, start), !options_.verbatim,
                      !options_.verbatim};
    if (!options_.skip_lines && options_.header != false) start = after_titles(start);

    Records records(source_, table_.dialect, start.offset, start.line);
    if (!records.next_filled()) return table_;
    first_offset_ = records.offset();
    names_.assign(records.cells().begin(), records.cells().end());
    if (options_.header == false) {
      for (std::size_t index = 0; index < names_.size(); ++index)
        names_[index] = std::to_string(index + 1);
    }
    read_body(records);
    choose_columns();
    if (!options_.header) check_header();
    return table_;
  }

 private:
  Start after_titles(Start start) {
    Records first(source_, table_.dialect, start.offset, start.line);
    Records records = first;
    if (!pass_titles(records) || !first.next_filled() || first.line() == records.line())
      return start;
    const Start header{records.offset(), records.line()};
    if (!records.next_filled()) return start;
    table_.remarks.push_back(source_.diagnose(
        first.offset(),
        formatted("taken as a title, with the header on line {}; skip_lines(N) says otherwise",
                  header.line),
        Severity::note));
    return header;
  }

  void read_body(Records& records) {
    evidence_.resize(names_.size());
    std::size_t required = names_.size();
    while (names_[required - 1].empty()) --required;
    bool more = options_.header == false || records.next_filled();
    table_.body_offset = more ? records.offset() : source_.text().size();
    table_.body_line = records.line();
    std::size_t narrowest = names_.size();
    std::size_t narrowest_offset = 0;
    std::optional<std::size_t> total_offset;
    for (; more; more = records.next_filled()) {
      std::span<const std::string_view> cells = records.cells();
      const bool is_total = cells.front() == "Total" || cells.front() == "TOTAL";
      total_offset = is_total ? std::optional(records.offset()) : std::nullopt;
      while (cells.size() > names_.size() && cells.back().empty())
        cells = cells.first(cells.size() - 1);
      if (cells.size() < required || cells.size() > names_.size()) {
        refuse_ragged(records.offset(), cells.size(), required);
      }
      if (cells.size() < narrowest)
        std::tie(narrowest, narrowest_offset) = std::pair(cells.size(), records.offset());
      for (std::size_t index = 0; index < cells.size(); ++index) {
        evidence_[index].add(cells[index], records.offset());
      }
    }
    if (total_offset) {
      table_.remarks.push_back(
          source_.diagnose(*total_offset, "this row looks like a total, but is loaded as a fact",
                           Severity::warning));
    }
    for (std::size_t index = narrowest; index < names_.size(); ++index) {
      if (is_used(index)) refuse_ragged(narrowest_offset, narrowest, index + 1);
    }
  }

  [[noreturn]] void refuse_ragged(std::size_t offset, std::size_t cells, std::size_t wanted) const {
    const std::size_t first_line = source_.line_at(first_offset_);
    const std::string advice =
        offset == table_.body_offset && cells > wanted
            ? formatted("; if that line is a title, load it with skip_lines({})", first_line)
            : "";
    source_.fail(offset, formatted("this row has {} {}, but line {} has {}{}", cells,
                                   cells == 1 ? "cell" : "cells", first_line, wanted, advice));
  }

  [[nodiscard]] bool is_used(std::size_t index) const {
    return !names_[index].empty() || evidence_[index].numbers + evidence_[index].words > 0;
  }

  [[nodiscard]] bool is_forced_text(std::size_t index) const {
    return std::ranges::contains(options_.text_columns, names_[index]);
  }

  // True if some column can be read as numbers only in this way.
  [[nodiscard]] bool is_shown(Decimal decimal, Decimal other) const {
    return std::ranges::any_of(evidence_, [&](const Evidence& column) {
      return column.allows(decimal) && !column.allows(other);
    });
  }

  [[nodiscard]] Decimal decimal_of(const Evidence& column) const {
    if (options_.decimal) return *options_.decimal;
    // Where commas separate cells, "1,5" is as likely a list as a number.
    const bool comma_separated = table_.dialect.separator == ',';
    if (options_.verbatim || !column.allows(Decimal::comma)) return Decimal::point;
    if (!column.allows(Decimal::point)) return comma_separated ? Decimal::point : Decimal::comma;
    const bool point = is_shown(Decimal::point, Decimal::comma);
    const bool comma = is_shown(Decimal::comma, Decimal::point) && !comma_separated;
    if (point != comma) return point ? Decimal::point : Decimal::comma;
    if (column.with_point == CellType::floating && table_.dialect.separator != ';')
      return Decimal::point;
    source_.fail(column.marked_offset,
                 formatted("{} may have decimals or thousands; load the table with "
                           "decimal(point) or decimal(comma)",
                           column.marked));
  }

  void choose_columns() {
    for (const std::string& name : options_.text_columns) {
      if (!std::ranges::contains(names_, name)) {
        source_.fail(first_offset_, formatted("no column is named {}", name));
      }
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (!is_used(index)) continue;
      Column& column =
          table_.columns.emplace_back(Column{names_[index], index, CellType::text, Decimal::point});
      if (is_forced_text(index)) continue;
      const Evidence& seen = evidence_[index];
      // Programs write these files, and do not group digits.
      if (options_.verbatim && seen.has_commas && !options_.decimal) continue;
      column.decimal = decimal_of(seen);
      column.type = seen.type(column.decimal);
      if (options_.verbatim || column.type != CellType::text) continue;
      if (seen.numbers <= seen.words && !is_amount(seen.word)) continue;
      if (seen.word.empty() && !seen.has_marks) continue;
      table_.remarks.push_back(
          source_.diagnose(seen.word.empty() ? seen.marked_offset : seen.word_offset,
                           formatted("column {} is loaded as text, because of the cell {}",
                                     column.name, seen.word.empty() ? seen.marked : seen.word),
                           Severity::warning));
    }
  }

  // A first row with a number above every column of numbers may be data.
  void check_header() const {
    bool has_numbers = false;
    for (const Column& column : table_.columns) {
      const bool numeric_name = type_of(column.name, column.decimal) != CellType::text;
      if (column.type != CellType::text && !numeric_name) return;
      has_numbers |= numeric_name &&
                     (column.type != CellType::text || table_.body_offset == source_.text().size());
    }
    if (!has_numbers) return;
    source_.fail(first_offset_,
                 "this row may be a header or data; add a header, or load the table "
                 "with header(true) or header(false)");
  }

  const Source& source_;
  const Options& options_;
  Table table_;
  std::size_t first_offset_ = 0;  // of the header, or of the first row if there is none
  std::vector<std::string> names_;
  std::vector<Evidence> evidence_;
};

}  // namespace

bool consume_rows(Source source, const Table& table,
                  const std::function<bool(const Records&)>& visit) {
  constexpr std::size_t block = 1 << 18;  // a whole number of pages
  char* const text = const_cast<char*>(source.text().data());
  std::size_t released = -reinterpret_cast<std::uintptr_t>(text) % block;
  for (Records rows = table.rows(source); rows.next_filled();) {
    if (!visit(rows)) return false;
    for (; released + block <= rows.offset(); released += block) {
      madvise(text + released, block, MADV_DONTNEED);
    }
  }
  return true;
}

Table survey(const Source& source, const Options& options) {
  require_utf8(source);
  return Surveyor(source, options).run();
}

}  // namespace entail::table
