// What a long computation may spend. Effort is counted in ticks, so a run without a time limit
// repeats exactly; the clock and the cancellation flag are read only every few thousand ticks.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

namespace entail {

// Why a computation gave up. None of these means "false".
enum class Exhaustion : std::uint8_t { ticks, time, memory, cancelled };

// Seconds on a monotonic clock with an arbitrary origin.
double wall_seconds();

// Seconds of processor time that the calling thread has used.
double thread_cpu_seconds();

struct Limits {
  std::uint64_t ticks = std::numeric_limits<std::uint64_t>::max();
  double deadline = std::numeric_limits<double>::infinity();  // compared with wall_seconds()
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  const std::atomic<bool>* cancelled = nullptr;  // may be set by another thread or a signal
};

// Belongs to one thread. Once exhausted it stays so.
class Budget {
 public:
  Budget() = default;
  explicit Budget(const Limits& limits) : limits_(limits) {}

  void spend(std::uint64_t ticks = 1) { ticks_ += ticks; }

  // Reports how much memory the computation holds in all.
  void hold_bytes(std::size_t bytes) {
    if (bytes > limits_.bytes) stop(Exhaustion::memory);
  }

  [[nodiscard]] bool exhausted() { return ticks_ >= next_poll_ && poll(); }

  void stop(Exhaustion reason) {
    if (!reason_) reason_ = reason;
    next_poll_ = 0;
  }

  [[nodiscard]] std::optional<Exhaustion> reason() const { return reason_; }
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

 private:
  bool poll();

  Limits limits_;
  std::uint64_t ticks_ = 0;
  std::uint64_t next_poll_ = 0;
  std::optional<Exhaustion> reason_;
};

}  // namespace entail
