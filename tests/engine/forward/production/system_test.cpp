#include "engine/forward/production/system.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/dice.hpp"

namespace entail::production {
namespace {

// Relations 1 to 3 have two arguments, from 0 to 2.
constexpr int relation_count = 3;
constexpr int value_count = 3;

using Row = std::pair<RelationId, std::vector<Value>>;
using Slots = std::vector<Value>;

// The one goal of these rules: its output is any value up to its input.
struct UpTo : Host {
  std::size_t solve(const Call& call, std::span<const Value> slots, Slots& answers) override {
    if (unlucky != nullptr && unlucky->one_in(10)) throw Interrupted();
    for (int value = 0; value <= slots[call.inputs[0]].number(); ++value) {
      answers.push_back(Value::integer(value));
    }
    return answers.size();
  }
  void perform(const Call&, std::span<Value>) override {}
  void poll(std::size_t) override {}

  struct Interrupted {};
  Dice* unlucky = nullptr;
};

class RuleMaker {
 public:
  explicit RuleMaker(Dice& dice) : dice_(dice) {}

  Rule make() && {
    rule_.priority = dice_.one_in(3) ? dice_.below(3) : 0;
    for (int count = 1 + dice_.below(4); count > 0; --count) add_condition();
    for (int count = dice_.below(4); count > 0; --count) {
      const auto index = static_cast<std::size_t>(dice_.below(std::ssize(rule_.conditions)));
      if (dice_.one_in(3) && rule_.conditions[index].kind == Condition::Kind::present) {
        rule_.actions.push_back({.kind = Action::Kind::remove_matched, .condition = index});
      } else {
        rule_.actions.push_back(
            {dice_.one_in(3) ? Action::Kind::remove : Action::Kind::add, pattern(false)});
      }
    }
    return std::move(rule_);
  }

 private:
  Slot old_slot() { return bound_[dice_.below(std::ssize(bound_))]; }
  Slot new_slot() { return bound_.emplace_back(static_cast<Slot>(rule_.slots++)); }

  Pattern pattern(bool binds) {
    Pattern pattern{static_cast<RelationId>(1 + dice_.below(relation_count))};
    while (pattern.arguments.size() < 2) {
      Term term{Term::Kind::variable};
      if (binds && dice_.one_in(2)) {
        term.slot = new_slot();
      } else if (!bound_.empty() && !dice_.one_in(3)) {
        term.slot = old_slot();
      } else {
        term = {.value = Value::integer(dice_.below(value_count))};
      }
      pattern.arguments.push_back(term);
    }
    return pattern;
  }

  Test comparison() {
    Test test{static_cast<Test::Kind>(dice_.below(6)), {Operator::variable, old_slot()}};
    test.right = dice_.one_in(2) ? Expression{Operator::variable, old_slot()}
                                 : Expression{.value = Value::integer(dice_.below(value_count))};
    test.call.inputs = {test.left.slot, test.right.slot};
    return test;
  }

  void add_condition() {
    const int choice = dice_.below(bound_.empty() ? 7 : 9);
    if (choice < 5) return rule_.conditions.push_back({Condition::Kind::present, pattern(true)});
    if (choice == 7) return rule_.conditions.push_back({Condition::Kind::test, {}, {comparison()}});
    if (choice == 8) {
      const Test call{.call = {{}, {old_slot()}, {new_slot()}}};
      return rule_.conditions.push_back({Condition::Kind::test, {}, {call}});
    }
    const std::size_t shared = bound_.size();
    Condition& negation =
        rule_.conditions.emplace_back(Condition{Condition::Kind::absent, pattern(true)});
    if (!bound_.empty() && dice_.one_in(2)) negation.tests.push_back(comparison());
    bound_.resize(shared);
  }

  Dice& dice_;
  Rule rule_;
  std::vector<Slot> bound_;
};

// The slow twin matches every rule against every fact after every change.
class NaiveSystem {
 public:
  struct Found {
    std::size_t rule;
    std::vector<Time> chosen;  // by condition: a fact's time, or the number of an answer
    auto operator<=>(const Found&) const = default;
  };

  struct Standing {
    Slots slots;
    Time since = 0;
    std::size_t condition = 0;  // the first that the change at that time concerned
    bool fired = false;
  };

  explicit NaiveSystem(std::vector<Rule> rules) : rules_(std::move(rules)) { rematch({}); }

  void add(const Row& row) {
    if (facts.emplace(row, now_ + 1).second) rematch(row);
  }
  void remove(const Row& row) {
    if (facts.erase(row) > 0) rematch(row);
  }

  [[nodiscard]] std::vector<Found> conflict_set(Strategy strategy) const {
    const std::int64_t sign = prefers_newest(strategy) ? -1 : 1;
    std::map<std::vector<std::int64_t>, Found> ranked;
    for (const auto& [found, standing] : matches_) {
      if (standing.fired) continue;
      const Rule& rule = rules_[found.rule];
      std::vector<std::int64_t> rank = {-rule.priority};
      if (strategy == Strategy::specificity) rank.push_back(-specificity_of(rule));
      if (strategy == Strategy::order) rank.push_back(found.rule);
      rank.push_back(sign * standing.since);
      rank.push_back(found.rule);
      rank.push_back(standing.condition);
      for (std::size_t index = 0; index < found.chosen.size(); ++index) {
        const bool is_fact = rule.conditions[index].kind == Condition::Kind::present;
        rank.push_back((is_fact ? sign : 1) * found.chosen[index]);
      }
      ranked.emplace(rank, found);
    }
    std::vector<Found> in_order;
    for (const auto& [rank, found] : ranked) in_order.push_back(found);
    return in_order;
  }

  void fire(const Found& found) {
    matches_[found].fired = true;
    const Slots slots = matches_[found].slots;
    const Rule& rule = rules_[found.rule];
    for (const Action& action : rule.actions) {
      const bool is_matched = action.kind == Action::Kind::remove_matched;
      const Pattern& pattern =
          is_matched ? rule.conditions[action.condition].pattern : action.pattern;
      Row row{pattern.relation, {}};
      for (const Term& term : pattern.arguments) {
        row.second.push_back(term.kind == Term::Kind::constant ? term.value : slots[term.slot]);
      }
      action.kind == Action::Kind::add ? add(row) : remove(row);
    }
  }

  std::map<Row, Time> facts;

 private:
  static bool passes(const Test& test, const Slots& slots) {
    const Value right =
        test.right.op == Operator::constant ? test.right.value : slots[test.right.slot];
    return compare(test.kind, slots[test.left.slot].number(), right.number());
  }

  static std::optional<Slots> match(const Condition& condition, const Row& row, Slots slots) {
    if (row.second.empty() || row.first != condition.pattern.relation) return std::nullopt;
    for (std::size_t index = 0; const Term& term : condition.pattern.arguments) {
      const bool is_variable = term.kind == Term::Kind::variable;
      if (is_variable && !slots[term.slot].is_bound()) slots[term.slot] = row.second[index];
      if ((is_variable ? slots[term.slot] : term.value) != row.second[index++]) return std::nullopt;
    }
    if (!condition.tests.empty() && !passes(condition.tests[0], slots)) return std::nullopt;
    return slots;
  }

  void extend(Found found, Slots slots, std::map<Found, Standing>& all) const {
    const Rule& rule = rules_[found.rule];
    if (found.chosen.size() == rule.conditions.size()) {
      all[found].slots = slots;
      return;
    }
    const Condition& condition = rule.conditions[found.chosen.size()];
    Time& chosen = found.chosen.emplace_back(0);
    if (condition.kind == Condition::Kind::test) {
      const Test& test = condition.tests[0];
      if (test.kind != Test::Kind::call)
        return passes(test, slots) ? extend(found, slots, all) : void();
      for (int value = 0; value <= slots[test.call.inputs[0]].number(); ++value) {
        slots[test.call.outputs[0]] = Value::integer(value);
        chosen = value + 2;
        extend(found, slots, all);
      }
      return;
    }
    for (const auto& [row, time] : facts) {
      const std::optional<Slots> matched = match(condition, row, slots);
      if (!matched) continue;
      if (condition.kind == Condition::Kind::absent) return;
      chosen = time;
      extend(found, *matched, all);
    }
    if (condition.kind == Condition::Kind::absent) extend(found, slots, all);
  }

  void rematch(const Row& changed) {
    ++now_;
    std::map<Found, Standing> all;
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      extend({rule}, Slots(rules_[rule].slots), all);
    }
    for (auto& [found, standing] : all) {
      if (matches_.contains(found)) {
        standing = matches_[found];
        continue;
      }
      standing.since = now_;
      const std::vector<Condition>& conditions = rules_[found.rule].conditions;
      for (std::size_t index = conditions.size(); index-- > 0;) {
        const Condition::Kind kind = conditions[index].kind;
        if ((kind == Condition::Kind::present && found.chosen[index] == now_) ||
            (kind == Condition::Kind::absent &&
             match(conditions[index], changed, standing.slots))) {
          standing.condition = index;
        }
      }
    }
    matches_ = std::move(all);
  }

  std::vector<Rule> rules_;
  std::map<Found, Standing> matches_;
  Time now_ = 0;
};

Row random_row(Dice& dice) {
  return {static_cast<RelationId>(1 + dice.below(relation_count)),
          {Value::integer(dice.below(value_count)), Value::integer(dice.below(value_count))}};
}

// The host's calls throw now and then, which must lose nothing.
bool fire_despite_errors(ProductionSystem& system, UpTo& host, Dice& dice) {
  for (host.unlucky = &dice;;) {
    try {
      const bool fired = system.fire_next();
      host.unlucky = nullptr;
      return fired;
    } catch (const UpTo::Interrupted&) {
      continue;
    }
  }
}

// Rules that watch relations have an order of their own, but the same matches.
void compare_runs(Dice& dice, bool watches) {
  UpTo host;
  ProductionSystem system(host);
  for (int count = 0; count < relation_count; ++count) system.declare();
  std::vector<Rule> rules(1 + dice.below(5));
  for (Rule& rule : rules) {
    rule = RuleMaker(dice).make();
    if (watches) rule.watched = {static_cast<RelationId>(dice.below(relation_count + 1))};
    system.add_rule(rule);
  }
  NaiveSystem naive(rules);
  std::set<Row> saved;
  const auto row_of = [](const Fact& fact) {
    return Row{fact.relation, {fact.arguments.begin(), fact.arguments.end()}};
  };

  Strategy strategy{};
  for (int cycle = 0; cycle < 30; ++cycle) {
    if (cycle == 0 || dice.one_in(20)) system.set_strategy(strategy = Strategy(dice.below(4)));
    if (cycle == 0 || dice.one_in(4)) {
      system.save_changes([&](const Fact& fact) { saved.erase(row_of(fact)); },
                          [&](const Fact& fact) { saved.insert(row_of(fact)); });
      REQUIRE(
          std::ranges::equal(saved, naive.facts, {}, {}, [](auto& entry) { return entry.first; }));
      for (int count = cycle == 0 ? 12 : 3; count > 0; --count) {
        const Row row = random_row(dice);
        if (saved.insert(row).second) {
          system.add_saved(row.first, row.second);
          naive.add(row);
        } else {
          saved.erase(row);
          system.remove_saved(row.first, row.second);
          naive.remove(row);
        }
      }
    }
    const std::vector<NaiveSystem::Found> expected = naive.conflict_set(strategy);
    std::vector<NaiveSystem::Found> found;
    for (const auto& [rule, match] : system.conflict_set(SIZE_MAX)) {
      found.push_back({static_cast<std::size_t>(rule)});
      for (const Stamped chosen : match.chosen) found.back().chosen.push_back(chosen.time);
    }
    REQUIRE((watches ? std::ranges::is_permutation(found, expected) : found == expected));
    REQUIRE(fire_despite_errors(system, host, dice) == !expected.empty());
    if (!expected.empty()) naive.fire(found[0]);
  }
}

}  // namespace

TEST_CASE("lazy matching has the conflict set of a naive matcher, in order, in every cycle") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    compare_runs(dice, seed % 4 == 3);
  }
}

TEST_CASE("integer division and remainders round as in Prolog") {
  Structures structures;
  Slots slots(1);
  const auto value_of = [&](std::string_view name, int a, int b) {
    slots[0] = {};
    const Test test{
        .kind = Test::Kind::evaluate,
        .right = {.op = *operator_named(name, 2),
                  .operands = {{.value = Value::integer(a)}, {.value = Value::integer(b)}}},
        .target = {Term::Kind::variable}};
    return Bindings(slots, structures).decide(test) == Verdict::holds ? slots[0].number() : 99;
  };
  CHECK(value_of("//", -7, 2) == -3);
  CHECK(value_of("div", -7, 2) == -4);
  CHECK(value_of("rem", -7, 2) == -1);
  CHECK(value_of("mod", -7, 2) == 1);
  CHECK(value_of("mod", 7, -2) == -1);
  CHECK(value_of("mod", 7, 0) == 99);  // the host raises the error
}

}  // namespace entail::production
