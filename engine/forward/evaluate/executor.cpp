#include "engine/forward/evaluate/executor.hpp"

#include <algorithm>
#include <bit>

namespace entail::forward {
namespace {

// Less than this is done before another thread could join in.
constexpr double least_cost_to_share = 4000;
constexpr std::size_t least_rows_to_share = 1000;

// Tells a worker to stop because another has failed, whose exception is the one that counts.
struct Abandoned {};

// Changes when a size grows or shrinks about fourfold.
std::uint8_t magnitude(std::size_t size) { return std::bit_width(size / 8) / 2; }

}  // namespace

Executor::Executor(Database& database, const Relations& relations, Controls controls)
    : database_(database), relations_(relations), controls_(std::move(controls)) {
  for (std::size_t worker = 0; worker < database.workers.count(); ++worker) {
    runners_.emplace_back(database, [this, worker](std::uint64_t work) { poll(worker, work); });
  }
  set_limits(controls_.limits);
}

void Executor::set_limits(const Limits& limits) {
  budgets_.assign(runners_.size(), Budget(limits));
}

void Executor::poll(std::size_t worker, std::uint64_t work) {
  if (database_.workers.failing()) throw Abandoned();
  Budget& budget = budgets_[worker];
  budget.spend(work);
  if (budget.exhausted()) throw Exhausted{*budget.reason()};
  if (worker == 0 && controls_.heartbeat) controls_.heartbeat();
}

// A fault may come from arithmetic that ran ahead of the goal that guards it. It counts only if it
// happens again when the arithmetic runs last.
void Executor::run(Queries& queries) {
  active_.clear();
  for (Query& query : queries) {
    if (can_match(query)) active_.push_back(&query);
  }
  while (!active_.empty()) {
    prepare(active_);
    execute(active_);
    std::erase_if(active_, [](const Query* query) { return !query->fault_; });
    for (Query* query : active_) {
      const std::string message = std::exchange(query->fault_, std::nullopt)->message;
      if (std::exchange(query->cautious_, true)) {
        throw RuleError(RuleError::Cause::fault, query->rule_.source->origin, message);
      }
      if (query->use_ == Query::Use::once_distinct) {
        query->plan_->target->clear();
        query->effort_.rows = 0;
      }
      query->plan_.reset();
    }
  }
}

bool Executor::can_match(const Query& query) const {
  return std::ranges::all_of(query.rule_.body, [&](const Goal& goal) {
    return goal.kind != Goal::Kind::atom ||
           relations_[number_of(goal.relation)]->range(goal.window).size() > 0;
  });
}

void Executor::plan(Query& query) {
  bool is_stale = !query.plan_;
  std::size_t at = 0;
  const auto note = [&](std::size_t size) {
    if (at == query.magnitudes_.size()) query.magnitudes_.emplace_back();
    is_stale |= std::exchange(query.magnitudes_[at++], magnitude(size)) != magnitude(size);
  };
  note(++query.runs_);
  for_each_reader(query.rule_.body, [&](const Goal& goal, bool) {
    note(relations_[number_of(goal.relation)]->range(goal.window).size());
  });
  if (!is_stale) return;

  // The longer a recursion has run, the longer it is likely to go on.
  PlanOptions options{.seeded = query.use_ == Query::Use::each_update, .cautious = query.cautious_};
  if (query.use_ == Query::Use::each_round) options.runs = 4 + 2 * static_cast<double>(query.runs_);
  if (options.seeded) options.runs = 1e7;
  query.plan_ = make_plan(query.rule_, relations_, options);
}

void Executor::prepare(Queries& queries) {
  active_.clear();
  for (Query& query : queries) active_.push_back(&query);
  prepare(active_);
}

void Executor::prepare(std::span<Query* const> queries) {
  behind_.clear();
  std::size_t rows = 0;
  for (Query* query : queries) {
    plan(*query);
    for (Relation* relation : query->plan_->sets) relation->complete_set(database_.workers);
    for (const auto& needed : query->plan_->indexes) {
      const std::size_t missing = needed.first->end() - needed.second->covered;
      if (missing == 0 || std::ranges::contains(behind_, needed)) continue;
      behind_.push_back(needed);
      rows += missing;
    }
  }
  const std::size_t shares = std::min<std::size_t>(database_.workers.count(), 16);
  if (shares > 1 && rows >= least_rows_to_share) {
    database_.workers.for_each(shares, [&](std::size_t share, std::size_t) {
      for (const auto& [relation, index] : behind_) {
        index->add(relation->rows(), {index->covered, relation->end()}, {share, shares});
      }
    });
    for (const auto& [relation, index] : behind_) index->covered = relation->end();
  } else {
    for (const auto& [relation, index] : behind_) relation->catch_up(*index);
  }
}

void Executor::execute(std::span<Query* const> queries) {
  double cost = 0;
  for (Query* query : queries) cost += query->plan_->cost;
  if (database_.workers.count() == 1 || cost < least_cost_to_share) {
    for (Query* query : queries) execute(*query, 0, false);
    return;
  }
  for (Query* query : queries) query->cursor_ = 0;
  // Threads start at different queries, so that small ones are seldom split.
  const std::size_t threads = database_.workers.count();
  database_.workers.for_each(threads, [&](std::size_t share, std::size_t worker) {
    const std::size_t first = Share{share, threads}.begin(queries.size());
    try {
      for (std::size_t i = 0; i < queries.size(); ++i) {
        execute(*queries[(first + i) % queries.size()], worker, true);
      }
    } catch (Abandoned) {
    }
  });
}

void Executor::execute(Query& query, std::size_t worker, bool shared) {
  const Outbox::Mode mode = query.use_ == Query::Use::once_distinct ? Outbox::Mode::distinct
                            : shared                                ? Outbox::Mode::shared
                                                                    : Outbox::Mode::alone;
  const double start = controls_.measure_time ? wall_seconds() : 0;
  std::size_t rows = 0;
  std::optional<Fault> fault;
  try {
    rows = runners_[worker].run(*query.plan_, mode, shared ? &query.cursor_ : nullptr);
  } catch (Fault& thrown) {
    fault = std::move(thrown);
    query.cursor_ = SIZE_MAX / 2;
  }
  std::unique_lock lock(reports_, std::defer_lock);
  if (shared) lock.lock();
  query.effort_.rows += rows;
  if (controls_.measure_time) query.effort_.seconds += wall_seconds() - start;
  if (fault) query.fault_ = std::move(fault);
}

}  // namespace entail::forward
