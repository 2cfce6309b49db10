// Reads any text as the rows of relations of many shapes. What is written with quotes must read
// back as the same rows.

#include "parser/datalog/facts_writer.hpp"
#include "tests/fuzz/target.hpp"

using namespace entail;

namespace {

constexpr const char* declarations = R"(
  .type List = [head: symbol, tail: List]
  .type Tree = Leaf {} | Node {left: Tree, weight: float, items: List}
  .decl none()
  .decl words(a: symbol, b: symbol)
  .decl plain(a: number, b: symbol, c: number)
  .decl numbers(a: unsigned, b: float)
  .decl nested(a: List, b: Tree)
  .input none, words, plain, numbers, nested
  .input words, plain, nested(rfc4180=true)
  .input plain, nested(delimiter=", ", headers=true)
  .input words, nested(columns="2:0", rfc4180=true)
)";

std::string with_quotes(const datalog::Program& program, const datalog::Transfer& quoted,
                        forward::Database& database, const forward::Relation& relation) {
  const forward::Relation* written[] = {&relation};
  std::string text;
  write_facts(program, quoted, database, forward::Ranking(database, written), relation,
              [&](std::string_view piece) { text += piece; }, {});
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  forward::Database database;
  const datalog::Program program =
      datalog::read_program(Source("", declarations), database.constants);
  const auto read = [&](const Source& source, const datalog::Transfer& input) {
    auto relation = database.new_relation(program.schema(input.relation).types.size());
    read_facts(source, program, input, database, *relation,
               [&](const Diagnostic& warning) { fuzz::require_inside(source, warning); });
    return relation;
  };
  const Source source("fuzz.facts", std::string(data, size));
  for (const datalog::Transfer& input : program.inputs) {
    const auto rows = fuzz::attempt(source, [&](const Source& text) { return read(text, input); });
    if (!rows) continue;
    const forward::Relation& relation = **rows;
    const datalog::Transfer quoted{.relation = input.relation, .delimiter = ",", .is_quoted = true};
    const auto again = read(Source("", with_quotes(program, quoted, database, relation)), quoted);
    fuzz::require(again->size() == relation.size(), "as many rows read back as were written");
    for (forward::RowNumber number = 0; number < relation.end(); ++number)
      fuzz::require(!again->insert(relation.row(number)), "each written row reads back");
  }
  return 0;
}
