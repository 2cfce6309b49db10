// Runs rules: plans them, plans them again as their relations grow, brings the indexes that they
// need up to date, and spreads the work over the threads when there is enough of it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "engine/forward/join/runner.hpp"

namespace entail::forward {

struct Effort {
  double seconds = 0;  // summed over threads
  std::uint64_t rows = 0;
};

// A rule with its windows chosen, ready to be run many times.
class Query {
 public:
  enum class Use : std::uint8_t {
    once,
    once_distinct,  // and no two solutions give the same row, nor one that is there
    each_round,
    each_update,  // from the few rows of its first goal
  };

  Query(FlatRule rule, Use use) : rule_(std::move(rule)), use_(use) {}
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;

  [[nodiscard]] const FlatRule& rule() const { return rule_; }
  [[nodiscard]] const Effort& effort() const { return effort_; }

 private:
  friend class Executor;

  FlatRule rule_;
  Use use_;
  std::optional<Plan> plan_;
  std::vector<std::uint8_t> magnitudes_;  // of the sizes that the plan was made for
  std::size_t runs_ = 0;
  bool cautious_ = false;
  std::optional<Fault> fault_;
  Effort effort_;
  alignas(Memory::alignment) Cursor cursor_ = 0;
};

// Queries never move.
using Queries = std::deque<Query>;

struct Controls {
  Limits limits;  // on time and cancellation; the database limits memory
  bool measure_time = false;
  std::function<void()> heartbeat;  // called often, on the caller's thread
};

class Executor {
 public:
  Executor(Database& database, const Relations& relations, Controls controls);

  // Runs the queries in any order or at once. What they add stays unseen.
  // Throws RuleError and Exhausted.
  void run(Queries& queries);

  // Does the planning and indexing ahead of the first run.
  void prepare(Queries& queries);

  void set_limits(const Limits& limits);

 private:
  [[nodiscard]] bool can_match(const Query& query) const;
  void plan(Query& query);
  void prepare(std::span<Query* const> queries);
  void execute(std::span<Query* const> queries);
  void execute(Query& query, std::size_t worker, bool shared);
  void poll(std::size_t worker, std::uint64_t work);

  Database& database_;
  const Relations& relations_;
  Controls controls_;
  std::deque<Runner> runners_;
  std::vector<Budget> budgets_;
  std::vector<Query*> active_;
  std::vector<std::pair<Relation*, Index*>> behind_;
  std::mutex reports_;
};

}  // namespace entail::forward
