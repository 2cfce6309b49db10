#include "entail/derive.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "engine/forward/evaluate/semi_naive.hpp"
#include "parser/datalog/facts_writer.hpp"
#include "parser/source/output_file.hpp"

namespace entail {
namespace {

constexpr std::size_t most_jobs = 256;
constexpr double seconds_between_reports = 0.25;

std::size_t default_memory_limit() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) / 2 * sysconf(_SC_PAGESIZE);
}

// What Datalog and Prolog programs share: the limits, the evaluation and the output files.
class Job {
 public:
  explicit Job(const DeriveOptions& options)
      : options_(options), database_(1, options.memory_limit.value_or(default_memory_limit())) {
    if (options.time_limit) limits_.deadline = last_lap_ + *options.time_limit;
    limits_.cancelled = options.cancelled;
  }

  DeriveReport run_datalog(const std::string& path) && {
    const datalog::Program program =
        datalog::read_program(Source::read(path), database_.constants, options_.include_folders);
    if (!program.uses_ordinals) start_threads();
    forward::Evaluation& evaluation = prepare(program.rules);
    for (const datalog::Transfer& output : program.outputs) evaluation.keep(output.relation);
    for (const datalog::Fact& fact : program.facts)
      evaluation.relation(fact.relation).insert(fact.row);
    const std::string facts = options_.facts_folder.value_or(program.facts_folder.value_or(""));
    for (const datalog::Transfer& input : program.inputs) {
      check_limits();
      read_facts(Source::read(path_of(input, facts)), program, input, database_,
                 evaluation.relation(program.schema(input.relation).receiver), options_.warn);
    }
    const std::string folder = options_.output_folder.value_or(program.output_folder.value_or(""));
    const auto goes_to_file = [](auto& output) {
      return !output.is_standard_stream && !output.is_size_only;
    };
    if (std::ranges::any_of(program.outputs, goes_to_file)) make_folder(folder);
    evaluate(program.rules);
    write_outputs(program, folder);
    return finish();
  }

 private:
  double lap() {
    const double now = wall_seconds();
    return now - std::exchange(last_lap_, now);
  }

  void start_threads() {
    const std::size_t jobs =
        options_.jobs > 0 ? options_.jobs : std::thread::hardware_concurrency();
    database_.workers.enlarge(std::min(jobs, most_jobs));
  }

  void check_limits() const {
    Budget budget(limits_);
    if (budget.exhausted()) throw forward::Exhausted{*budget.reason()};
  }

  forward::Evaluation& prepare(const forward::Program& program) {
    forward::Relations relations;
    for (const auto& declared : program.relations)
      relations.push_back(database_.new_relation(declared.arity));
    forward::Controls controls{.limits = limits_, .measure_time = options_.measure_rules};
    if (options_.progress) controls.heartbeat = [this] { report_progress(); };
    return evaluation_.emplace(database_, flatten(program), std::move(relations),
                               forward::Afterwards::read, std::move(controls));
  }

  void report_progress() {
    const double now = wall_seconds();
    if (now - last_report_ < seconds_between_reports) return;
    last_report_ = now;
    const auto [largest, round] = evaluation_->progress();
    options_.progress({evaluation_->program().relations[number_of(largest)].name,
                       evaluation_->relation(largest).end(), round, database_.memory.held()});
  }

  void evaluate(const forward::Program& program) {
    report_.reading_seconds = lap();
    evaluation_->run();
    report_.deriving_seconds = lap();
    for (const forward::Rule& rule : program.rules) {
      const forward::Effort effort = evaluation_->effort(rule);
      report_.rules.push_back({program.relations[number_of(rule.head.relation)].name,
                               rule.origin.place.file, rule.origin.place.position.line, effort.rows,
                               effort.seconds});
    }
  }

  static void make_folder(const std::string& folder) {
    if (folder.empty() || folder == "-") return;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw FileError("create the folder", folder, error.value());
  }

  void print(std::string_view text) const {
    check_limits();
    if (options_.print) options_.print(text);
  }

  // The file appears when the whole job has succeeded.
  void write_file(const std::string& path, const std::function<void(const datalog::Write&)>& fill) {
    OutputFile& file = files_.emplace_back(path);
    fill([&](std::string_view text) {
      check_limits();
      file.write(text);
    });
    file.finish();
  }

  void write_outputs(const datalog::Program& program, const std::string& folder) {
    std::vector<const forward::Relation*> written;
    for (const datalog::Transfer& output : program.outputs) {
      if (!output.is_size_only) written.push_back(&evaluation_->relation(output.relation));
    }
    const forward::Ranking ranking(database_, written);
    std::map<std::string, forward::RelationId> owners;
    for (const datalog::Transfer& output : program.outputs) {
      const forward::Relation& relation = evaluation_->relation(output.relation);
      const std::string& name = program.name_of(output.relation);
      std::string header;
      for (const std::string& attribute : program.schema(output.relation).attributes) {
        header += (header.empty() ? "" : output.delimiter) + attribute;
      }
      const bool has_header = output.has_header || (folder == "-" && !output.is_standard_stream);
      header = has_header ? header + "\n" : "";
      const auto write_rows = [&](const datalog::Write& write) {
        write_facts(program, output, database_, ranking, relation, write, options_.warn);
      };

      if (output.is_size_only) {
        print(fmt::format("{}\t{}\n", name, relation.size()));
      } else if (output.is_standard_stream || folder == "-") {
        print(fmt::format("---------------\n{}\n{}===============\n", name, header));
        write_rows([&](std::string_view text) { print(text); });
        print("===============\n");
      } else {
        const std::string path = path_of(output, folder);
        const forward::RelationId owner = owners.emplace(path, output.relation).first->second;
        if (owner != output.relation) {
          throw Error(
              fmt::format("{} and {} are both written to {}", program.name_of(owner), name, path));
        }
        write_file(path, [&](const datalog::Write& write) {
          write(header);
          write_rows(write);
        });
      }
    }
  }

  DeriveReport finish() {
    for (OutputFile& file : files_) file.commit();
    report_.writing_seconds = lap();
    return std::move(report_);
  }

  const DeriveOptions& options_;
  double last_lap_ = wall_seconds();
  double last_report_ = last_lap_;
  Limits limits_;
  forward::Database database_;
  std::optional<forward::Evaluation> evaluation_;
  std::deque<OutputFile> files_;
  DeriveReport report_;
};

}  // namespace

DeriveReport derive(const std::string& path, const DeriveOptions& options) {
  try {
    return Job(options).run_datalog(path);
  } catch (const forward::Exhausted& exhausted) {
    throw forward::Stopped(exhausted.reason, "while reading or writing");
  }
}

}  // namespace entail
