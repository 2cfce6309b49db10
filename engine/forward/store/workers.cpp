#include "engine/forward/store/workers.hpp"

#include <system_error>
#include <utility>

#include "engine/term/budget.hpp"

namespace entail::forward {
namespace {

// Waking a sleeping thread takes longer than many a round does, so it first polls for a while.
template <class Condition>
void wait_for(std::unique_lock<std::mutex>& lock, std::condition_variable& signal,
              const Condition& holds) {
  constexpr double polling_seconds = 300e-6;
  if (holds()) return;
  lock.unlock();
  const double until = wall_seconds() + polling_seconds;
  while (!holds() && wall_seconds() < until) std::this_thread::yield();
  while (!lock.try_lock()) std::this_thread::yield();
  signal.wait(lock, holds);
}

}  // namespace

void Workers::enlarge(std::size_t wanted) {
  try {
    for (std::size_t worker = count(); worker < wanted; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  } catch (const std::system_error&) {
    // The system allows no more threads; fewer give the same results.
  }
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ++postings_;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::for_each(std::size_t tasks, const Task& task) {
  if (threads_.empty() || tasks <= 1) {
    for (std::size_t number = 0; number < tasks; ++number) task(number, 0);
    return;
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  tasks_ = tasks;
  next_ = 0;
  ++postings_;
  posted_.notify_all();
  take_tasks(0, lock);
  wait_for(lock, finished_, [&] { return running_ == 0; });
  failing_ = false;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::serve(std::size_t worker) {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    take_tasks(worker, lock);
    const std::uint64_t seen = postings_;
    if (!closing_) wait_for(lock, posted_, [&] { return postings_ != seen; });
  }
}

void Workers::take_tasks(std::size_t worker, std::unique_lock<std::mutex>& lock) {
  while (next_ < tasks_) {
    const std::size_t number = next_++;
    ++running_;
    lock.unlock();
    std::exception_ptr thrown;
    try {
      (*task_)(number, worker);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (thrown && (!failure_ || number < failed_task_)) {
      failure_ = std::move(thrown);
      failed_task_ = number;
      failing_ = true;
      next_ = tasks_;
    }
    if (--running_ == 0) finished_.notify_all();
  }
}

}  // namespace entail::forward
