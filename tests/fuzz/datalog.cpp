// Reads any text as a Datalog program, runs it for a moment, and writes its outputs.

#include "engine/forward/evaluate/semi_naive.hpp"
#include "parser/datalog/facts_writer.hpp"
#include "tests/fuzz/target.hpp"

using namespace entail;

namespace {

// Nothing if a limit stops the run.
std::optional<std::string> derive(const Source& source) try {
  forward::Database database(1, 16 << 20);
  const datalog::Program program = datalog::read_program(source, database.constants);
  forward::MagicProgram compiled = compile(program);
  forward::Relations relations;
  for (const forward::Declaration& declared : compiled.program.relations)
    relations.push_back(database.new_relation(declared.arity));
  forward::Evaluation evaluation(database, std::move(compiled.program), std::move(relations),
                                 forward::Afterwards::read, {.limits = {.ticks = 20'000}});
  const auto home_of = [&](forward::RelationId id) {
    return compiled.complete[number_of(id)].value();
  };
  for (const datalog::Transfer& output : program.outputs) evaluation.keep(home_of(output.relation));
  for (const datalog::Fact& fact : program.facts)
    evaluation.relation(home_of(fact.relation)).insert(fact.row);
  evaluation.run();

  std::string text;
  for (const datalog::Transfer& output : program.outputs) {
    const forward::Relation* written[] = {&evaluation.relation(home_of(output.relation))};
    write_facts(
        program, output, database, forward::Ranking(database, written), *written[0],
        [&](std::string_view piece) { text += piece; }, [](const Diagnostic&) {});
  }
  return text;
} catch (const forward::Stopped&) {
  return std::nullopt;
} catch (const forward::Exhausted&) {
  return std::nullopt;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const Source source("fuzz.dl", std::string(data, size));
  if (fuzz::may_include(source)) return fuzz::skipped;
  fuzz::attempt_as_saved_anywhere(source, derive);
  return 0;
}
