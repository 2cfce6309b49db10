// A production system: working memory, rules, and the match-select-act cycle.
//
// A match fires once. If it stops holding and holds again, because a fact was removed and added or
// a forbidden fact came and went, it is a new match. The next to fire is decided by, in turn:
// priority; the strategy; the order of the rules; the first condition that the match's latest
// change concerns; and its facts, condition by condition, newest or oldest first as the strategy.
//
// The host keeps its own copy of the facts. It is told only the net changes, when it asks.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/forward/production/agenda.hpp"

namespace entail::production {

struct Instantiation {
  RuleId rule;
  Match match;
};

class ProductionSystem {
 public:
  explicit ProductionSystem(Host& host);

  Structures& structures() { return structures_; }
  RelationId declare();

  // Rules may come and go between firings. A new one also matches the facts that are there.
  RuleId add_rule(Rule rule);
  void retire_rule(RuleId id);

  // The order in which all the rules are written. Without it, that is the order of adding.
  void order_rules(std::span<const RuleId> written);

  // Lets every match fire again.
  void forget_firings();

  // Changes that the host has made to its own copy, which may hold a fact more than once.
  // touch() is for a change that is not about a fact.
  void add_saved(RelationId relation, std::span<const Value> values);
  void remove_saved(RelationId relation, std::span<const Value> values);
  void touch(RelationId relation);

  // Calls `erase` for each saved fact that has been removed, then `save` for each new one in order.
  void save_changes(const std::function<void(const Fact&)>& erase,
                    const std::function<void(const Fact&)>& save);

  [[nodiscard]] const Fact* find(RelationId relation, std::span<const Value> values) const {
    return memory_.find(relation, values);
  }

  void set_strategy(Strategy strategy);

  // One cycle. False if no rule can fire.
  bool fire_next();

  // Whether an action has asked to halt since the last call.
  bool take_halt() { return std::exchange(halted_, false); }

  // The first `most` matches that could fire, in order. Changes nothing that can be observed.
  std::vector<Instantiation> conflict_set(std::size_t most);

 private:
  // The matches of an opaque rule as things stand.
  struct Review {
    std::vector<Seed> seeds;
    decltype(CompiledRule::fired) fired;
  };

  void start_rule(CompiledRule& rule);
  void prepare();
  void erase_retired();
  Seed* first_seed();
  void make_stale(CompiledRule& rule) const;
  Review review(const CompiledRule& rule);
  void match_afresh(CompiledRule& rule);
  void fire(CompiledRule& rule, const Match& match);
  void act(const Action& action);
  void end_firing();

  Fact* add(RelationId relation, std::span<const Value> values);
  void remove(Fact& fact);
  void plant(const std::vector<Plan*>& plans, Fact& fact);
  void alert_watchers(RelationId relation);
  std::span<const Value> values_of(const Pattern& pattern);

  Host& host_;
  Structures structures_;
  WorkingMemory memory_;
  Matcher matcher_;
  Agenda agenda_;
  Time now_ = 1;

  CompiledRules rules_;
  std::uint32_t rules_added_ = 0;
  std::vector<CompiledRule*> opaque_rules_;
  std::vector<std::vector<CompiledRule*>> watchers_;  // by relation
  Strategy strategy_ = Strategy::recency;
  std::vector<Seed> new_seeds_;  // of rules that the agenda has not ranked yet
  bool is_arranged_ = true;

  // The firing in progress. Its facts are held.
  RuleId firing_ = RuleId::none;
  std::vector<Value> slots_;
  std::vector<Fact*> matched_;  // by condition
  std::vector<Value> values_;
  bool halted_ = false;

  std::vector<Stamped> unsaved_;
  std::size_t sweep_unsaved_at_ = 0;
  std::vector<Fact*> unerased_;  // held
};

}  // namespace entail::production
