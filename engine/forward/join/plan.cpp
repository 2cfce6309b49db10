#include "engine/forward/join/plan.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace entail::forward {
namespace {

using Action = Step::Action;
using Steps = std::vector<Step>;

// Below this, looking for a shorter run costs more than reading the run.
constexpr double shortest_run_to_intersect = 3;

constexpr double fewest_rows_to_make_unique = 4096;

// The estimated cost of the work that a thread takes at a time.
constexpr double cost_per_grain = 20'000;

void count_mentions(const std::vector<Goal>& goals, std::vector<std::uint32_t>& mentions) {
  for (const Goal& goal : goals) {
    std::vector<Variable> variables = goal.arguments;
    variables.push_back(goal.result);
    goal.expression.collect(variables);
    for (const Variable variable : variables) {
      if (variable != Variable::none) ++mentions[number_of(variable)];
    }
    count_mentions(goal.body, mentions);
  }
}

class Planner {
 public:
  Planner(const FlatRule& rule, const Relations& relations, const PlanOptions& options)
      : rule_(rule),
        relations_(relations),
        options_(options),
        constants_(rule.initial_bindings()),
        bound_(constants_),
        mentions_(rule.variable_count),
        plan_{.rule = &rule,
              .target = relations[number_of(rule.relation)].get(),
              .variable_count = rule.variable_count} {
    count_mentions(rule.body, mentions_);
    for (const Variable variable : rule.head) ++mentions_[number_of(variable)];
  }

  Plan run() && {
    plan_.cost = add_goals({rule_.body, relations_, options_, mentions_, true, false}, plan_.steps);
    plan_.steps.push_back({.action = Action::emit, .inputs = rule_.head});
    find_carried(plan_.steps);
    drop_repeats_early();
    divide();
    return std::move(plan_);
  }

 private:
  double add_goals(const JoinProblem& problem, Steps& steps) {
    JoinOrder order = order_goals(problem, bound_);
    for (auto next = order.goals.begin(); next != order.goals.end(); ++next) {
      const Goal& goal = *next->goal;
      const std::size_t first_step = steps.size();
      const double incoming = next->incoming;
      if (!goal.reads_relation()) {
        add_computation(*next, steps);
      } else if (goal.kind == Goal::Kind::absent || problem.only_filters(goal, bound_)) {
        add_filter(problem, goal, steps);
      } else if (next->scans) {
        steps.push_back({.action = Action::scan, .lookups = {scan(goal)}});
      } else if (const std::optional<Lookup> banded = search_band(*next)) {
        steps.push_back({.action = Action::join, .lookups = {*banded}});
      } else if (const auto last = intersect(problem, {next, order.goals.end()}, steps)) {
        next += static_cast<std::ptrdiff_t>(last);
      } else {
        steps.push_back({.action = Action::join, .lookups = {join(goal)}});
      }
      steps[first_step].incoming = incoming;
      for (const auto& [variable, copy] : std::exchange(comparisons_, {})) {
        steps.push_back({.action = Action::same, .inputs = {variable, copy}});
      }
    }
    return order.cost;
  }

  // A value for a variable that already has one goes to a copy, which is then compared.
  Output output(std::size_t offset, Variable variable) {
    if (!bound_.has(variable)) {
      bound_.add(variable);
      return {offset, variable};
    }
    return {offset, comparisons_.emplace_back(variable, new_variable()).second};
  }

  Variable new_variable() { return Variable(plan_.variable_count++); }

  [[nodiscard]] Lookup access(const Goal& goal) const {
    return {.relation = relations_[number_of(goal.relation)].get(), .window = goal.window};
  }

  Lookup look_up(Lookup lookup, const Goal& goal, bool in_set = false) {
    const Columns key = JoinProblem::key_of(goal, bound_);
    for (const std::uint32_t column : key) lookup.key.push_back(goal.arguments[column]);
    if (in_set) {
      plan_.sets.push_back(lookup.relation);
    } else {
      lookup.index = &lookup.relation->index(key);
      plan_.indexes.emplace_back(lookup.relation, lookup.index);
    }
    return lookup;
  }

  // Offset 0 is the row's number, as in an index.
  Lookup scan(const Goal& goal) {
    Lookup lookup = access(goal);
    for (std::size_t column = 0; column < goal.arguments.size(); ++column) {
      lookup.outputs.push_back(output(1 + column, goal.arguments[column]));
    }
    if (goal.result != Variable::none) lookup.outputs.push_back(output(0, goal.result));
    return lookup;
  }

  // The tests stay in the plan, so a limit that is no integer can be ignored.
  std::optional<Lookup> search_band(const OrderedGoal& ordered) {
    if (ordered.band.limit_count() == 0) return std::nullopt;
    Relation* sorted = access(*ordered.goal).relation->sorted_by(ordered.band.column);
    if (!sorted) return std::nullopt;
    return join(*ordered.goal, {.relation = sorted, .band = ordered.band});
  }

  Lookup join(const Goal& goal) { return join(goal, access(goal)); }

  Lookup join(const Goal& goal, const Lookup& source) {
    Lookup lookup = look_up(source, goal);
    for (std::uint32_t column = 0; column < goal.arguments.size(); ++column) {
      if (std::ranges::binary_search(lookup.index->key(), column)) continue;
      lookup.outputs.push_back(output(lookup.index->offset_of(column), goal.arguments[column]));
    }
    if (goal.result != Variable::none) lookup.outputs.push_back(output(0, goal.result));
    return lookup;
  }

  void add_filter(const JoinProblem& problem, const Goal& goal, Steps& steps) {
    const bool in_set = problem.asks_set(goal, JoinProblem::key_of(goal, bound_));
    steps.push_back({.action = goal.kind == Goal::Kind::absent ? Action::absent : Action::exists,
                     .lookups = {look_up(access(goal), goal, in_set)}});
  }

  // The variable of the only column whose value is not known, if the atom also joins on something.
  [[nodiscard]] Variable sole_unknown(const Goal& goal) const {
    if (goal.kind != Goal::Kind::atom || goal.result != Variable::none) return Variable::none;
    const auto is_unknown = [&](Variable variable) { return !bound_.has(variable); };
    const auto is_joined = [&](Variable v) { return bound_.has(v) && !constants_.has(v); };
    if (std::ranges::count_if(goal.arguments, is_unknown) != 1) return Variable::none;
    if (std::ranges::none_of(goal.arguments, is_joined)) return Variable::none;
    return *std::ranges::find_if(goal.arguments, is_unknown);
  }

  // Joins the first of `rest` together with the later atoms that lack only the same variable, which
  // it moves forward. Returns their number.
  std::size_t intersect(const JoinProblem& problem, std::span<OrderedGoal> rest, Steps& steps) {
    const Variable variable = sole_unknown(*rest.front().goal);
    if (variable == Variable::none || rest.front().run_length < shortest_run_to_intersect) return 0;
    auto last = rest.begin();
    for (auto next = rest.begin(); next != rest.end(); ++next) {
      if (sole_unknown(*next->goal) == variable) std::rotate(last++, next, next + 1);
    }
    const std::span members(rest.begin(), last);
    if (members.size() < 2) return 0;

    Step step{.action = Action::intersect};
    const Bindings before = bound_;
    for (const OrderedGoal& member : members) {
      bound_ = before;
      step.lookups.push_back(join(*member.goal));
    }
    steps.push_back(std::move(step));
    for (const OrderedGoal& member : members) add_filter(problem, *member.goal, steps);
    return members.size() - 1;
  }

  void add_computation(const OrderedGoal& ordered, Steps& steps) {
    const Goal& goal = *ordered.goal;
    Step step{.goal = &goal, .incoming = ordered.incoming, .inputs = goal.arguments};
    switch (goal.kind) {
      case Goal::Kind::same: {
        if (!bound_.has(step.inputs[0])) std::swap(step.inputs[0], step.inputs[1]);
        step.action = bound_.has(step.inputs[1]) ? Action::same : Action::alias;
        if (step.action == Action::same) break;
        step.outputs = {output(0, step.inputs[1])};
        step.inputs.pop_back();
        break;
      }
      case Goal::Kind::pack:
        step.action = bound_.has(goal.result) ? Action::unpack : Action::pack;
        if (step.action == Action::pack) break;
        step.inputs = {goal.result};
        for (const Variable part : goal.arguments) {
          step.outputs.push_back(output(1 + step.outputs.size(), part));
        }
        break;
      case Goal::Kind::assign: step.action = Action::assign; break;
      case Goal::Kind::test: step.action = Action::test; break;
      case Goal::Kind::range: step.action = Action::range; break;
      case Goal::Kind::earlier:
        step.action = Action::earlier;
        step.lookups = {access(goal), {.relation = relations_[number_of(goal.later)].get()}};
        break;
      default: add_aggregate(goal, step);
    }
    if (goal.result != Variable::none && step.action != Action::unpack) {
      step.outputs = {output(0, goal.result)};
    }
    steps.push_back(std::move(step));
  }

  void add_aggregate(const Goal& goal, Step& step) {
    step.action = Action::aggregate;
    step.group = new_variable();
    const bool is_negation = constants_.has(goal.result) && goal.constant == Value::none;
    const bool counts =
        !is_negation && goal.function != Aggregate::min && goal.function != Aggregate::max;
    const Bindings outside = bound_;
    add_goals({goal.body, relations_, options_, mentions_, false, counts, step.incoming},
              step.body);
    if (!is_negation) summarise_band(goal, step.body);
    bound_ = outside;
    Step end{.action = Action::accumulate, .goal = &goal, .inputs = {step.group}};
    goal.expression.collect(end.inputs);
    step.body.push_back(std::move(end));
  }

  // The next value after another, min y : { a(y), y > x }, and a rank, count : { a(y), y < x }, are
  // read off the ends of the band, without visiting the rest.
  static void summarise_band(const Goal& aggregate, Steps& body) {
    if (body.empty() || body.front().action != Action::join) return;
    Lookup& lookup = body.front().lookups.front();
    if (lookup.band.limit_count() == 0 || body.size() != 1 + lookup.band.limit_count()) return;
    const auto is_target = [&](const Output& output) {
      return output.variable == aggregate.expression.variable &&
             output.offset == lookup.index->offset_of(lookup.band.column);
    };
    const bool is_extreme =
        aggregate.function == Aggregate::min || aggregate.function == Aggregate::max;
    if (is_extreme ? std::ranges::any_of(lookup.outputs, is_target)
                   : aggregate.function == Aggregate::count) {
      lookup.summary = aggregate.function;
    }
  }

  // Along a chain of joins, repeats would multiply at every step, and each would be aggregated
  // again.
  void drop_repeats_early() {
    Steps steps;
    bool may_repeat = false;
    std::vector<Variable> live;
    for (Step& step : plan_.steps) {
      const bool multiplies = step.action == Action::join || step.action == Action::intersect ||
                              step.action == Action::aggregate;
      if (multiplies && may_repeat && !live.empty() &&
          step.incoming >= fewest_rows_to_make_unique) {
        steps.push_back({.action = Action::unique, .inputs = live});
        may_repeat = false;
      }
      may_repeat |= step.carried.size() < live.size();
      live = step.carried;
      for (const Output& output : step.outputs) live.push_back(output.variable);
      if (step.action <= Action::intersect) {
        const Lookup& lookup = step.lookups.front();
        may_repeat |= lookup.key.size() + lookup.outputs.size() < lookup.relation->width();
        for (const Output& output : lookup.outputs) live.push_back(output.variable);
      }
      steps.push_back(std::move(step));
    }
    plan_.steps = std::move(steps);
  }

  // Works backward from the last step, and drops the outputs that nothing reads.
  void find_carried(Steps& steps) const {
    std::set<Variable> live;
    const auto need = [&](const std::vector<Variable>& variables) {
      for (const Variable variable : variables) {
        if (number_of(variable) >= rule_.variable_count || !constants_.has(variable)) {
          live.insert(variable);
        }
      }
    };
    for (Step& step : std::views::reverse(steps)) {
      for (Lookup& lookup : step.lookups) {
        std::erase_if(lookup.outputs, [&](const Output& o) { return !live.contains(o.variable); });
      }
      for (const Output& output : step.outputs) live.erase(output.variable);
      for (const Lookup& lookup : step.lookups) {
        for (const Output& output : lookup.outputs) live.erase(output.variable);
      }
      step.carried.assign(live.begin(), live.end());
      need(step.inputs);
      for (const Lookup& lookup : step.lookups) need(lookup.key);
      find_carried(step.body);
    }
  }

  void divide() {
    const auto first = std::ranges::find_if(plan_.steps, [](const Step& step) {
      return step.action <= Action::intersect || step.action == Action::range;
    });
    if (first == plan_.steps.end() || first->action > Action::join) return;
    plan_.divided = &*first;
    const Lookup& lookup = first->lookups.front();
    double rows = lookup.relation->range(lookup.window).size();
    if (!lookup.key.empty()) rows /= lookup.relation->diversity(lookup.index->key());
    const double grain = std::min(rows * cost_per_grain / plan_.cost, rows / 16);
    plan_.grain = static_cast<std::size_t>(std::clamp(grain, 1.0, 8.0 * batch_size));
  }

  const FlatRule& rule_;
  const Relations& relations_;
  const PlanOptions& options_;
  const Bindings constants_;
  Bindings bound_;
  std::vector<std::uint32_t> mentions_;
  std::vector<std::pair<Variable, Variable>> comparisons_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const FlatRule& rule, const Relations& relations, const PlanOptions& options) {
  return Planner(rule, relations, options).run();
}

}  // namespace entail::forward
