// A team of threads, of which the caller is the first.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace entail::forward {

class Workers {
 public:
  using Task = std::function<void(std::size_t number, std::size_t worker)>;

  explicit Workers(std::size_t count) { enlarge(count); }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Not while an evaluation is using the team.
  void enlarge(std::size_t count);

  [[nodiscard]] std::size_t count() const { return threads_.size() + 1; }

  // Runs tasks 0 to `tasks` - 1, which start in that order, and waits for them. If some throw,
  // those not yet started are skipped, and the exception of the earliest is thrown again.
  void for_each(std::size_t tasks, const Task& task);

  // True once a task of the current for_each() has thrown: the others may as well stop.
  [[nodiscard]] bool failing() const { return failing_.load(std::memory_order_relaxed); }

 private:
  void serve(std::size_t worker);
  void take_tasks(std::size_t worker, std::unique_lock<std::mutex>& lock);

  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const Task* task_ = nullptr;
  std::size_t tasks_ = 0;
  std::size_t next_ = 0;
  std::exception_ptr failure_;
  std::size_t failed_task_ = 0;
  bool closing_ = false;
  // Written under the mutex, and read without it while spinning.
  std::atomic<std::uint64_t> postings_ = 0;
  std::atomic<std::size_t> running_ = 0;
  std::atomic<bool> failing_ = false;
};

}  // namespace entail::forward
