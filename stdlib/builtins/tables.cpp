// Tables as facts.
#include <strings.h>

#include <charconv>
#include <map>

#include "engine/term/list.hpp"
#include "engine/term/number.hpp"
#include "parser/prolog/reader.hpp"
#include "parser/table/table.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/host_file.hpp"
#include "stdlib/loader/loader.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

using io::Verdict;
using table::CellType;

struct LoadedTables : Service {
  explicit LoadedTables(Machine& /*machine*/) {}
  std::map<std::string, std::vector<table::Column>> columns;  // by the name of the facts
};

// An ASCII character or its code.
std::optional<char> separator_of(const Heap& heap, Cell term) {
  const auto code = term.is_small() ? io::code_of(term) : io::character_of(heap, term);
  if (!code || *code >= 0x80 || *code == '"' || *code == '\n' || *code == '\r') return std::nullopt;
  return static_cast<char>(*code);
}

struct LoadRequest {
  explicit LoadRequest(std::string_view path) {
    const std::string_view file = path.substr(path.rfind('/') + 1);
    name = file.substr(0, file.rfind('.'));
    if (strcasecmp(std::string(file.substr(name.size())).c_str(), ".facts") == 0) {
      options = {.separator = '\t', .header = false, .verbatim = true};
    }
  }

  Verdict read(const Heap& heap, std::string_view option, Cell value) {
    const std::string_view word = io::atom_text(heap, value);
    if (option == "header") return io::read_flag(value, options.header.emplace());
    if (option == "separator") {
      options.separator = separator_of(heap, value);
      if (!options.separator) return Verdict::invalid;
    } else if (option == "skip_lines") {
      if (!value.is_small() || value.small_value() < 0) return Verdict::invalid;
      options.skip_lines = value.small_value();
    } else if (option == "decimal") {
      if (word != "point" && word != "comma") return Verdict::invalid;
      options.decimal = word == "point" ? table::Decimal::point : table::Decimal::comma;
    } else if (option == "functor") {
      if (!value.is_atom()) return Verdict::invalid;
      name = word;
    } else if (option == "text_column") {
      if (!io::append_atomic(heap, options.text_columns.emplace_back(), value))
        return Verdict::invalid;
    }
    return Verdict::accepted;  // the others are the loader's
  }

  std::string name;
  table::Options options;
};

Cell make_value(Heap& heap, std::string_view cell, const table::Column& column,
                std::string& storage) {
  if (column.type == CellType::text || cell.empty()) return heap.make_atom(cell);
  const std::string_view numeral = table::plain_numeral(cell, column.decimal, storage);
  if (column.type == CellType::integer) {
    const bool negative = numeral.starts_with('-');
    return parse_integer(heap, numeral.substr(negative), 10, negative);
  }
  double value = 0;
  if (std::from_chars(numeral.begin(), numeral.end(), value).ec != std::errc())
    return heap.make_atom(cell);
  return heap.make_float(value);
}

Outcome add_rows(Machine& m, Source source, const table::Table& table, Functor functor) {
  Loader& loader = m.service<Loader>();
  Predicate* predicate = loader.claim(m.context(), functor);
  if (predicate == nullptr) return raised;
  predicate->defined = true;
  m.database().changed(*predicate);
  const std::uint16_t file = loader.current_file();
  std::string storage;
  const auto add_row = [&](const table::Records& rows) {
    HeapMark mark = m.mark();
    const Cell fact = m.make_unfilled(functor);
    Cell* argument = fact.arguments().data();
    for (const table::Column& column : table.columns) {
      *argument++ = make_value(m, rows.cells()[column.index], column, storage);
    }
    const Origin origin{file, static_cast<std::uint32_t>(rows.line())};
    if (!m.database().add(*predicate, fact, atom::true_, origin)) return false;
    m.restore(mark);
    return true;
  };
  if (!table::consume_rows(std::move(source), table, add_row)) return raised;
  return true;
}

Outcome load_table(Machine& m, Args args) {
  if (!need_atom(m, args[0])) return raised;
  const std::string path(m.text(args[0].atom()));
  LoadRequest request(path);
  const auto visit = [&](std::string_view name, Cell value) {
    return request.read(m, name, value);
  };
  if (!io::for_each_option(m, args[1], "table_option", visit)) return raised;
  try {
    Source source = read_source(m, display_path(path));
    const table::Table table = table::survey(source, request.options);
    for (const Diagnostic& remark : table.remarks) m.service<Messages>().report(remark);
    if (table.columns.empty()) {
      m.service<Messages>().warn(source.name() + " is empty, so it defines no predicate");
      return true;
    }
    if (table.columns.size() > max_predicate_arity) {
      source.fail(0,
                  "a table may have at most " + std::to_string(max_predicate_arity) + " columns");
    }
    const Outcome outcome =
        add_rows(m, std::move(source), table, {m.intern(request.name), table.columns.size()});
    if (outcome.succeeded()) m.service<LoadedTables>().columns[request.name] = table.columns;
    return outcome;
  } catch (const Error& error) {
    return throw_diagnostic(m, error.diagnostic());
  }
}

//! table_columns(?Name, -Columns) is nondet.
// The table that was loaded as the facts Name has these columns, each Header-Type. Type is
// integer, float or atom.
Outcome table_columns(Machine& m, Args args) {
  constexpr std::array<Atom, 3> type_names{atom::integer, atom::float_, atom::atom};
  std::vector<Cell> tables;
  for (const auto& [name, columns] : m.service<LoadedTables>().columns) {
    ListBuilder pairs(m);
    for (const table::Column& column : columns) {
      const Atom type = type_names[static_cast<std::size_t>(column.type)];
      pairs.add(m.make_compound(atom::minus, {m.make_atom(column.name), type}));
    }
    tables.push_back(m.make_cons(m.make_atom(name), pairs.finish()));
  }
  return unify_with_each(m, m.make_cons(args[0], args[1]), m.make_list(tables));
}

struct CsvOptions {
  // False if an error was raised.
  bool read(Machine& m, Cell list) {
    bool ignore_quotes = false;
    const auto visit = [&](std::string_view name, Cell value) {
      if (name == "strip") return io::read_flag(value, dialect.strip);
      if (name == "convert") return io::read_flag(value, convert);
      if (name == "ignore_quotes") return io::read_flag(value, ignore_quotes);
      if (name == "functor")
        return (functor = value).is_atom() ? Verdict::accepted : Verdict::invalid;
      if (name != "separator") return Verdict::accepted;
      const std::optional<char> separator = separator_of(m, value);
      dialect.separator = separator.value_or(',');
      return separator ? Verdict::accepted : Verdict::invalid;
    };
    functor = m.make_atom("row");
    if (!io::for_each_option(m, list, "csv_option", visit)) return false;
    dialect.quotes = !ignore_quotes;
    return true;
  }

  table::Dialect dialect{.strip = false};
  bool convert = true;
  Cell functor = atom::nil;
};

// '$csv_ends_in_quotes'(+Line, +Options)
Outcome csv_ends_in_quotes(Machine& m, Args args) {
  const auto text = io::need_text(m, args[0]);
  CsvOptions options;
  if (!text || !options.read(m, args[1])) return raised;
  const Source source("", text->string());
  return table::Records(source, options.dialect).ends_in_quotes();
}

// '$csv_rows'(+SourceName, +Text, +Options, -Rows), with Rows as Line-Row, for library(csv).
Outcome csv_rows(Machine& m, Args args) {
  const auto text = io::need_text(m, args[1]);
  CsvOptions options;
  if (!text || !need_atom(m, args[0]) || !options.read(m, args[2])) return raised;
  const auto [dialect, convert, functor] = options;
  const Source source(std::string(m.text(args[0].atom())), text->string());
  ListBuilder rows(m);
  try {
    for (table::Records records(source, dialect); records.next();) {
      const Cell row = m.make_general({functor.atom(), records.cells().size()});
      Cell* argument = row.arguments().data();
      for (const std::string_view cell : records.cells()) {
        const std::optional<Cell> number = convert ? prolog::parse_number(m, cell) : std::nullopt;
        *argument++ = number ? *number : m.make_atom(cell);
      }
      rows.add(m.make_compound(atom::minus, {io::make_count(records.line()), row}));
    }
  } catch (const Error& error) {
    return throw_diagnostic(m, error.diagnostic());
  }
  return m.unify(args[3], rows.finish());
}

constexpr BuiltinRow rows[] = {
    {"$load_table", 2, load_table},
    {"table_columns", 2, table_columns},
    {"$csv_rows", 4, csv_rows},
    {"$csv_ends_in_quotes", 2, csv_ends_in_quotes},
};

}  // namespace

void install_tables(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
