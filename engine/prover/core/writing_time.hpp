// Time for writing out answers that have been found. A goal can have endless answers, each larger
// than the last, and shared terms let the search find far more of them than can be written.
#pragma once

#include <algorithm>

#include "engine/term/budget.hpp"

namespace entail::prover {

// When this share of the remaining time will have passed.
inline double end_of_share(const Limits& limits, double share) {
  const double now = wall_seconds();
  return now + share * (limits.deadline - now);
}

// Unlike a budget, it lasts a moment past the deadline and past a cancellation, so that a search
// that was stopped still shows what it has.
class WritingTime {
 public:
  WritingTime(const Limits& limits, double share)
      : deadline_(std::max(end_of_share(limits, share), wall_seconds() + grace_seconds)),
        cancelled_(limits.cancelled) {}

  bool is_up() {
    const double now = wall_seconds();
    if (cancelled_ != nullptr && *cancelled_) deadline_ = std::min(deadline_, now + grace_seconds);
    return now >= deadline_;
  }

 private:
  static constexpr double grace_seconds = 0.1;

  double deadline_;
  const std::atomic<bool>* cancelled_;
};

}  // namespace entail::prover
