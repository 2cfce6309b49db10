// One run of derive(): what Datalog and Prolog programs have in common.
#pragma once

#include <deque>
#include <map>

#include "engine/forward/evaluate/semi_naive.hpp"
#include "entail/derive.hpp"
#include "parser/datalog/row_writer.hpp"
#include "parser/source/output_file.hpp"

namespace entail::forward {

class DeriveJob {
 public:
  explicit DeriveJob(const DeriveOptions& options);

  const DeriveOptions& options;
  Database database;

  void start_threads();
  void check_limits() const;
  Controls controls();
  static void make_folder(const std::string& folder);

  // Runs an evaluation of `program` that was made with controls().
  void evaluate(Evaluation& evaluation, const Program& program);

  void print(std::string_view text) const;
  void write_file(const std::string& path, const std::string& relation,
                  const std::function<void(const datalog::Write&)>& fill);

  // Only now do the files appear.
  DeriveReport finish();

 private:
  double lap();
  void report_progress();

  double last_lap_ = wall_seconds();
  double last_report_ = last_lap_;
  Limits limits_;
  const Evaluation* running_ = nullptr;
  std::deque<OutputFile> files_;
  std::map<std::string, std::string> owners_;  // the relation that each path holds
  DeriveReport report_;
};

// Derives the predicates that are declared `forward`, or without any, all that have rules.
void derive_prolog(DeriveJob& job, const std::string& path);

}  // namespace entail::forward
