#include "engine/forward/production/agenda.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <tuple>

namespace entail::production {
namespace {

constexpr std::size_t word_bits = 64;
constexpr std::size_t smallest_sweep = 256;

std::size_t count_requirements(const Term& term, std::set<Slot>& seen) {
  if (term.kind == Term::Kind::variable) return seen.insert(term.slot).second ? 0 : 1;
  std::size_t count = 1;
  for (const Term& argument : term.arguments) count += count_requirements(argument, seen);
  return count;
}

}  // namespace

std::optional<Strategy> strategy_named(std::string_view name) {
  static constexpr std::array<std::string_view, 4> names = {"recency", "specificity", "order",
                                                            "breadth"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Strategy>(found - names.begin());
}

std::size_t specificity_of(const Rule& rule) {
  std::set<Slot> seen;
  std::size_t count = rule.conditions.size();
  for (const Condition& condition : rule.conditions) {
    for (const Term& term : condition.pattern.arguments) count += count_requirements(term, seen);
    if (condition.kind == Condition::Kind::absent) count += condition.tests.size();
  }
  return count;
}

void Agenda::arrange(Strategy strategy, CompiledRules& rules, std::vector<Seed> more) {
  for (const Seed& seed : more) ++seed.plan->rule->waiting;
  for (Level& level : levels_) {
    for (Seed& seed : std::span(level.seeds).subspan(level.taken)) more.push_back(std::move(seed));
  }
  drop_void(more);

  using Rank = std::pair<std::int64_t, std::size_t>;
  std::map<Rank, std::vector<CompiledRule*>, std::greater<>> ranks;
  for (auto& [id, rule] : rules) {
    Rank rank{rule.source.priority, 0};
    if (strategy == Strategy::specificity) rank.second = specificity_of(rule.source);
    if (strategy == Strategy::order) rank.second = SIZE_MAX - rule.position;
    ranks[rank].push_back(&rule);
  }
  for (std::size_t level = 0; const auto& [rank, alike] : ranks) {
    for (CompiledRule* const rule : alike) rule->level = level;
    ++level;
  }

  newest_first_ = prefers_newest(strategy);
  levels_ = std::vector<Level>(ranks.size());
  occupied_.assign(ranks.size() / word_bits + 1, 0);
  std::ranges::sort(more, [this](const Seed& a, const Seed& b) { return lies_before(a, b); });
  for (Seed& seed : more) {
    const std::size_t level = seed.plan->rule->level;
    occupy(level);
    levels_[level].seeds.push_back(std::move(seed));
  }
}

void Agenda::clear() {
  for (const Seed* const seed : seeds()) retire(*seed);
  levels_.clear();
  occupied_.clear();
}

bool Agenda::precedes(const Seed& a, const Seed& b) const {
  const CompiledRule& first = *a.plan->rule;
  const CompiledRule& second = *b.plan->rule;
  if (first.level != second.level) return first.level < second.level;
  if (a.time != b.time) return (a.time > b.time) == newest_first_;
  return std::tie(first.position, a.plan->condition) < std::tie(second.position, b.plan->condition);
}

void Agenda::push(Seed seed) {
  CompiledRule& rule = *seed.plan->rule;
  ++rule.waiting;
  Level& level = levels_[rule.level];
  if (level.seeds.size() >= level.sweep_at) sweep(level);
  occupy(rule.level);
  std::vector<Seed>& seeds = level.seeds;
  seeds.push_back(std::move(seed));
  for (std::size_t at = seeds.size() - 1; at > level.taken && lies_before(seeds[at], seeds[at - 1]);
       --at) {
    std::swap(seeds[at], seeds[at - 1]);
  }
}

void Agenda::merge(std::vector<Seed> seeds) {
  if (seeds.empty()) return;
  CompiledRule& rule = *seeds[0].plan->rule;
  rule.waiting += seeds.size();
  Level& level = levels_[rule.level];
  if (level.seeds.size() >= level.sweep_at) sweep(level);
  occupy(rule.level);
  const auto in_order = [this](const Seed& a, const Seed& b) { return lies_before(a, b); };
  std::ranges::sort(seeds, in_order);
  const auto middle = level.seeds.insert(level.seeds.end(), std::move_iterator(seeds.begin()),
                                         std::move_iterator(seeds.end()));
  const auto first = level.seeds.begin() + static_cast<std::ptrdiff_t>(level.taken);
  std::inplace_merge(std::upper_bound(first, middle, *middle, in_order), middle, level.seeds.end(),
                     in_order);
}

void Agenda::occupy(std::size_t level) {
  occupied_[level / word_bits] |= std::uint64_t{1} << (level % word_bits);
}

// A level that waits for long would fill with the seeds of facts that are gone.
void Agenda::sweep(Level& level) {
  std::vector<Seed>& seeds = level.seeds;
  seeds.erase(seeds.begin(),
              seeds.begin() + static_cast<std::ptrdiff_t>(std::exchange(level.taken, 0)));
  drop_void(seeds);
  level.sweep_at = 2 * seeds.size() + smallest_sweep;
}

void Agenda::drop_void(std::vector<Seed>& seeds) {
  std::erase_if(seeds, [this](const Seed& seed) {
    if (!seed.is_void()) return false;
    retire(seed);
    return true;
  });
}

Seed* Agenda::first() {
  for (std::size_t word = 0; word < occupied_.size(); ++word) {
    if (occupied_[word] == 0) continue;
    Level& level =
        levels_[word * word_bits + static_cast<std::size_t>(std::countr_zero(occupied_[word]))];
    return newest_first_ ? &level.seeds.back() : &level.seeds[level.taken];
  }
  return nullptr;
}

void Agenda::drop_first() {
  const Seed& seed = *first();
  CompiledRule& rule = *seed.plan->rule;
  if (rule.keeps_removed && !newest_first_ && rule.fired.empty()) forget_removed(rule, seed.time);
  retire(seed);
  Level& level = levels_[rule.level];
  if (newest_first_) {
    level.seeds.pop_back();
  } else {
    ++level.taken;
  }
  if (level.taken < level.seeds.size()) return;
  level.seeds.clear();
  level.taken = 0;
  occupied_[rule.level / word_bits] &= ~(std::uint64_t{1} << (rule.level % word_bits));
}

void Agenda::retire(const Seed& seed) {
  CompiledRule& rule = *seed.plan->rule;
  if (seed.plan->trigger == Plan::Trigger::removal) memory_.release(*seed.fact);
  if (--rule.waiting > 0 || !rule.keeps_removed || !rule.fired.empty()) return;
  forget_removed(rule, UINT64_MAX);
  rule.keeps_removed = false;
}

void Agenda::keep_removed(const Plan& plan, Stamped removal) {
  RemovedFacts& removed = plan.rule->removed[plan.condition];
  WorkingMemory::hold(*removal.fact);
  removed.facts.push_back(removal);
  for (const std::unique_ptr<Index>& index : removed.indexes) index->insert(removal);
  plan.rule->keeps_removed = true;
}

void Agenda::forget_removed(CompiledRule& rule, Time until) {
  for (auto& [condition, removed] : rule.removed) {
    for (auto& facts = removed.facts; !facts.empty() && facts[0].time <= until; facts.pop_front()) {
      for (const std::unique_ptr<Index>& index : removed.indexes) index->erase(facts[0]);
      memory_.release(*facts[0].fact);
    }
  }
}

std::vector<Seed*> Agenda::seeds() {
  std::vector<Seed*> seeds;
  for (Level& level : levels_) {
    const auto first = static_cast<std::ptrdiff_t>(seeds.size());
    for (Seed& seed : std::span(level.seeds).subspan(level.taken)) seeds.push_back(&seed);
    if (newest_first_) std::reverse(seeds.begin() + first, seeds.end());
  }
  return seeds;
}

std::size_t Agenda::bytes() const {
  std::size_t seeds = 0;
  for (const Level& level : levels_) seeds += level.seeds.capacity();
  return seeds * sizeof(Seed);
}

}  // namespace entail::production
