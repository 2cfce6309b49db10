#include "parser/datalog/facts_writer.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "parser/datalog/structures.hpp"

namespace entail::datalog {
namespace {

using forward::Value;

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
    return text.contains('\n') || text.contains(output.delimiter);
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
    warn({.message = formatted("a symbol in {} holds the delimiter or a line break, so the output "
                               "will not read back; the option rfc4180=true would quote it",
                               program.name_of(output.relation)),
          .severity = Severity::warning});
  }
  const std::vector<TypeId>& columns = program.schema(output.relation).types;
  const auto spell = [&](Value value, std::size_t column, std::string& text) -> std::string_view {
    const Primitive primitive = program.types[columns[column]].primitive;
    if (primitive == Primitive::symbol && !output.is_quoted)
      return database.constants.text_of(value);
    text.clear();
    write_value(value, columns[column], program.types, database.constants, output.is_quoted, text);
    if (!output.is_quoted || primitive < Primitive::symbol) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return text = quoted + '"';
  };
  write_rows(database, ranking, relation,
             {columns.size(), columns.empty() ? "()" : "", output.delimiter, "\n", spell}, write);
}

}  // namespace entail::datalog
