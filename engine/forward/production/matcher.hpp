// Lazy matching, after Miranker's LEAPS (1990). A change to working memory is not joined with
// anything when it happens. It becomes a seed on the agenda, and when the seed comes first, the
// join runs only as far as its next match. Matches that never fire are mostly never computed, and
// as each seed yields each of its matches once, refraction needs no record.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/forward/production/bindings.hpp"
#include "engine/forward/production/plan.hpp"

namespace entail::production {

struct Match {
  std::vector<Value> slots;
  // By condition: the fact of a pattern; for a call, `time` counts the answers taken.
  std::vector<Stamped> chosen;
};

// How far the join of a seed has come.
struct Progress {
  Match match;
  std::vector<std::vector<Value>> answers;  // by condition
  std::size_t depth = 0;                    // the steps before this hold
  bool at_match = false;
  bool is_listed = false;
  std::vector<Match> listed;  // the matches that were left when they were listed, last first
};

struct Seed {
  Time time;
  Fact* fact;  // held if it was removed
  const Plan* plan;
  std::unique_ptr<Progress> progress;

  [[nodiscard]] bool is_void() const {
    return (plan->trigger == Plan::Trigger::addition && fact->added != time) ||
           time < plan->rule->changed || plan->rule->retired;
  }
};

class Matcher {
 public:
  // `poll` is called now and then, and may throw.
  Matcher(Structures& structures, Host& host, std::function<void()> poll)
      : structures_(structures), host_(host), poll_(std::move(poll)) {}

  // Which of a seed's matches comes first, comparing their facts condition by condition.
  void prefer_newest(bool newest) { newest_first_ = newest; }

  // The next match that still holds; null if there is none. If the host throws, the seed can be
  // asked again.
  const Match* next(Seed& seed);

  // Replaces the join in progress by a list of its remaining matches, in the preferred order.
  void list(Seed& seed);
  void sort_listed(Progress& progress) const;

  // Every match of an opaque rule, as things stand.
  std::vector<Match> all_matches(const Plan& plan);

  // Whether the match's facts are present, and its negations have held since the seed's time.
  bool still_holds(const Seed& seed, Match& match);

  void recycle(Seed& seed);

  // The memory of the list that is being made.
  [[nodiscard]] std::size_t bytes() const { return listing_bytes_; }

  void tick() {
    if (++ticks_ % ticks_between_polls == 0) poll_();
  }

 private:
  static constexpr std::uint32_t ticks_between_polls = 1 << 12;

  bool start(const Seed& seed, Progress& progress);
  bool advance(const Seed& seed, Progress& progress);
  void note_if_barren(const Seed& seed) const;
  bool revalidate(const Seed& seed, Progress& progress);
  bool enter(const Seed& seed, const Step& step, Progress& progress);
  bool retry(const Seed& seed, const Step& step, Progress& progress);
  std::span<const Stamped> candidates(const Seed& seed, const Step& step, const Bindings& bindings);
  bool is_absent(const Seed& seed, const Step& step, const Bindings& bindings);
  bool blocks(const CompiledRule& rule, const Step& step, const Fact& fact,
              const Bindings& bindings);

  Structures& structures_;
  Host& host_;
  std::function<void()> poll_;
  bool newest_first_ = true;
  std::size_t deepest_ = 0;  // the most steps that have held together, in a seed's first search
  std::vector<std::span<const Stamped>> untried_;  // by condition, during one advance()
  std::vector<std::unique_ptr<Progress>> spares_;
  std::vector<Value> no_answers_;
  std::uint32_t ticks_ = 0;
  std::size_t listing_bytes_ = 0;
};

// What tells one match of a rule from another.
std::vector<std::uint64_t> identity_of(const CompiledRule& rule, const Match& match);

}  // namespace entail::production
