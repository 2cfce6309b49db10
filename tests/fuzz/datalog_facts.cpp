// Reads any text as the rows of relations of many shapes. What is written with quotes must read
// back as the same rows.

#include <cstdlib>

#include "parser/datalog/facts_writer.hpp"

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

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  forward::Database database;
  const datalog::Program program =
      datalog::read_program(Source("", declarations), database.constants);
  const Source source("fuzz.facts", std::string(data, size));
  for (const datalog::Transfer& input : program.inputs) {
    const auto relation = database.new_relation(program.schema(input.relation).types.size());
    try {
      read_facts(source, program, input, database, *relation, [](const Diagnostic&) {});
    } catch (const Error&) {
      continue;
    }
    const datalog::Transfer quoted{.relation = input.relation, .delimiter = ",", .is_quoted = true};
    const forward::Relation* written[] = {relation.get()};
    std::string text;
    write_facts(program, quoted, database, forward::Ranking(database, written), *relation,
                [&](std::string_view piece) { text += piece; }, {});
    const auto again = database.new_relation(relation->width());
    read_facts(Source("", text), program, quoted, database, *again, {});
    for (forward::RowNumber number = 0; number < relation->end(); ++number)
      again->insert(relation->row(number));
    if (again->size() != relation->size()) std::abort();
  }
  return 0;
}
