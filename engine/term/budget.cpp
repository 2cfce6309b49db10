#include "engine/term/budget.hpp"

#include <algorithm>
#include <ctime>

namespace entail {
namespace {

constexpr std::uint64_t ticks_between_polls = 4096;

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

double wall_seconds() { return seconds_on(CLOCK_MONOTONIC); }

double thread_cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

bool Budget::poll() {
  next_poll_ = std::min(ticks_ + ticks_between_polls, limits_.ticks);
  if (limits_.cancelled != nullptr && limits_.cancelled->load(std::memory_order_relaxed)) {
    stop(Exhaustion::cancelled);
  }
  if (ticks_ >= limits_.ticks) stop(Exhaustion::ticks);
  if (reason_ || wall_seconds() >= limits_.deadline) stop(Exhaustion::time);
  return reason_.has_value();
}

}  // namespace entail
