#include "parser/datalog/facts_writer.hpp"

#include <atomic>

#include "engine/term/formatted.hpp"
#include "parser/datalog/structures.hpp"

namespace entail::datalog {

using forward::Value;

void write_facts(const Program& program, const Transfer& output, forward::Database& database,
                 const forward::Ranking& ranking, const forward::Relation& relation,
                 const Write& write, const Warn& warn) {
  const std::vector<TypeId>& columns = program.schema(output.relation).types;
  std::atomic<bool> holds_separator = false;
  const auto spell = [&](Value value, std::size_t column, std::string& text) -> std::string_view {
    const Primitive primitive = program.types[columns[column]].primitive;
    if (primitive == Primitive::symbol && !output.is_quoted) {
      const std::string_view symbol = database.constants.text_of(value);
      if (symbol.contains('\n') || symbol.contains(output.delimiter)) holds_separator = true;
      return symbol;
    }
    text.clear();
    write_value(value, columns[column], program.types, database.constants, output.is_quoted, text);
    if (!output.is_quoted || primitive < Primitive::symbol) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return text = quoted + '"';
  };
  write_rows(database, ranking, relation,
             {columns.size(), columns.empty() ? "()" : "", output.delimiter, "\n", spell}, write);
  if (warn && holds_separator) {
    warn({.message = formatted("a symbol in {} holds the delimiter or a line break, so the output "
                               "will not read back; the option rfc4180=true would quote it",
                               program.name_of(output.relation)),
          .severity = Severity::warning});
  }
}

}  // namespace entail::datalog
