// A rule's body in disjunctive form: each alternative becomes a rule of its own. Multiplying out
// can be exponential, so every step is checked before it is taken.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "engine/forward/rules/program.hpp"

namespace entail::datalog {

// `what` is such as "more than 4096 alternatives".
struct BodyTooLarge {
  std::string what;
};

// Members throw BodyTooLarge.
template <class Premise>
class Alternatives {
 public:
  using Conjunction = std::vector<Premise>;

  static Alternatives never() { return {}; }
  static Alternatives only(Conjunction premises) {
    Alternatives one;
    one.premises_ = one.longest_ = premises.size();
    one.all_.push_back(std::move(premises));
    return one;
  }

  void disjoin(Alternatives others) {
    grow_to(all_.size() + others.all_.size(), std::max(longest_, others.longest_),
            premises_ + others.premises_);
    std::ranges::move(others.all_, std::back_inserter(all_));
  }

  void conjoin(const Alternatives& ends) {
    grow_to(all_.size() * ends.all_.size(), longest_ + ends.longest_,
            premises_ * ends.all_.size() + ends.premises_ * all_.size());
    for (const Conjunction& start : std::exchange(all_, {})) {
      for (const Conjunction& end : ends.all_) {
        Conjunction& both = all_.emplace_back(start);
        both.append_range(end);
      }
    }
  }

  std::vector<Conjunction> take() && { return std::move(all_); }

 private:
  static constexpr std::size_t most_alternatives = 4096;
  static constexpr std::size_t most_premises_in_all = 100'000;

  void grow_to(std::size_t count, std::size_t longest, std::size_t premises) {
    const auto limit = [](std::size_t size, std::size_t most, const char* things) {
      if (size > most) throw BodyTooLarge{"more than " + std::to_string(most) + things};
    };
    limit(count, most_alternatives, " alternatives");
    limit(longest, forward::max_literals, " premises");
    limit(premises, most_premises_in_all, " premises in all its alternatives");
    longest_ = longest;
    premises_ = premises;
  }

  std::vector<Conjunction> all_;
  std::size_t longest_ = 0;
  std::size_t premises_ = 0;
};

}  // namespace entail::datalog
