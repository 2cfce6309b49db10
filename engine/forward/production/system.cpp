#include "engine/forward/production/system.hpp"

#include <algorithm>
#include <deque>
#include <ranges>

namespace entail::production {

ProductionSystem::ProductionSystem(Host& host)
    : host_(host),
      matcher_(
          structures_, host,
          [this] {
            host_.poll(structures_.bytes() + memory_.bytes() + agenda_.bytes() + matcher_.bytes());
          }),
      agenda_(memory_) {
  declare();  // RelationId::anything
}

RelationId ProductionSystem::declare() {
  watchers_.emplace_back();
  return memory_.declare();
}

RuleId ProductionSystem::add_rule(Rule source) {
  const RuleId id{rules_added_++};
  CompiledRule& rule = rules_.try_emplace(id, id, std::move(source), memory_).first->second;
  if (rule.is_opaque()) opaque_rules_.push_back(&rule);
  for (const RelationId watched : rule.source.watched) {
    watchers_[static_cast<std::size_t>(watched)].push_back(&rule);
  }
  start_rule(rule);
  return id;
}

// Makes the rule meet the facts that are there, as if for the first time.
void ProductionSystem::start_rule(CompiledRule& rule) {
  is_arranged_ = false;
  rule.barren = 0;
  for (Plan& plan : rule.plans) plan.triggered = now_;
  if (rule.is_opaque()) {
    rule.is_stale = true;
    rule.changed = 0;
    return;
  }
  for (const Plan& plan : rule.plans) {
    if (plan.trigger == Plan::Trigger::start) new_seeds_.push_back({1, nullptr, &plan});
    if (plan.trigger != Plan::Trigger::addition) continue;
    const RelationId relation = rule.source.conditions[plan.condition].pattern.relation;
    for (const auto [time, fact] : memory_.facts_of(relation)) {
      if (!std::ranges::contains(fact->selections, rule.selections[plan.condition])) continue;
      new_seeds_.push_back({time, fact, &plan});
    }
  }
}

void ProductionSystem::retire_rule(RuleId id) {
  CompiledRule& rule = rules_.at(id);
  rule.retired = true;
  rule.fired.clear();
  agenda_.forget_removed(rule, now_);
  is_arranged_ = false;
}

void ProductionSystem::order_rules(std::span<const RuleId> written) {
  for (std::size_t position = 0; const RuleId id : written) rules_.at(id).position = position++;
  is_arranged_ = false;
}

void ProductionSystem::forget_firings() {
  prepare();
  agenda_.clear();
  for (auto& [id, rule] : rules_) {
    rule.fired.clear();
    agenda_.forget_removed(rule, now_);
    start_rule(rule);
  }
}

void ProductionSystem::set_strategy(Strategy strategy) {
  if (strategy == strategy_) return;
  prepare();
  // A join that is under way cannot change its direction.
  std::vector<Seed*> begun = agenda_.seeds();
  std::erase_if(begun, [](const Seed* seed) { return !seed->progress || seed->is_void(); });
  for (Seed* const seed : begun) matcher_.list(*seed);
  strategy_ = strategy;
  matcher_.prefer_newest(prefers_newest(strategy));
  for (Seed* const seed : begun) matcher_.sort_listed(*seed->progress);
  is_arranged_ = false;
}

void ProductionSystem::prepare() {
  if (std::exchange(is_arranged_, true)) return;
  agenda_.arrange(strategy_, rules_, std::exchange(new_seeds_, {}));
  erase_retired();
}

// The agenda has dropped their seeds by now.
void ProductionSystem::erase_retired() {
  const auto is_retired = [](const CompiledRule* rule) { return rule->retired; };
  const auto is_of_retired = [](const Plan* plan) { return plan->rule->retired; };
  for (const auto& [id, rule] : rules_) {
    if (!rule.retired) continue;
    for (Selection* const selection : rule.selections) {
      if (selection == nullptr) continue;
      std::erase_if(selection->on_addition, is_of_retired);
      std::erase_if(selection->on_removal, is_of_retired);
    }
    for (const RelationId watched : rule.source.watched) {
      std::erase_if(watchers_[static_cast<std::size_t>(watched)], is_retired);
    }
  }
  std::erase_if(opaque_rules_, is_retired);
  std::erase_if(rules_, [](const auto& entry) { return entry.second.retired; });
}

bool ProductionSystem::fire_next() {
  prepare();
  while (Seed* const seed = first_seed()) {
    matcher_.tick();
    if (const Match* const match = seed->is_void() ? nullptr : matcher_.next(*seed)) {
      fire(*seed->plan->rule, *match);
      return true;
    }
    matcher_.recycle(*seed);
    agenda_.drop_first();
  }
  return false;
}

// An opaque rule is brought up to date only when nothing on a higher level can fire.
Seed* ProductionSystem::first_seed() {
  for (;;) {
    Seed* const seed = agenda_.first();
    CompiledRule* stale = nullptr;
    for (CompiledRule* const rule : opaque_rules_) {
      if (rule->room < 0 && !rule->is_stale) {
        ++now_;
        make_stale(*rule);
      }
      if (rule->is_stale && (!stale || rule->level < stale->level)) stale = rule;
    }
    if (!stale || (seed && seed->plan->rule->level < stale->level)) return seed;
    match_afresh(*stale);
  }
}

void ProductionSystem::make_stale(CompiledRule& rule) const {
  rule.is_stale = true;
  rule.changed = now_;
}

// A match that is found afresh is as old as its newest fact, or the change that made the rule
// stale.
ProductionSystem::Review ProductionSystem::review(const CompiledRule& rule) {
  const Plan* const plan = &rule.plans[0];
  Review review;
  std::map<Time, Progress> by_time;
  for (Match& match : matcher_.all_matches(*plan)) {
    const auto fired = rule.fired.find(identity_of(rule, match));
    if (fired != rule.fired.end() && matcher_.still_holds({fired->second, nullptr, plan}, match)) {
      review.fired.emplace(fired->first, now_);
      continue;
    }
    Time time = std::max<Time>(rule.changed, 1);
    for (const Stamped chosen : match.chosen) {
      if (chosen.fact != nullptr) time = std::max(time, chosen.time);
    }
    by_time[time].listed.push_back(std::move(match));
  }
  for (auto& [time, progress] : by_time) {
    progress.is_listed = true;
    review.seeds.push_back({time, nullptr, plan, std::make_unique<Progress>(std::move(progress))});
  }
  return review;
}

void ProductionSystem::match_afresh(CompiledRule& rule) {
  constexpr std::int64_t least_room = 1 << 17;
  auto [seeds, fired] = review(rule);
  rule.room = least_room + 2 * std::ssize(fired) + 2 * std::ssize(seeds);
  rule.fired = std::move(fired);
  rule.is_stale = false;
  agenda_.forget_removed(rule, now_);
  agenda_.merge(std::move(seeds));
}

void ProductionSystem::fire(CompiledRule& rule, const Match& match) {
  if (rule.is_opaque()) {
    rule.fired[identity_of(rule, match)] = now_;
    --rule.room;
  }
  firing_ = rule.id;
  slots_ = match.slots;
  for (const Stamped chosen : match.chosen) {
    matched_.push_back(chosen.fact);
    if (chosen.fact != nullptr) WorkingMemory::hold(*chosen.fact);
  }
  try {
    for (const Action& action : rule.source.actions) act(action);
  } catch (...) {
    end_firing();
    throw;
  }
  end_firing();
}

void ProductionSystem::end_firing() {
  for (Fact* const fact : matched_) {
    if (fact != nullptr) memory_.release(*fact);
  }
  matched_.clear();
  firing_ = RuleId::none;
}

void ProductionSystem::act(const Action& action) {
  Fact* removed = nullptr;
  switch (action.kind) {
    case Action::Kind::add:
      if (Fact* const fact = add(action.pattern.relation, values_of(action.pattern))) {
        unsaved_.push_back({now_, fact});
        if (unsaved_.size() < sweep_unsaved_at_) return;
        std::erase_if(unsaved_, [](Stamped entry) { return !entry.is_present(); });
        sweep_unsaved_at_ = 2 * unsaved_.size() + 1024;
      }
      return;
    case Action::Kind::remove:
      removed = memory_.find(action.pattern.relation, values_of(action.pattern));
      break;
    case Action::Kind::remove_matched:
      removed = matched_[action.condition];
      // An earlier action may have removed it and added its like.
      if (removed->added == 0) removed = memory_.find(removed->relation, removed->values());
      break;
    case Action::Kind::perform:
      if (Bindings(slots_, structures_).decide(action.test) != Verdict::holds) {
        host_.perform(action.test.call, slots_);
      }
      return;
    case Action::Kind::halt: halted_ = true; return;
  }
  if (removed != nullptr) remove(*removed);
}

std::span<const Value> ProductionSystem::values_of(const Pattern& pattern) {
  const Bindings bindings(slots_, structures_);
  values_.clear();
  for (const Term& term : pattern.arguments) values_.push_back(bindings.build(term));
  return values_;
}

Fact* ProductionSystem::add(RelationId relation, std::span<const Value> values) {
  Fact* const fact = memory_.add(relation, values, now_ + 1);
  if (fact == nullptr) return nullptr;
  ++now_;
  fact->author = firing_;
  for (Fact* const premise : matched_) {
    if (premise == nullptr) continue;
    WorkingMemory::hold(*premise);
    fact->premises.push_back(premise);
  }
  alert_watchers(relation);
  for (const Selection* const selection : fact->selections) plant(selection->on_addition, *fact);
  return fact;
}

void ProductionSystem::remove(Fact& fact) {
  ++now_;
  WorkingMemory::hold(fact);
  memory_.remove(fact);
  alert_watchers(fact.relation);
  for (const Selection* const selection : fact.selections) plant(selection->on_removal, fact);
  if (fact.copies > 0) {
    unerased_.push_back(&fact);
  } else {
    memory_.release(fact);
  }
}

void ProductionSystem::plant(const std::vector<Plan*>& plans, Fact& fact) {
  const bool backwards = prefers_newest(strategy_);
  for (std::size_t count = 0; count < plans.size(); ++count) {
    Plan& plan = *plans[backwards ? plans.size() - 1 - count : count];
    CompiledRule& rule = *plan.rule;
    const bool leads_nowhere = plan.leads_nowhere(fact);
    if (leads_nowhere && plan.steps[0].condition < plan.condition) continue;
    plan.triggered = now_;
    if (plan.condition < rule.barren) rule.barren = 0;
    if (leads_nowhere) continue;

    const bool is_removal = plan.trigger == Plan::Trigger::removal;
    if (is_removal && (!rule.fired.empty() || (rule.waiting > 0 && rule.may_match()))) {
      agenda_.keep_removed(plan, {now_, &fact});
      --rule.room;
    }
    // A seed joins only with older facts, so there is no need of one while some pattern has none.
    if (rule.barren != 0 || !rule.may_match()) continue;
    if (is_removal) WorkingMemory::hold(fact);
    agenda_.push({now_, &fact, &plan});
  }
}

void ProductionSystem::alert_watchers(RelationId relation) {
  if (opaque_rules_.empty()) return;
  for (const RelationId id : {relation, RelationId::anything}) {
    for (CompiledRule* const rule : watchers_[static_cast<std::size_t>(id)]) make_stale(*rule);
  }
}

void ProductionSystem::add_saved(RelationId relation, std::span<const Value> values) {
  prepare();
  Fact* const fact = add(relation, values);
  ++(fact != nullptr ? fact : memory_.find(relation, values))->copies;
}

void ProductionSystem::remove_saved(RelationId relation, std::span<const Value> values) {
  prepare();
  Fact* const fact = memory_.find(relation, values);
  if (fact != nullptr && fact->copies > 0 && --fact->copies == 0) remove(*fact);
}

void ProductionSystem::touch(RelationId relation) {
  ++now_;
  alert_watchers(relation);
}

void ProductionSystem::save_changes(const std::function<void(const Fact&)>& erase,
                                    const std::function<void(const Fact&)>& save) {
  for (; !unerased_.empty(); unerased_.pop_back()) {
    erase(*unerased_.back());
    memory_.release(*unerased_.back());
  }
  for (const Stamped entry : unsaved_) {
    if (!entry.is_present() || entry.fact->copies > 0) continue;
    save(*entry.fact);
    entry.fact->copies = 1;
  }
  unsaved_.clear();
}

std::vector<Instantiation> ProductionSystem::conflict_set(std::size_t most) {
  prepare();
  std::vector<Seed*> seeds = agenda_.seeds();
  std::erase_if(seeds, [](const Seed* seed) { return seed->is_void(); });
  std::deque<Seed> of_stale_rules;
  for (const CompiledRule* const rule : opaque_rules_) {
    if (!rule->is_stale) continue;
    for (Seed& seed : review(*rule).seeds)
      seeds.push_back(&of_stale_rules.emplace_back(std::move(seed)));
  }
  if (!of_stale_rules.empty()) {
    std::ranges::sort(seeds,
                      [this](const Seed* a, const Seed* b) { return agenda_.precedes(*a, *b); });
  }

  std::vector<Instantiation> found;
  for (const Seed* const seed : seeds) {
    if (found.size() >= most) break;
    const CompiledRule& rule = *seed->plan->rule;
    if (rule.is_stale) {
      for (const Match& match : seed->progress->listed | std::views::reverse) {
        if (found.size() < most) found.push_back({rule.id, match});
      }
      continue;
    }
    Seed copy{seed->time, seed->fact, seed->plan};
    if (seed->progress) copy.progress = std::make_unique<Progress>(*seed->progress);
    for (const Match* match = nullptr; found.size() < most && (match = matcher_.next(copy));) {
      found.push_back({rule.id, *match});
    }
  }
  return found;
}

}  // namespace entail::production
