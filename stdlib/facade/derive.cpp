#include "entail/derive.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "parser/datalog/facts_writer.hpp"
#include "stdlib/forward/derive_job.hpp"

namespace entail {
namespace {

using forward::DeriveJob;

std::string header_of(const datalog::Program& program, const datalog::Transfer& output) {
  std::string header;
  for (const std::string& attribute : program.schema(output.relation).attributes) {
    header += (header.empty() ? "" : output.delimiter) + attribute;
  }
  return header + "\n";
}

void write_outputs(DeriveJob& job, const datalog::Program& program,
                   const std::function<forward::Relation&(forward::RelationId)>& rows_of,
                   const std::string& folder) {
  std::vector<const forward::Relation*> written;
  for (const datalog::Transfer& output : program.outputs) {
    if (!output.is_size_only) written.push_back(&rows_of(output.relation));
  }
  const forward::Ranking ranking(job.database, written);
  for (const datalog::Transfer& output : program.outputs) {
    const forward::Relation& relation = rows_of(output.relation);
    const std::string& name = program.name_of(output.relation);
    const bool has_header = output.has_header || (folder == "-" && !output.is_standard_stream);
    const std::string header = has_header ? header_of(program, output) : "";
    const auto write_rows = [&](const datalog::Write& write) {
      write_facts(program, output, job.database, ranking, relation, write, job.options.warn);
    };

    if (output.is_size_only) {
      job.print(formatted("{}\t{}\n", name, relation.size()));
    } else if (output.is_standard_stream || folder == "-") {
      job.print(formatted("---------------\n{}\n{}===============\n", name, header));
      write_rows([&](std::string_view text) { job.print(text); });
      job.print("===============\n");
    } else {
      job.write_file(path_of(output, folder), name, [&](const datalog::Write& write) {
        write(header);
        write_rows(write);
      });
    }
  }
}

void derive_datalog(DeriveJob& job, const std::string& path) {
  const DeriveOptions& options = job.options;
  const datalog::Program program =
      datalog::read_program(Source::read(path), job.database.constants, options.include_folders);
  if (program.outputs.empty() && options.warn) {
    options.warn({"nothing is written, since there is no .output", Severity::warning, path});
  }
  if (!program.uses_ordinals) job.start_threads();
  forward::MagicProgram compiled = compile(program);
  forward::Relations relations;
  for (const forward::Declaration& declared : compiled.program.relations) {
    relations.push_back(job.database.new_relation(declared.arity));
  }
  forward::Evaluation evaluation(job.database, std::move(compiled.program), std::move(relations),
                                 forward::Afterwards::read, job.controls());
  const auto home_of = [&](forward::RelationId id) {
    return compiled.complete[number_of(id)].value();
  };
  const auto rows_of = [&](forward::RelationId id) -> forward::Relation& {
    return evaluation.relation(home_of(id));
  };
  for (const datalog::Transfer& output : program.outputs) evaluation.keep(home_of(output.relation));

  for (const datalog::Fact& fact : program.facts) rows_of(fact.relation).insert(fact.row);
  const std::string facts = options.facts_folder.value_or(program.facts_folder.value_or(""));
  for (const datalog::Transfer& input : program.inputs) {
    job.check_limits();
    read_facts(Source::read(path_of(input, facts)), program, input, job.database,
               rows_of(program.schema(input.relation).receiver), options.warn);
  }
  const std::string folder = options.output_folder.value_or(program.output_folder.value_or(""));
  const auto goes_to_file = [](const datalog::Transfer& output) {
    return !output.is_standard_stream && !output.is_size_only;
  };
  if (std::ranges::any_of(program.outputs, goes_to_file)) DeriveJob::make_folder(folder);
  job.evaluate(evaluation, program.rules);
  write_outputs(job, program, rows_of, folder);
}

}  // namespace

DeriveReport derive(const std::string& path, const DeriveOptions& options) {
  try {
    DeriveJob job(options);
    if (path.ends_with(".pl") || path.ends_with(".pro") || path.ends_with(".prolog")) {
      forward::derive_prolog(job, path);
    } else if (!options.further_files.empty()) {
      throw Error(
          "only a Prolog program may be followed by tables; Datalog names them with .input");
    } else {
      derive_datalog(job, path);
    }
    return job.finish();
  } catch (const forward::Exhausted& exhausted) {
    throw forward::Stopped(exhausted.reason, "while reading or writing");
  }
}

}  // namespace entail
