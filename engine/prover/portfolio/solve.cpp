#include "engine/prover/portfolio/solve.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "engine/prover/core/deep_stack.hpp"
#include "engine/prover/core/writing_time.hpp"
#include "engine/prover/model/finder.hpp"
#include "engine/prover/portfolio/schedule.hpp"
#include "engine/prover/saturation/saturation.hpp"

namespace entail::prover {
namespace {

constexpr std::chrono::milliseconds cancellation_poll{5};

// Each round of the schedule gives its slices so many times the ticks of the round before.
constexpr std::uint64_t round_growth = 3;
constexpr std::uint32_t max_growing_rounds = 12;

// Of the time that is left after the first answer. The rest is for writing the answers out.
constexpr double further_answers_share = 0.9;

// Hands the slices of a schedule to its workers, round after round, until one of them decides the
// problem. The problem does not change while any worker runs.
class Portfolio {
 public:
  Portfolio(Problem& problem, const SolveOptions& options)
      : problem_(problem),
        options_(options),
        relevance_(problem),
        slices_(make_schedule(problem, relevance_.statement_count(), options.readable)),
        finder_(problem),
        spent_(slices_.size()) {
    solution_.has_oversized_atom =
        std::ranges::any_of(problem.clauses, [&](const InputClause& clause) {
          return std::ranges::any_of(clause.literals, [&](Literal literal) {
            return problem.terms.size(literal.atom()) > max_atom_size;
          });
        });
  }

  Solution run() {
    // The opening slice runs alone, so that an easy problem gets the same proof with any jobs.
    work_on_next(options_.limits.cancelled);
    if (options_.jobs > 1 && !stop_) {
      work_in_threads();
    } else {
      work(options_.limits.cancelled);
    }
    if (failure_) std::rethrow_exception(failure_);
    if (winner_) publish_refutations();
    if (solution_.verdict != Verdict::unknown && !winner_) solution_.all_answers = true;
    return std::move(solution_);
  }

 private:
  struct Task {
    std::size_t slice;
    std::uint32_t round;
    Limits limits;
  };

  void work_in_threads() {
    std::vector<std::jthread> threads;  // joined after the lock is released
    std::unique_lock lock(mutex_);
    try {
      while (threads.size() < options_.jobs) threads.emplace_back([this] { work_in_thread(); });
    } catch (const std::exception&) {
      // The system has no room for more threads. Those that did start do the work.
    }
    while (!stop_) {
      if (threads_without_stack_ == threads.size()) stop_for(Exhaustion::memory);
      stopped_.wait_for(lock, cancellation_poll);
      if (options_.limits.cancelled != nullptr && *options_.limits.cancelled)
        stop_for(Exhaustion::cancelled);
    }
  }

  void work_in_thread() try {
    on_deep_stack([this] { work(&stop_); });
  } catch (const std::bad_alloc&) {
    const std::lock_guard lock(mutex_);
    ++threads_without_stack_;
  }

  void work(const std::atomic<bool>* cancelled) {
    while (work_on_next(cancelled)) {
    }
  }

  bool work_on_next(const std::atomic<bool>* cancelled) {
    std::optional<Task> task = next_task();
    if (!task) return false;
    task->limits.cancelled = cancelled;
    try {
      if (slices_[task->slice].strategy == model_finder_slice) {
        look_for_model(*task);
      } else {
        saturate(*task);
      }
    } catch (const std::bad_alloc&) {
      const std::lock_guard lock(mutex_);
      end_task(*task, 0, Exhaustion::memory);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      stop_for(std::nullopt);
    }
    return true;
  }

  std::optional<Task> next_task() {
    const std::lock_guard lock(mutex_);
    if (std::ranges::all_of(spent_, std::identity{})) {
      stop_for(ran_out_of_memory_ ? std::optional(Exhaustion::memory) : std::nullopt);
    }
    if (ticks_granted_ >= options_.limits.ticks && running_ == 0) stop_for(Exhaustion::ticks);
    if (stop_ || ticks_granted_ >= options_.limits.ticks) return std::nullopt;
    while (spent_[next_ % slices_.size()]) ++next_;
    Task task{next_ % slices_.size(), static_cast<std::uint32_t>(next_ / slices_.size()),
              options_.limits};
    ++next_;
    task.limits.ticks = slices_[task.slice].kiloticks * 1000;
    for (std::uint32_t round = 0; round < std::min(task.round, max_growing_rounds); ++round) {
      task.limits.ticks *= round_growth;
    }
    task.limits.ticks = std::min(task.limits.ticks, options_.limits.ticks - ticks_granted_);
    // The model finder keeps its share between its turns.
    task.limits.bytes /= std::max(options_.jobs, 1U) + 1;
    ticks_granted_ += task.limits.ticks;
    ++running_;
    ++solution_.effort.slices;
    return task;
  }

  void saturate(const Task& task) {
    Strategy strategy = parse_strategy(slices_[task.slice].strategy).value();
    if (task.round > 0) {
      strategy.seed += task.round;
      if (strategy.horizon > 0)
        strategy.horizon = static_cast<std::uint32_t>(task.limits.ticks / 1'000'000 + 1);
    }
    auto saturation = std::make_unique<Saturation>(strategy, task.limits);
    const Saturation::Outcome outcome = run(*saturation);

    const std::lock_guard lock(mutex_);
    const Budget budget = saturation->budget();
    solution_.effort.generated += saturation->statistics().generated;
    if (outcome == Saturation::Outcome::incomplete && !saturation->met_horizon())
      spent_[task.slice] = true;
    if (!stop_ && outcome == Saturation::Outcome::refuted) {
      winner_ = std::move(saturation);
      decide(Verdict::unsatisfiable);
    } else if (!stop_ && outcome == Saturation::Outcome::saturated) {
      decide(Verdict::satisfiable);
    }
    end_task(task, budget.ticks(), budget.reason());
  }

  Saturation::Outcome run(Saturation& saturation) {
    return saturation.run(problem_, relevance_, [&] {
      const std::lock_guard lock(mutex_);
      report(saturation.statistics().generated, saturation.budget().ticks());
    });
  }

  void look_for_model(const Task& task) {
    Budget budget(task.limits);
    const std::lock_guard turn(finder_mutex_);
    std::optional<Model> model;
    if (!finder_failed_) {
      finder_failed_ = true;  // stays so if run() throws
      model = finder_.run(budget);
      finder_failed_ = finder_.hopeless();
    }
    const std::lock_guard lock(mutex_);
    if (finder_failed_ || solution_.has_oversized_atom) spent_[task.slice] = true;
    if (model && !stop_) {
      solution_.model = std::move(model);
      decide(Verdict::satisfiable);
    }
    end_task(task, budget.ticks(), budget.reason());
  }

  // The members from here to report() need the lock.
  void end_task(const Task& task, std::uint64_t ticks, std::optional<Exhaustion> reason) {
    --running_;
    ticks_granted_ = ticks_granted_ - task.limits.ticks + std::max<std::uint64_t>(ticks, 1);
    solution_.effort.ticks += ticks;
    if (reason == Exhaustion::memory) spent_[task.slice] = ran_out_of_memory_ = true;
    if (reason == Exhaustion::time || reason == Exhaustion::cancelled) stop_for(reason);
    report(0, 0);
  }

  void decide(Verdict verdict) {
    solution_.verdict = verdict;
    stop_for(std::nullopt);
  }

  void stop_for(std::optional<Exhaustion> reason) {
    if (!stop_.exchange(true)) solution_.exhaustion = reason;
    stopped_.notify_all();
  }

  void report(std::uint64_t generated, std::uint64_t ticks) {
    constexpr double seconds_between_reports = 0.2;
    if (!options_.on_progress || wall_seconds() < last_report_ + seconds_between_reports) return;
    last_report_ = wall_seconds();
    const Progress& done = solution_.effort;
    options_.on_progress({done.slices, done.generated + generated, done.ticks + ticks});
  }

  void publish_refutations() {
    if (options_.max_answers > 1 && winner_->found_answer()) look_for_more_answers();
    Budget budget(options_.limits);
    solution_.refutations = winner_->refutations(problem_, budget, options_.max_proofs);
    solution_.all_answers |= !winner_->found_answer();
    if (solution_.refutations.size() < winner_->answer_count()) {
      solution_.all_answers = false;
      solution_.exhaustion = solution_.exhaustion.value_or(Exhaustion::time);
    }
  }

  void look_for_more_answers() try {
    constexpr std::uint64_t first_ticks = 100'000;
    constexpr std::uint64_t ticks_per_clause = 1'000;
    std::vector<std::string_view> strategies(std::begin(answer_strategies),
                                             std::end(answer_strategies));
    std::uint64_t ticks = first_ticks + ticks_per_clause * problem_.clauses.size();
    Limits limits = options_.limits;
    limits.deadline = end_of_share(limits, further_answers_share);
    bool done = false;
    for (; !done && !strategies.empty(); ticks *= round_growth) {
      std::erase_if(strategies, [&](std::string_view strategy) {
        return !done && !seek_answers(strategy, limits, ticks, done);
      });
    }
    if (!done) solution_.exhaustion = solution_.exhaustion.value_or(Exhaustion::ticks);
  } catch (const std::bad_alloc&) {
    solution_.exhaustion = Exhaustion::memory;  // the answers so far still hold
  }

  // False if the strategy would get no further with more ticks.
  bool seek_answers(std::string_view strategy, Limits limits, std::uint64_t ticks, bool& done) {
    const std::uint64_t ticks_left = limits.ticks - std::min(limits.ticks, solution_.effort.ticks);
    limits.ticks = std::min(ticks, ticks_left);
    auto saturation = std::make_unique<Saturation>(parse_strategy(strategy).value(), limits,
                                                   options_.max_answers);
    const Saturation::Outcome outcome = run(*saturation);
    const std::optional<Exhaustion> reason = saturation->budget().reason();
    solution_.effort.ticks += saturation->budget().ticks();
    solution_.all_answers = outcome == Saturation::Outcome::saturated;
    const bool finished = solution_.all_answers || outcome == Saturation::Outcome::refuted;
    const bool cut_short = reason == Exhaustion::ticks && ticks < ticks_left;
    done = finished || (reason && reason != Exhaustion::memory && !cut_short);
    if (finished || (reason && !cut_short)) solution_.exhaustion = finished ? std::nullopt : reason;
    if (saturation->has_refutations() &&
        (finished || saturation->answer_count() > winner_->answer_count())) {
      winner_ = std::move(saturation);
    }
    return cut_short;
  }

  Problem& problem_;
  const SolveOptions& options_;
  const Relevance relevance_;
  const std::vector<Slice> slices_;

  std::mutex finder_mutex_;
  ModelFinder finder_;
  bool finder_failed_ = false;

  std::mutex mutex_;
  std::condition_variable stopped_;
  std::atomic<bool> stop_ = false;
  std::vector<bool> spent_;  // the slices that more ticks would not help
  std::size_t next_ = 0;
  std::size_t running_ = 0;
  std::size_t threads_without_stack_ = 0;
  std::uint64_t ticks_granted_ = 0;
  bool ran_out_of_memory_ = false;
  double last_report_ = wall_seconds();
  std::unique_ptr<Saturation> winner_;
  std::exception_ptr failure_;
  Solution solution_;
};

}  // namespace

Solution solve(Problem& problem, const SolveOptions& options) {
  Solution solution;
  on_deep_stack([&] { solution = Portfolio(problem, options).run(); });
  return solution;
}

}  // namespace entail::prover
