#include "stdlib/forward/derive_job.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "engine/term/formatted.hpp"

namespace entail::forward {
namespace {

constexpr std::size_t most_jobs = 256;
constexpr double seconds_between_reports = 0.25;

// A container may be allowed less than its machine has, and is killed without a word at that limit.
std::size_t default_memory_limit() {
  const std::size_t installed =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::size_t allowed = 0;
  const bool is_confined = static_cast<bool>(std::ifstream("/sys/fs/cgroup/memory.max") >> allowed);
  return (is_confined ? std::min(allowed, installed) : installed) / 2;
}

}  // namespace

DeriveJob::DeriveJob(const DeriveOptions& options)
    : options(options), database(1, options.memory_limit.value_or(default_memory_limit())) {
  if (options.time_limit) limits_.deadline = last_lap_ + *options.time_limit;
  limits_.cancelled = options.cancelled;
}

double DeriveJob::lap() {
  const double now = wall_seconds();
  return now - std::exchange(last_lap_, now);
}

void DeriveJob::start_threads() {
  const std::size_t jobs = options.jobs > 0 ? options.jobs : std::thread::hardware_concurrency();
  database.workers.enlarge(std::min(jobs, most_jobs));
}

void DeriveJob::check_limits() const {
  Budget budget(limits_);
  if (budget.exhausted()) throw Exhausted{*budget.reason()};
}

Controls DeriveJob::controls() {
  Controls controls{.limits = limits_, .measure_time = options.measure_rules};
  if (options.progress) controls.heartbeat = [this] { report_progress(); };
  return controls;
}

void DeriveJob::report_progress() {
  const double now = wall_seconds();
  if (now - last_report_ < seconds_between_reports) return;
  last_report_ = now;
  const auto [largest, round] = running_->progress();
  options.progress({running_->program().relations[number_of(largest)].name,
                    running_->relation(largest).end(), round, database.memory.held()});
}

void DeriveJob::make_folder(const std::string& folder) {
  if (folder.empty() || folder == "-") return;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw FileError("create the folder", folder, error.value());
}

void DeriveJob::evaluate(Evaluation& evaluation, const Program& program) {
  report_.reading_seconds = lap();
  running_ = &evaluation;
  evaluation.run();
  report_.deriving_seconds = lap();
  for (const Rule& rule : program.rules) {
    const Diagnostic& place = rule.origin.place;
    if (place.file.empty()) continue;
    const Effort effort = evaluation.effort(rule);
    report_.rules.push_back({program.relations[number_of(rule.head.relation)].name, place.file,
                             place.position.line, effort.rows, effort.seconds});
  }
}

void DeriveJob::print(std::string_view text) const {
  check_limits();
  if (options.print) options.print(text);
}

void DeriveJob::write_file(const std::string& path, const std::string& relation,
                           const std::function<void(const datalog::Write&)>& fill) {
  const std::string& owner = owners_.emplace(path, relation).first->second;
  if (owner != relation)
    throw Error(formatted("{} and {} are both written to {}", owner, relation, path));
  OutputFile& file = files_.emplace_back(path);
  fill([&](std::string_view text) {
    check_limits();
    file.write(text);
  });
  file.finish();
}

DeriveReport DeriveJob::finish() {
  for (OutputFile& file : files_) file.commit();
  report_.writing_seconds = lap();
  return std::move(report_);
}

}  // namespace entail::forward
