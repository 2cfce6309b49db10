// The order in which a search may be driven. The algorithms rely on it, and any program can call
// the built-ins that drive them.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "engine/search/search.hpp"

namespace entail::search {

enum class Step : std::uint8_t { next, start, offer, value, report, solution };

enum class Method : std::uint8_t { one_path, all_paths, and_or, game, constraints };

class Protocol {
 public:
  explicit Protocol(Method method = Method::one_path) : method_(method) {
    const bool has_starts = method == Method::one_path || method == Method::all_paths;
    allowed_ = has_starts ? set_of({Step::start, Step::next}) : set_of({Step::next});
  }

  // False if `step` is out of turn. Nothing is in turn from then until the step is ended, since an
  // exception may leave it half done.
  [[nodiscard]] bool begin(Step step) {
    if ((allowed_ & set_of({step})) == 0) return false;
    allowed_ = 0;
    return true;
  }

  // Ends Step::next.
  void asked(Task task) {
    using enum Step;
    after_value_ = set_of({next});
    switch (task) {
      case Task::visit: return allow({offer, report, next});
      case Task::test:
      case Task::check: return allow({report, next});
      case Task::expand:
      case Task::expand_back: return allow({offer, next});
      case Task::evaluate:
        return method_ == Method::game ? allow({value}) : allow({value, report, next});
      case Task::solved: return solved();
      case Task::failed:
      case Task::gave_up: return;
    }
  }

  // Ends Step::start or Step::offer.
  void offered(Step step, bool awaits_value) {
    after_value_ = set_of({step, Step::next});
    allowed_ = awaits_value ? set_of({Step::value}) : after_value_;
  }

  // These end Step::value, Step::report and Step::solution.
  void valued() { allowed_ = after_value_; }
  void reported() { allow({Step::next}); }
  void solved() {
    const bool goes_on = method_ == Method::all_paths || method_ == Method::constraints;
    goes_on ? allow({Step::solution, Step::next}) : allow({Step::solution});
  }

 private:
  using Steps = std::uint32_t;

  static constexpr Steps set_of(std::initializer_list<Step> steps) {
    Steps set = 0;
    for (const Step step : steps) set |= Steps{1} << static_cast<unsigned>(step);
    return set;
  }

  void allow(std::initializer_list<Step> steps) { allowed_ = set_of(steps); }

  Method method_;
  Steps allowed_;
  Steps after_value_ = 0;
};

}  // namespace entail::search
