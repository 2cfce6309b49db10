#include "parser/datalog/facts_reader.hpp"

#include <algorithm>
#include <cstring>

#include "engine/term/formatted.hpp"
#include "parser/datalog/structures.hpp"

namespace entail::datalog {
namespace {

using forward::Value;

constexpr std::size_t bytes_per_piece = 128 * 1024;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

// How the lines of one file map to rows.
struct Layout {
  Layout(const Program& program, const Transfer& input, std::string_view text)
      : program(program),
        input(input),
        schema(program.schema(input.relation)),
        line_end(!text.contains('\n') && text.contains('\r') ? '\r' : '\n') {
    for (std::size_t column = 0; column < schema.types.size(); ++column) {
      const std::size_t field = input.fields.empty() ? column : input.fields[column];
      columns_of.resize(std::max(columns_of.size(), field + 1));
      columns_of[field].push_back(column);
      primitives.push_back(program.types[schema.types[column]].primitive);
      if (primitives.back() == Primitive::symbol) symbol_columns.push_back(column);
    }
    const auto is_plain = [](Primitive p) {
      return p == Primitive::number || p == Primitive::symbol;
    };
    is_simple = input.fields.empty() && !input.is_quoted && input.delimiter.size() == 1 &&
                line_end == '\n' && !primitives.empty() &&
                std::ranges::all_of(primitives, is_plain);
    is_all_symbols = symbol_columns.size() == primitives.size();
  }

  [[nodiscard]] std::size_t width() const { return std::max<std::size_t>(primitives.size(), 1); }

  const Program& program;
  const Transfer& input;
  const Schema& schema;
  char line_end;
  std::vector<std::vector<std::size_t>> columns_of;  // each field
  std::vector<Primitive> primitives;
  std::vector<std::size_t> symbol_columns;
  bool is_simple;
  bool is_all_symbols;
};

// Reads whole lines. Throws Malformed.
class LineReader {
 public:
  LineReader(const Layout& layout, forward::Constants& constants, std::string_view text)
      : layout_(layout),
        constants_(constants),
        text_(text),
        row_(layout.width()),
        batch_(std::min(forward::batch_size, text.size() / layout.width() + 1) * layout.width()) {}

  // The first line that holds nothing but could only be read as a row of empty symbols.
  const char* doubtful = nullptr;

  void read(forward::Outbox& outbox) {
    while (!text_.empty()) {
      if (layout_.is_simple && read_simple_rows(outbox)) continue;
      if (read_row()) forward::copy_row(row_.data(), outbox.reserve(1), layout_.width());
    }
  }

 private:
  // Takes up to a batch of rows, and interns their symbols together. False if it stopped at a line
  // that is not simple.
  bool read_simple_rows(forward::Outbox& outbox) {
    const std::size_t width = layout_.width();
    const std::size_t most = batch_.size() / width;
    names_.clear();
    std::size_t count = 0;
    while (count < most && !text_.empty() && read_simple_row(&batch_[count * width])) ++count;
    names_.resize(count * layout_.symbol_columns.size());
    symbols_.resize(names_.size());
    constants_.symbols(names_, symbols_.data());
    auto symbol = symbols_.begin();
    for (Value* row = batch_.data(); symbol != symbols_.end(); row += width) {
      for (const std::size_t column : layout_.symbol_columns) row[column] = *symbol++;
    }
    std::copy_n(batch_.data(), count * width, outbox.reserve(count));
    return count == most || text_.empty();
  }

  // A shortcut for short decimal numbers and plain symbols. Gives up on anything else.
  bool read_simple_row(Value* row) {
    const char delimiter = layout_.input.delimiter[0];
    const char* at = text_.data();
    const char* const end = at + text_.size();
    const std::size_t last = layout_.primitives.size() - 1;
    if (*at == delimiter || *at == ' ') return false;
    for (std::size_t column = 0; column <= last; ++column) {
      const char* const start = at;
      const char stop = column == last ? '\n' : delimiter;
      if (layout_.primitives[column] == Primitive::number) {
        std::uint32_t number = 0;
        for (; static_cast<unsigned>(*at - '0') < 10; ++at) number = number * 10 + (*at - '0');
        if (at == start || at - start > 9) return false;
        at += column == last && *at == '\r';
        if (*at != stop) return false;
        row[column] = forward::small_value(number);
      } else {
        const auto* line_end = static_cast<const char*>(std::memchr(at, '\n', end - at));
        if (!line_end) return false;
        at = static_cast<const char*>(std::memchr(at, delimiter, line_end - at));
        if ((at == nullptr) != (column == last)) return false;
        if (column == last) at = line_end;
        const std::size_t size = at - start - (column == last && at > start && at[-1] == '\r');
        if (size == 0) return false;
        names_.emplace_back(start, size);
      }
      ++at;
    }
    text_ = {at, end};
    return true;
  }

  // The rest of the current line.
  [[nodiscard]] std::string_view line() const {
    std::string_view rest = text_.substr(0, text_.find(layout_.line_end));
    if (rest.ends_with('\r')) rest.remove_suffix(1);
    return rest;
  }

  void next_line() {
    text_.remove_prefix(std::min(text_.find(layout_.line_end), text_.size() - 1) + 1);
  }

  [[nodiscard]] bool is_blank(std::string_view text) const {
    return text.find_first_not_of(layout_.input.delimiter + " \t") == std::string_view::npos;
  }

  // False for a line that is skipped.
  bool read_row() {
    const std::string_view whole = line();
    const std::string& delimiter = layout_.input.delimiter;
    const std::size_t fields = layout_.columns_of.size();
    if (is_blank(whole)) {
      const bool fits = fields > 0 && layout_.is_all_symbols && !layout_.input.is_quoted &&
                        std::ranges::count(whole, delimiter[0]) + 1uz == fields;
      if (!fits) return next_line(), false;
      if (!doubtful) doubtful = whole.data();
    }
    if (fields == 0 && trimmed(whole) == "()") text_.remove_prefix(whole.size());
    for (std::size_t field = 0; field < fields; ++field) {
      if (field > 0 && !text_.starts_with(delimiter)) too_few_fields(whole, field);
      if (field > 0) text_.remove_prefix(delimiter.size());
      const std::string_view start = text_;
      if (layout_.columns_of[field].empty()) take_field();
      for (const std::size_t column : layout_.columns_of[field]) {
        text_ = start;
        row_[column] = read_value(column, whole);
      }
    }
    if (!is_blank(line()) && (layout_.input.fields.empty() || !text_.starts_with(delimiter))) {
      throw Malformed{text_.data(),
                      formatted("this row has more than the {} fields of {}; the option "
                                "columns selects some",
                                fields, relation_name())};
    }
    while (layout_.input.is_quoted && text_.starts_with(delimiter)) {
      text_.remove_prefix(delimiter.size());
      take_field();
    }
    if (!text_.empty()) next_line();
    return true;
  }

  [[nodiscard]] const std::string& relation_name() const {
    return layout_.program.name_of(layout_.input.relation);
  }

  [[nodiscard]] std::string separator_hint(std::string_view whole) const {
    const std::size_t other = whole.find_first_of(",;|\t ");
    if (other == whole.npos || whole.contains(layout_.input.delimiter)) return "";
    return formatted("; if the separator is '{0}', give .input the option delimiter=\"{0}\"",
                     whole[other] == '\t' ? "\\t" : whole.substr(other, 1));
  }

  [[noreturn]] void too_few_fields(std::string_view whole, std::size_t found) const {
    throw Malformed{text_.data(),
                    formatted("this row has {} of the {} fields of {}{}", found,
                              layout_.columns_of.size(), relation_name(), separator_hint(whole))};
  }

  // Valid until the next call.
  std::string_view take_field() {
    if (!layout_.input.is_quoted || !text_.starts_with('"')) {
      const std::string_view rest = line();
      const std::string_view field = rest.substr(0, rest.find(layout_.input.delimiter));
      text_.remove_prefix(field.size());
      return field;
    }
    const char* const opening = text_.data();
    unquoted_.clear();
    do {
      const std::size_t closing = text_.find('"', 1);
      if (closing == text_.npos) throw Malformed{opening, "this quote is not closed"};
      const std::size_t first = text_.data() == opening ? 1 : 0;
      unquoted_ += text_.substr(first, closing - first);
      text_.remove_prefix(closing + 1);
    } while (text_.starts_with('"'));
    if (!line().empty() && !text_.starts_with(layout_.input.delimiter)) {
      throw Malformed{text_.data(), "expected a delimiter after the closing quote"};
    }
    return unquoted_;
  }

  Value read_value(std::size_t column, std::string_view whole) {
    const Primitive primitive = layout_.primitives[column];
    if (primitive >= Primitive::record) return read_structured(layout_.schema.types[column]);
    const char* const start = text_.data();
    const std::string_view field = take_field();
    if (primitive == Primitive::symbol) return constants_.symbol(field);
    const Value value = read_number(trimmed(field), primitive, constants_);
    if (value != Value::none) return value;
    const std::string& attribute = layout_.schema.attributes[column];
    std::string hint = layout_.columns_of.size() > 1 ? separator_hint(whole) : "";
    if (field == attribute)
      hint = "; if this line is a header, give .input the option headers=true";
    const bool has_quotes = whole.starts_with('"') || whole.contains(layout_.input.delimiter + '"');
    if (has_quotes && !layout_.input.is_quoted && hint.empty())
      hint = "; for quoted fields, give .input the option rfc4180=true";
    throw Malformed{start, formatted("{}.{} needs a 64-bit {}, which this is not{}",
                                     relation_name(), attribute, name_of(primitive), hint)};
  }

  // Unless quoted, a structure runs to its closing bracket, past any delimiter inside it.
  Value read_structured(TypeId type) {
    const char* const start = text_.data();
    const bool is_quoted = layout_.input.is_quoted && text_.starts_with('"');
    std::string_view rest = is_quoted ? take_field() : line();
    try {
      const Value value = read_structure(rest, type, layout_.program.types, constants_);
      if (!is_quoted) text_.remove_prefix(rest.data() - start);
      if (!trimmed(is_quoted ? rest : take_field()).empty()) {
        throw Malformed{rest.data(), "unexpected text after the value"};
      }
      return value;
    } catch (Malformed& malformed) {
      if (is_quoted) malformed.at = start;
      throw;
    }
  }

  const Layout& layout_;
  forward::Constants& constants_;
  std::string_view text_;
  std::vector<Value> row_;
  std::vector<Value> batch_;
  std::vector<std::string_view> names_;  // of the symbols in the batch
  std::vector<Value> symbols_;
  std::string unquoted_;
};

// A quoted field may hold a line break, so such a file is one piece.
std::vector<std::string_view> cut_at_lines(std::string_view text, const Layout& layout) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end =
        layout.input.is_quoted ? text.npos : text.find(layout.line_end, bytes_per_piece);
    pieces.push_back(text.substr(0, std::min(end, text.size() - 1) + 1));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

bool starts_with_header(std::string_view text, const Layout& layout) {
  std::string header;
  for (const std::string& attribute : layout.schema.attributes) {
    header += (header.empty() ? "" : layout.input.delimiter) + attribute;
  }
  return layout.primitives.size() > 1 && text.substr(0, text.find_first_of("\r\n")) == header;
}

}  // namespace

void read_facts(const Source& source, const Program& program, const Transfer& input,
                forward::Database& database, forward::Relation& relation, const Warn& warn) {
  std::string_view text = source.text();
  const Layout layout(program, input, text);
  const auto offset_of = [&](const char* at) { return at - source.text().data(); };
  const auto remark = [&](const char* at, const char* message) {
    if (warn) warn(source.diagnose(offset_of(at), message, Severity::warning));
  };
  if (input.has_header && !text.empty()) {
    const std::size_t end = text.find(layout.line_end, text.find_first_not_of("\r\n"));
    text.remove_prefix(std::min(end, text.size() - 1) + 1);
  } else if (layout.is_all_symbols && starts_with_header(text, layout)) {
    remark(text.data(),
           "this is read as a fact; if it is a header, give .input the option headers=true");
  }

  const std::vector<std::string_view> pieces = cut_at_lines(text, layout);
  const bool is_shared = pieces.size() > 1 && database.workers.count() > 1;
  std::vector<forward::Outbox> outboxes(database.workers.count());
  std::vector<const char*> doubtful(pieces.size());
  try {
    database.workers.for_each(pieces.size(), [&](std::size_t piece, std::size_t worker) {
      forward::Outbox& outbox = outboxes[worker];
      outbox.open(relation,
                  is_shared ? forward::Outbox::Mode::shared : forward::Outbox::Mode::alone);
      LineReader reader(layout, database.constants, pieces[piece]);
      reader.read(outbox);
      outbox.close();
      doubtful[piece] = reader.doubtful;
    });
  } catch (Malformed& malformed) {
    source.fail(offset_of(malformed.at), std::move(malformed.message));
  }
  std::erase(doubtful, nullptr);
  if (!doubtful.empty())
    remark(doubtful.front(), "this blank line is read as a fact of blank symbols");
}

std::string path_of(const Transfer& transfer, const std::string& folder) {
  if (transfer.is_standard_stream) return "-";
  if (transfer.file.starts_with('/')) return transfer.file;
  if (folder.empty()) return "./" + transfer.file;
  return folder + (folder.ends_with('/') ? "" : "/") + transfer.file;
}

}  // namespace entail::datalog
