// Forward chaining over a whole program, from files to files, as `entail derive` does it.
// To query the results from C++ instead, consult the program into an engine.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "entail/error.hpp"

namespace entail {

struct DeriveProgress {
  std::string_view relation;  // the largest of those being derived
  std::size_t rows = 0;
  std::size_t round = 0;
  std::size_t bytes = 0;  // held by all relations
};

struct DeriveOptions {
  std::optional<std::string> facts_folder;   // the current one, unless the program names another
  std::optional<std::string> output_folder;  // likewise; created if missing; "-" prints instead
  std::vector<std::string> include_folders;
  std::vector<std::string> further_files;   // tables and the like, consulted after a Prolog program
  std::size_t jobs = 1;                     // 0 for a thread on each processor
  std::optional<std::size_t> memory_limit;  // in bytes; by default half of the machine's memory
  std::optional<double> time_limit;         // in seconds
  std::atomic<bool>* cancelled = nullptr;   // set it, from any thread, to stop
  bool measure_rules = false;

  // Calls never overlap, but `print` may come from another thread.
  std::function<void(std::string_view)> print;  // what the program sends to standard output
  std::function<void(const Diagnostic&)> warn;
  std::function<void(const DeriveProgress&)> progress;  // a few times a second
};

struct DeriveReport {
  struct Rule {
    std::string relation;
    std::string file;
    std::size_t line = 0;
    std::uint64_t rows = 0;  // that it was the first to derive
    double seconds = 0;      // summed over threads; zero without measure_rules
  };

  std::vector<Rule> rules;
  double reading_seconds = 0;
  double deriving_seconds = 0;
  double writing_seconds = 0;
};

// Runs the Datalog program at `path`, or the Prolog clauses if it ends in .pl, .pro or .prolog.
// The output is the same for any number of jobs. On a fault, or at a limit, throws Error and leaves
// every output file as it was.
DeriveReport derive(const std::string& path, const DeriveOptions& options = {});

}  // namespace entail
