#include "engine/forward/production/matcher.hpp"

#include <algorithm>
#include <ranges>

namespace entail::production {
namespace {

using Kind = Condition::Kind;

inline bool matches(const Reader& reader, const Fact& fact, const Bindings& bindings) {
  const std::span<Value> slots = bindings.slots();
  const std::span<const Value> values = fact.values();
  const std::span variables(reader.variables.data(), reader.variables.size());
  for (const auto [position, slot] : variables.first(reader.bound)) slots[slot] = values[position];
  for (const auto [position, slot] : variables.subspan(reader.bound)) {
    if (slots[slot] != values[position]) return false;
  }
  if (reader.structures.empty()) return true;
  bindings.unbind(reader.bound_in_structures);
  return std::ranges::all_of(reader.structures, [&](const Argument& structure) {
    return bindings.match(*structure.term, values[structure.position]);
  });
}

inline std::uint64_t key_of(const Step& step, const Bindings& bindings) {
  std::uint64_t key = 0;
  for (const Term* const term : step.key) key = hash_with(key, bindings.build(*term));
  return key;
}

// How many entries are older than `time`.
std::size_t count_before(std::span<const Stamped> entries, Time time) {
  if (entries.empty() || entries.back().time < time) return entries.size();
  return static_cast<std::size_t>(std::ranges::lower_bound(entries, time, {}, &Stamped::time) -
                                  entries.begin());
}

}  // namespace

std::vector<std::uint64_t> identity_of(const CompiledRule& rule, const Match& match) {
  std::vector<std::uint64_t> identity;
  for (std::size_t index = 0; const Condition& condition : rule.source.conditions) {
    if (condition.kind == Kind::present) identity.push_back(match.chosen[index].time);
    if (condition.kind == Kind::test) {
      for (const Slot slot : condition.tests[0].call.outputs) {
        identity.push_back(match.slots[slot].bits());
      }
    }
    ++index;
  }
  return identity;
}

const Match* Matcher::next(Seed& seed) {
  if (!seed.progress) {
    if (spares_.empty()) spares_.push_back(std::make_unique<Progress>());
    if (!start(seed, *spares_.back())) return nullptr;
    deepest_ = 0;
    if (!advance(seed, *spares_.back())) {
      note_if_barren(seed);
      return nullptr;
    }
    seed.progress = std::move(spares_.back());
    spares_.pop_back();
    if (seed.plan->in_written_order) return &seed.progress->match;
    seed.progress->at_match = false;  // so that the list has this match too
  }
  Progress& progress = *seed.progress;
  if (!seed.plan->in_written_order) list(seed);
  if (!progress.is_listed) return advance(seed, progress) ? &progress.match : nullptr;
  for (; !progress.listed.empty(); progress.listed.pop_back()) {
    if (!still_holds(seed, progress.listed.back())) continue;
    progress.match = std::move(progress.listed.back());
    progress.listed.pop_back();
    return &progress.match;
  }
  return nullptr;
}

// The search says nothing about facts that came, or blocking ones that went, after the seed's
// change.
void Matcher::note_if_barren(const Seed& seed) const {
  CompiledRule& rule = *seed.plan->rule;
  if (deepest_ >= seed.plan->independent) return;
  for (const Plan& plan : rule.plans) {
    if (plan.condition > deepest_) break;
    if (plan.triggered >= seed.time) return;
  }
  rule.barren = deepest_ + 1;
}

void Matcher::list(Seed& seed) {
  if (!seed.progress) {
    auto fresh = std::make_unique<Progress>();
    fresh->is_listed = !start(seed, *fresh);
    seed.progress = std::move(fresh);
  }
  Progress& progress = *seed.progress;
  if (progress.is_listed) return;
  while (advance(seed, progress)) {
    progress.listed.push_back(progress.match);
    listing_bytes_ =
        progress.listed.size() * (2 * sizeof(Match) + std::span(progress.match.slots).size_bytes() +
                                  std::span(progress.match.chosen).size_bytes());
  }
  listing_bytes_ = 0;
  progress.is_listed = true;
  sort_listed(progress);
}

void Matcher::sort_listed(Progress& progress) const {
  std::ranges::sort(progress.listed, [this](const Match& a, const Match& b) {
    const auto [x, y] =
        std::ranges::mismatch(a.chosen, b.chosen, {}, &Stamped::time, &Stamped::time);
    if (x == a.chosen.end()) return false;
    return (x->time < y->time) == (newest_first_ && x->fact != nullptr);
  });
}

std::vector<Match> Matcher::all_matches(const Plan& plan) {
  Seed seed{UINT64_MAX - 1, nullptr, &plan};
  list(seed);
  return std::move(seed.progress->listed);
}

void Matcher::recycle(Seed& seed) {
  constexpr std::size_t most_spares = 64;
  if (seed.progress && spares_.size() < most_spares) spares_.push_back(std::move(seed.progress));
}

bool Matcher::start(const Seed& seed, Progress& progress) {
  const Plan& plan = *seed.plan;
  const Rule& rule = plan.rule->source;
  progress.match.slots.assign(rule.slots, {});
  progress.match.chosen.assign(rule.conditions.size(), {});
  progress.depth = 0;
  progress.at_match = progress.is_listed = false;
  progress.listed.clear();
  if (plan.trigger == Plan::Trigger::start) return true;
  if (plan.trigger == Plan::Trigger::addition) {
    progress.match.chosen[plan.condition] = {seed.time, seed.fact};
  }
  return matches(plan.reader, *seed.fact, {progress.match.slots, structures_});
}

// A backtracking join. The host is only called on entering a step, when `depth` says which.
bool Matcher::advance(const Seed& seed, Progress& progress) {
  const std::vector<Step>& steps = seed.plan->steps;
  if (untried_.size() < progress.match.chosen.size()) untried_.resize(progress.match.chosen.size());
  std::size_t& depth = progress.depth;
  bool forwards = revalidate(seed, progress) && !progress.at_match;
  progress.at_match = false;
  for (;;) {
    if (!forwards) {
      if (depth == 0) return false;
      forwards = retry(seed, steps[--depth], progress);
    } else if (depth == steps.size()) {
      return progress.at_match = true;
    } else {
      tick();
      forwards = enter(seed, steps[depth], progress);
    }
    if (forwards) deepest_ = std::max(deepest_, ++depth);
  }
}

// Finds each step's place again, now that working memory has changed. At the first that no longer
// holds, it makes that the last step and returns false.
bool Matcher::revalidate(const Seed& seed, Progress& progress) {
  const Bindings bindings(progress.match.slots, structures_);
  for (std::size_t depth = 0; depth < progress.depth; ++depth) {
    const Step& step = seed.plan->steps[depth];
    bool holds = step.kind != Kind::absent || is_absent(seed, step, bindings);
    if (step.kind == Kind::present) {
      const Stamped chosen = progress.match.chosen[step.condition];
      const std::span<const Stamped> all = candidates(seed, step, bindings);
      untried_[step.condition] = newest_first_ ? all.first(count_before(all, chosen.time))
                                               : all.subspan(count_before(all, chosen.time + 1));
      holds = chosen.is_present();
    }
    if (!holds) {
      progress.depth = depth + 1;
      return false;
    }
  }
  return true;
}

// The facts that were there before the seed's. An added fact may also fill a later condition.
std::span<const Stamped> Matcher::candidates(const Seed& seed, const Step& step,
                                             const Bindings& bindings) {
  const std::span<const Stamped> bucket = step.index->find(key_of(step, bindings));
  const Time end = step.condition > seed.plan->condition ? seed.time + 1 : seed.time;
  return bucket.first(count_before(bucket, end));
}

bool Matcher::enter(const Seed& seed, const Step& step, Progress& progress) {
  const Bindings bindings(progress.match.slots, structures_);
  if (step.kind == Kind::absent) return is_absent(seed, step, bindings);
  if (step.kind == Kind::present) {
    untried_[step.condition] = candidates(seed, step, bindings);
    return retry(seed, step, progress);
  }
  const Test& test = seed.plan->rule->source.conditions[step.condition].tests[0];
  Time& taken = progress.match.chosen[step.condition].time;
  taken = 0;
  bindings.unbind(step.binds);
  const Verdict verdict = bindings.decide(test);
  if (verdict != Verdict::ask_host) return verdict == Verdict::holds;

  if (progress.answers.size() <= step.condition) progress.answers.resize(step.condition + 1);
  std::vector<Value>& answers = progress.answers[step.condition];
  answers.clear();
  const bool solved = host_.solve(test.call, bindings.slots(), answers) > 0;
  if (!solved || test.call.outputs.empty()) return solved;
  taken = 1;
  return retry(seed, step, progress);
}

bool Matcher::retry(const Seed& seed, const Step& step, Progress& progress) {
  const CompiledRule& rule = *seed.plan->rule;
  const Bindings bindings(progress.match.slots, structures_);
  Stamped& chosen = progress.match.chosen[step.condition];
  if (step.kind == Kind::present) {
    for (std::span<const Stamped>& rest = untried_[step.condition]; !rest.empty();) {
      const Stamped entry = newest_first_ ? rest.back() : rest.front();
      rest = rest.subspan(newest_first_ ? 0 : 1, rest.size() - 1);
      if (entry.fact == nullptr) continue;
      if (!matches(step.reader, *entry.fact, bindings)) continue;
      chosen = entry;
      return true;
    }
    return false;
  }
  if (step.kind == Kind::absent || chosen.time == 0) return false;

  const std::vector<Slot>& outputs = rule.source.conditions[step.condition].tests[0].call.outputs;
  const std::span<const Value> answers = progress.answers[step.condition];
  const auto agrees = [&](Slot slot, Value value) {
    return bindings.match({.kind = Term::Kind::variable, .slot = slot}, value);
  };
  while (chosen.time * outputs.size() <= answers.size()) {
    const auto answer = answers.subspan((chosen.time++ - 1) * outputs.size(), outputs.size());
    bindings.unbind(step.binds);
    if (std::ranges::equal(outputs, answer, agrees)) return true;
  }
  return false;
}

// Whether the negation holds, and has held since the seed's change.
bool Matcher::is_absent(const Seed& seed, const Step& step, const Bindings& bindings) {
  const Plan& plan = *seed.plan;
  const CompiledRule& rule = *plan.rule;
  if (plan.trigger == Plan::Trigger::removal && step.condition <= plan.condition) {
    // The match is the seed's if this is the first negation that the removed fact blocked.
    const bool blocked =
        std::ranges::contains(seed.fact->selections, rule.selections[step.condition]) &&
        blocks(rule, step, *seed.fact, bindings);
    if (blocked != (step.condition == plan.condition)) return false;
  }
  const std::uint64_t key = key_of(step, bindings);
  for (const Stamped entry : step.index->find(key)) {
    if (entry.fact != nullptr && blocks(rule, step, *entry.fact, bindings)) return false;
  }
  if (!rule.keeps_removed) return true;
  for (const Stamped entry : step.removed->find(key) | std::views::reverse) {
    if (entry.time <= seed.time) break;
    if (blocks(rule, step, *entry.fact, bindings)) return false;
  }
  return true;
}

bool Matcher::blocks(const CompiledRule& rule, const Step& step, const Fact& fact,
                     const Bindings& bindings) {
  if (!matches(step.reader, fact, bindings)) return false;
  for (const Test& test : rule.source.conditions[step.condition].tests) {
    const Verdict verdict = bindings.decide(test);
    if (verdict == Verdict::fails) return false;
    if (verdict == Verdict::ask_host &&
        host_.solve(test.call, bindings.slots(), no_answers_) == 0) {
      return false;
    }
  }
  return true;
}

bool Matcher::still_holds(const Seed& seed, Match& match) {
  const Bindings bindings(match.slots, structures_);
  return std::ranges::all_of(seed.plan->steps, [&](const Step& step) {
    if (step.kind == Kind::present) return match.chosen[step.condition].is_present();
    return step.kind == Kind::test || is_absent(seed, step, bindings);
  });
}

}  // namespace entail::production
