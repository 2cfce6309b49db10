// Reads any text as a Datalog program, runs it for a moment, and writes every relation.

#include "engine/forward/evaluate/semi_naive.hpp"
#include "parser/datalog/facts_writer.hpp"

using namespace entail;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string text(data, size);
  if (text.find("include") != std::string::npos) return -1;  // it would read other files
  try {
    forward::Database database(1, 16 << 20);
    const datalog::Program program =
        datalog::read_program(Source("fuzz.dl", text), database.constants);
    forward::Relations relations;
    for (const auto& declared : program.rules.relations)
      relations.push_back(database.new_relation(declared.arity));
    for (const datalog::Fact& fact : program.facts)
      relations[number_of(fact.relation)]->insert(fact.row);
    forward::Evaluation evaluation(database, flatten(program.rules), relations,
                                   forward::Afterwards::read, {.limits = {.ticks = 100'000}});
    for (const datalog::Transfer& output : program.outputs) evaluation.keep(output.relation);
    evaluation.run();
    for (const datalog::Transfer& output : program.outputs) {
      const forward::Relation* written[] = {&evaluation.relation(output.relation)};
      write_facts(
          program, output, database, forward::Ranking(database, written), *written[0],
          [](std::string_view) {}, [](const Diagnostic&) {});
    }
  } catch (const Error&) {
  } catch (const forward::Exhausted&) {
  }
  return 0;
}
