#include <doctest/doctest.h>

#include <algorithm>

#include "engine/forward/evaluate/semi_naive.hpp"
#include "parser/datalog/facts_writer.hpp"

namespace entail::datalog {
namespace {

constexpr const char* rules = R"(
  .type Pair = [name: symbol, share: float]
  .decl edge, path(from: symbol, to: symbol)
  .decl triangle(a: symbol, b: symbol, c: symbol)
  .decl summary(pair: Pair, size: number)
  .input edge
  .output path, triangle, summary
  path(a, b) :- edge(a, b).
  path(a, c) :- path(a, b), path(b, c).
  triangle(a, b, c) :- edge(a, b), edge(b, c), edge(a, c).
  summary([cat(a, "!"), 1 / to_float(n)], n) :- edge(a, _), n = count : path(a, _), !triangle(a, _, _).
)";

std::string derive(const std::string& facts, std::size_t jobs) {
  forward::Database database(jobs);
  const Program program = read_program(Source("rules.dl", rules), database.constants);
  forward::Relations relations;
  for (const forward::Declaration& declared : program.rules.relations) {
    relations.push_back(database.new_relation(declared.arity));
  }
  read_facts(Source("edge.facts", facts), program, program.inputs[0], database, *relations[0], {});
  forward::Evaluation evaluation(database, flatten(program.rules), relations,
                                 forward::Afterwards::read);
  for (const Transfer& output : program.outputs) evaluation.keep(output.relation);
  evaluation.run();
  std::string text;
  for (const Transfer& output : program.outputs) {
    const forward::Relation* written[] = {&evaluation.relation(output.relation)};
    write_facts(program, output, database, forward::Ranking(database, written), *written[0],
                [&](std::string_view piece) { text += piece; }, {});
  }
  return text;
}

TEST_CASE("threads read, derive and write the same bytes as one") {
  std::string facts;
  for (unsigned i = 0, noise = 1; i < 40'000; ++i, noise = noise * 1664525 + 1013904223) {
    const unsigned group = i / 12 * 8;
    facts += "node" + std::to_string(group + (noise >> 29)) + "\tnode" +
             std::to_string(group + (noise >> 20) % 8) + "\n";
  }
  const std::string alone = derive(facts, 1);
  CHECK(std::ranges::count(alone, '\n') > 100'000);
  CHECK((derive(facts, 2) == alone));
  CHECK((derive(facts, 5) == alone));
}

}  // namespace
}  // namespace entail::datalog
