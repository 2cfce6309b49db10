#include "engine/forward/production/plan.hpp"

#include <algorithm>
#include <optional>

namespace entail::production {
namespace {

using Kind = Condition::Kind;

void collect_slots(const Term& term, std::vector<Slot>& slots) {
  if (term.kind == Term::Kind::variable) slots.push_back(term.slot);
  for (const Term& argument : term.arguments) collect_slots(argument, slots);
}

std::vector<Slot> slots_of(std::span<const Term> terms) {
  std::vector<Slot> slots;
  for (const Term& term : terms) collect_slots(term, slots);
  return slots;
}

std::vector<std::size_t> count_occurrences(const Rule& rule) {
  std::vector<std::size_t> counts(rule.slots);
  const auto count = [&](const std::vector<Slot>& slots) {
    for (const Slot slot : slots) ++counts[slot];
  };
  for (const Condition& condition : rule.conditions) {
    count(slots_of(condition.pattern.arguments));
    for (const Test& test : condition.tests) {
      count(test.call.inputs);
      count(test.call.outputs);
    }
  }
  for (const Action& action : rule.actions) {
    count(slots_of(action.pattern.arguments));
    count(action.test.call.inputs);
  }
  return counts;
}

// What `test` requires of the variable in `slot`, if it sets that against a constant.
std::optional<Filter> filter_from(const Test& test, Slot slot, std::uint32_t position) {
  if (test.kind == Test::Kind::differ || test.kind == Test::Kind::unify) {
    const bool fits = test.target.kind == Term::Kind::variable && test.target.slot == slot &&
                      test.source.kind == Term::Kind::constant;
    return fits ? std::optional(Filter{position, test.kind, test.source.value}) : std::nullopt;
  }
  const bool fits = test.kind <= Test::Kind::greater && test.left.op == Operator::variable &&
                    test.left.slot == slot && test.right.op == Operator::constant &&
                    test.right.value.is_integer();
  return fits ? std::optional(Filter{position, test.kind, test.right.value}) : std::nullopt;
}

std::vector<Filter> filters_of(const Rule& rule, const Condition& condition) {
  std::vector<Filter> filters;
  for (std::uint32_t position = 0; position < condition.pattern.arguments.size(); ++position) {
    const Term& term = condition.pattern.arguments[position];
    if (term.kind == Term::Kind::constant) {
      filters.push_back({position, Test::Kind::unify, term.value});
    }
    if (term.kind != Term::Kind::variable) continue;
    for (const Condition& other : rule.conditions) {
      if (other.kind != Kind::test && &other != &condition) continue;
      for (const Test& test : other.tests) {
        if (const auto filter = filter_from(test, term.slot, position)) filters.push_back(*filter);
      }
    }
  }
  return filters;
}

class Planner {
 public:
  Planner(Plan& plan, WorkingMemory& memory)
      : plan_(plan),
        rule_(*plan.rule),
        conditions_(rule_.source.conditions),
        memory_(memory),
        bound_(rule_.source.slots),
        placed_(conditions_.size()) {}

  void run() {
    if (plan_.trigger != Plan::Trigger::start) bind_trigger();
    for (std::size_t next = 0; next < conditions_.size();) {
      if (placed_[next]) {
        ++next;
        continue;
      }
      std::size_t chosen = next;
      if (conditions_[next].kind == Kind::present && !is_narrow(next)) {
        for (std::size_t later = conditions_.size() - 1; later > next; --later) {
          if (!placed_[later] && conditions_[later].kind == Kind::present && has_key(later)) {
            chosen = later;
          }
        }
      }
      plan_.in_written_order = plan_.in_written_order && chosen == next;
      place(chosen);
    }
    if (plan_.trigger == Plan::Trigger::start) return;
    if (plan_.in_written_order && !rule_.is_opaque()) count_independent();
    if (!plan_.steps.empty() && plan_.steps[0].kind == Kind::present) locate_first_key();
  }

 private:
  void locate_first_key() {
    const std::vector<Argument>& given = rule_.arguments[plan_.condition];
    for (const Term* const part : plan_.steps[0].key) {
      const auto found = std::ranges::find_if(given, [part](const Argument& argument) {
        return part->kind == Term::Kind::variable && argument.term->kind == Term::Kind::variable &&
               argument.term->slot == part->slot;
      });
      if (found == given.end()) return;
      plan_.first_key.push_back(found->position);
    }
    if (!plan_.first_key.empty()) plan_.first_index = plan_.steps[0].index;
  }

  void count_independent() {
    const std::vector<Slot> fixed = slots_of(conditions_[plan_.condition].pattern.arguments);
    // A shared variable first occurs as an output.
    const auto is_independent = [&](const Condition& condition) {
      return std::ranges::find_first_of(fixed, outputs_of(condition)) == fixed.end();
    };
    while (plan_.independent < plan_.condition && is_independent(conditions_[plan_.independent])) {
      ++plan_.independent;
    }
  }

  [[nodiscard]] Reader reader_of(std::size_t condition) const {
    Reader reader;
    std::vector<bool> bound = bound_;
    for (const auto [position, term] : rule_.arguments[condition]) {
      if (term->kind == Term::Kind::structure) {
        reader.structures.push_back({position, term});
      } else if (bound[term->slot]) {
        reader.variables.push_back({position, term->slot});
      } else {
        reader.variables.insert(reader.variables.begin(), {position, term->slot});
        ++reader.bound;
        bound[term->slot] = true;
      }
    }
    for (const Argument& structure : reader.structures) {
      for (const Slot slot : slots_of({structure.term, 1})) {
        if (!bound[slot]) reader.bound_in_structures.push_back(slot);
      }
    }
    return reader;
  }

  void bind_trigger() {
    plan_.reader = reader_of(plan_.condition);
    const std::vector<Slot> slots = slots_of(conditions_[plan_.condition].pattern.arguments);
    if (plan_.trigger == Plan::Trigger::addition) {
      for (const Slot slot : slots) bound_[slot] = true;
      placed_[plan_.condition] = true;
      return;
    }
    // A removed fact fixes only the variables that the negation shares with earlier conditions.
    for (const Condition& earlier : std::span(conditions_).first(plan_.condition)) {
      if (earlier.kind == Kind::absent) continue;
      for (const Slot slot : outputs_of(earlier)) {
        if (std::ranges::contains(slots, slot)) bound_[slot] = true;
      }
    }
  }

  static std::vector<Slot> outputs_of(const Condition& condition) {
    return condition.kind == Kind::test ? condition.tests[0].call.outputs
                                        : slots_of(condition.pattern.arguments);
  }

  [[nodiscard]] bool is_bound(const Argument& argument) const {
    return std::ranges::all_of(slots_of({argument.term, 1}),
                               [&](Slot slot) { return bound_[slot]; });
  }

  [[nodiscard]] bool has_key(std::size_t condition) const {
    return std::ranges::any_of(rule_.arguments[condition], [&](auto& a) { return is_bound(a); });
  }

  [[nodiscard]] bool is_narrow(std::size_t condition) const {
    return has_key(condition) || slots_of(conditions_[condition].pattern.arguments).empty();
  }

  void place(std::size_t index) {
    const Condition& condition = conditions_[index];
    Step step{condition.kind, index};
    if (condition.kind != Kind::test) choose_index(step);
    for (const Slot slot : outputs_of(condition)) {
      if (!bound_[slot]) step.binds.push_back(slot);
    }
    if (condition.kind != Kind::absent) {
      for (const Slot slot : step.binds) bound_[slot] = true;
    }
    placed_[index] = true;
    plan_.steps.push_back(std::move(step));
  }

  void choose_index(Step& step) {
    step.reader = reader_of(step.condition);
    std::vector<std::uint32_t> positions;
    for (const Argument& argument : rule_.arguments[step.condition]) {
      if (!is_bound(argument)) continue;
      positions.push_back(argument.position);
      step.key.push_back(argument.term);
    }
    step.index = &memory_.index(conditions_[step.condition].pattern.relation,
                                *rule_.selections[step.condition], positions);
    if (step.kind != Kind::absent) return;
    auto& indexes = rule_.removed[step.condition].indexes;
    auto known = std::ranges::find(indexes, positions, &Index::positions);
    if (known == indexes.end()) known = indexes.insert(known, std::make_unique<Index>(positions));
    step.removed = known->get();
  }

  Plan& plan_;
  CompiledRule& rule_;
  const std::vector<Condition>& conditions_;
  WorkingMemory& memory_;
  std::vector<bool> bound_;
  std::vector<bool> placed_;
};

}  // namespace

CompiledRule::CompiledRule(RuleId id, Rule rule, WorkingMemory& memory)
    : id(id), position(static_cast<std::size_t>(id)), source(std::move(rule)) {
  const std::vector<std::size_t> occurrences = count_occurrences(source);
  for (const Condition& condition : source.conditions) {
    const Pattern& pattern = condition.pattern;
    selections.push_back(condition.kind == Kind::test
                             ? nullptr
                             : &memory.selection(pattern.relation, filters_of(source, condition)));
    if (condition.kind == Kind::present) required.push_back(selections.back());
    arguments.emplace_back();
    for (std::uint32_t at = 0; at < pattern.arguments.size(); ++at) {
      const Term& term = pattern.arguments[at];
      const bool is_void = term.kind == Term::Kind::variable && occurrences[term.slot] == 1;
      if (term.kind != Term::Kind::constant && !is_void) arguments.back().push_back({at, &term});
    }
  }

  if (required.empty() || is_opaque()) plans.push_back({this});
  for (std::size_t index = 0; index < source.conditions.size(); ++index) {
    if (source.conditions[index].kind == Kind::present) {
      plans.push_back({this, Plan::Trigger::addition, index});
      selections[index]->on_addition.push_back(&plans.back());
    } else if (source.conditions[index].kind == Kind::absent) {
      plans.push_back({this, Plan::Trigger::removal, index});
      selections[index]->on_removal.push_back(&plans.back());
    }
  }
  for (Plan& plan : plans) Planner(plan, memory).run();
}

}  // namespace entail::production
