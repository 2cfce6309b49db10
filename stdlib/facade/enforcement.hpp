// The limits of a query. Passing one throws unwind(Why), which no catch/3 can stop.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/backward/machine.hpp"
#include "entail/answers.hpp"

namespace entail {

// The ball for a reason to give up, and back.
Cell unwinding(Heap& heap, GaveUp::Reason reason);
std::optional<GaveUp::Reason> reason_of(const Heap& heap, Cell ball);

// What a query may still use.
struct Remaining : QueryOptions {
  explicit Remaining(QueryOptions options) : QueryOptions(std::move(options)) {}

  std::optional<std::size_t> most_held;  // for Machine::held_bytes(), once the query has begun
};

// Holds the machine to `limits` while it lives, and then deducts from them what was used.
class Enforcement {
 public:
  Enforcement(Machine& machine, Remaining& limits);
  Enforcement(const Enforcement&) = delete;
  Enforcement& operator=(const Enforcement&) = delete;
  ~Enforcement();

 private:
  struct RaiseFlag {
    std::atomic<bool>* flag;
    void operator()() const { *flag = true; }
  };

  AlarmId arm(Alarm alarm, GaveUp::Reason reason);
  void bound_memory();
  void bound_cleanup(GaveUp::Reason reason);

  Machine& machine_;
  Remaining& limits_;
  double start_time_ = 0;
  std::uint64_t start_count_ = 0;
  std::size_t stack_limit_;
  std::size_t outer_allowance_;
  std::vector<AlarmId> alarms_;
  std::optional<std::stop_callback<RaiseFlag>> stop_;
  std::optional<std::function<void(Cell)>> outer_hook_;
  std::optional<AlarmId> cleanup_alarm_;
  std::uint64_t cleanup_end_ = 0;
  double cleanup_deadline_ = 0;
  std::size_t cleanup_held_ = 0;
};

}  // namespace entail
