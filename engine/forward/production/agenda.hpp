// Conflict resolution. Rules are ranked into levels, and each level keeps its seeds in order of
// time, so the next seed is at one end of the first level that has any.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/forward/production/matcher.hpp"

namespace entail::production {

// What decides between rules of the same priority.
enum class Strategy : std::uint8_t {
  recency,      // the newest match
  specificity,  // the rule that requires most, and then the newest match
  order,        // the first rule, and then the oldest match
  breadth,      // the oldest match
};

std::optional<Strategy> strategy_named(std::string_view name);

constexpr bool prefers_newest(Strategy strategy) {
  return strategy == Strategy::recency || strategy == Strategy::specificity;
}

// One for each condition, and one more for each constant or repeated variable in a pattern and for
// each test in a negation.
std::size_t specificity_of(const Rule& rule);

class Agenda {
 public:
  explicit Agenda(WorkingMemory& memory) : memory_(memory) {}

  // Ranks the rules, and puts the seeds in order again with `more` among them. Void ones go.
  void arrange(Strategy strategy, CompiledRules& rules, std::vector<Seed> more);

  // Drops every seed. It must be arranged before it takes more.
  void clear();

  // For the latest change.
  void push(Seed seed);
  // For one rule, and any times.
  void merge(std::vector<Seed> seeds);

  // Null if there is none. Valid until the agenda changes.
  Seed* first();
  void drop_first();

  // A fact that the plan's negation has lost.
  void keep_removed(const Plan& plan, Stamped removal);
  void forget_removed(CompiledRule& rule, Time until);

  // In the order in which they would be taken.
  std::vector<Seed*> seeds();

  [[nodiscard]] bool precedes(const Seed& a, const Seed& b) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Level {
    std::vector<Seed> seeds;  // oldest first
    std::size_t taken = 0;    // from the front
    std::size_t sweep_at = 0;
  };

  [[nodiscard]] bool lies_before(const Seed& a, const Seed& b) const {
    return newest_first_ ? precedes(b, a) : precedes(a, b);
  }
  void retire(const Seed& seed);
  void drop_void(std::vector<Seed>& seeds);
  void occupy(std::size_t level);
  void sweep(Level& level);

  WorkingMemory& memory_;
  bool newest_first_ = true;
  std::vector<Level> levels_;
  std::vector<std::uint64_t> occupied_;  // a bit for each level
};

}  // namespace entail::production
