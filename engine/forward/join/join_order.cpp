#include "engine/forward/join/join_order.hpp"

#include <algorithm>
#include <cassert>

namespace entail::forward {
namespace {

// Per row.
constexpr double pass_cost = 1;
constexpr double probe_cost = 3;
constexpr double indexing_cost = 10;
constexpr double sorting_cost = 60;
constexpr double search_cost = 30;

constexpr double rows_per_range = 16;
constexpr double filter_survival = 0.7;
constexpr double band_survival[] = {1, 0.4, 0.02};  // by the number of limits

// With more atoms than this, only the smallest and the delta are tried as the start.
constexpr std::size_t most_starts = 12;

class Orderer {
 public:
  Orderer(const JoinProblem& problem, Bindings bound)
      : problem_(problem),
        bound_(std::move(bound)),
        source_(problem.mentions.size()),
        rows_(problem.incoming),
        may_scan_(problem.is_outermost) {
    for (const Goal& goal : problem.goals) waiting_.push_back(&goal);
  }

  JoinOrder complete(const Goal* start) && {
    if (start && problem_.options.seeded) place(start);
    settle();
    if (std::ranges::contains(waiting_, start)) place(start);
    for (settle(); !waiting_.empty(); settle()) place(choose());
    order_.cost += rows_ * probe_cost;
    return std::move(order_);
  }

 private:
  // Where a variable got its values.
  struct Source {
    Relation* relation = nullptr;
    std::uint32_t column = 0;
  };

  [[nodiscard]] Relation& relation_of(const Goal& goal) const {
    return *problem_.relations[number_of(goal.relation)];
  }

  [[nodiscard]] bool is_held_back(const Goal& goal) const {
    return !bound_.can_run(goal) || (problem_.options.cautious && goal.can_fault());
  }

  // Goals that add no rows run as soon as they can, unless only the head needs their result.
  [[nodiscard]] bool is_urgent(const Goal& goal) const {
    if (is_held_back(goal)) return false;
    if (goal.kind == Goal::Kind::atom) return problem_.only_filters(goal, bound_);
    if (goal.result == Variable::none || bound_.has(goal.result)) return true;
    if (goal.kind == Goal::Kind::range) return false;
    return std::ranges::any_of(waiting_, [&](const Goal* other) {
      return other != &goal &&
             (other->result == goal.result || std::ranges::count(other->arguments, goal.result));
    });
  }

  // Tests come before lookups, as they cost less.
  void settle() {
    for (;;) {
      const Goal* next = nullptr;
      for (const Goal* goal : waiting_) {
        if ((!next || (is_lookup(*next) && !is_lookup(*goal))) && is_urgent(*goal)) next = goal;
      }
      if (!next) return;
      place(next);
    }
  }

  static bool is_lookup(const Goal& goal) {
    return goal.reads_relation() || goal.kind == Goal::Kind::aggregate;
  }

  const Goal* choose() {
    const Goal* best = nullptr;
    double least = 0;
    for (const Goal* goal : waiting_) {
      const bool is_range = goal->kind == Goal::Kind::range;
      if ((goal->kind != Goal::Kind::atom && !is_range) || is_held_back(*goal)) continue;
      const double fanout = is_range ? rows_per_range : matches(*goal);
      if (!best || fanout < least) best = goal, least = fanout;
    }
    if (best) return best;
    const auto runnable =
        std::ranges::find_if(waiting_, [&](auto* g) { return bound_.can_run(*g); });
    assert(runnable != waiting_.end());
    return *runnable;
  }

  // The rows of an atom that one incoming row is expected to match.
  [[nodiscard]] double matches(const Goal& goal) const {
    Relation& relation = relation_of(goal);
    const Columns key = JoinProblem::key_of(goal, bound_);
    double keys = key.empty() ? 1 : relation.diversity(key);
    for (const std::uint32_t column : key) {
      const Source& source = source_[number_of(goal.arguments[column])];
      if (source.relation) keys = std::max(keys, source.relation->diversity({source.column}));
    }
    return visible_rows(goal) / keys;
  }

  // Never zero: a plan must stay sensible while an empty relation gains its first rows.
  [[nodiscard]] double visible_rows(const Goal& goal) const {
    return std::max<double>(1, relation_of(goal).range(goal.window).size());
  }

  [[nodiscard]] double cost_of_index(const Goal& goal, const Columns& key) const {
    if (problem_.asks_set(goal, key)) return 0;
    const Relation& relation = relation_of(goal);
    const double missing = relation.unindexed(key);
    const bool grows = !relation.is_sealed() && !problem_.options.seeded;
    const double each_round =
        grows ? std::min<double>(missing, relation.range(Window::delta).size()) : 0;
    return indexing_cost * (each_round + (missing - each_round) / problem_.options.runs);
  }

  void place(const Goal* goal) {
    OrderedGoal placed{goal, rows_};
    if (goal->kind == Goal::Kind::atom && !problem_.only_filters(*goal, bound_)) {
      place_join(placed);
    } else {
      order_.cost += rows_ * (is_lookup(*goal) ? probe_cost : pass_cost);
      if (goal->reads_relation()) {
        order_.cost += cost_of_index(*goal, JoinProblem::key_of(*goal, bound_));
      }
      if (goal->kind == Goal::Kind::aggregate) {
        for_each_reader(goal->body,
                        [&](const Goal& inner, bool) { order_.cost += visible_rows(inner); });
      }
      if (goal->kind == Goal::Kind::range) {
        rows_ *= rows_per_range;
        may_scan_ = false;
      } else if (goal->result == Variable::none && goal->kind != Goal::Kind::same) {
        rows_ *= filter_survival;
      }
    }
    bound_.run(*goal);
    order_.goals.push_back(placed);
    std::erase(waiting_, goal);
  }

  // For the column that the waiting tests limit most.
  [[nodiscard]] Band band_of(const Goal& atom) const {
    Band best;
    for (std::uint32_t column = 0; column < atom.arguments.size(); ++column) {
      if (bound_.has(atom.arguments[column])) continue;
      Band band{column};
      for (const Goal* goal : waiting_) {
        if (goal->kind == Goal::Kind::test)
          note_limit(goal->expression, atom.arguments[column], band);
      }
      if (band.limit_count() > best.limit_count()) best = band;
    }
    return best;
  }

  void note_limit(const Expression& test, Variable variable, Band& band) const {
    const bool is_strict = test.op == Op::precedes || test.op == Op::less;
    if (!is_strict && test.op != Op::not_precedes && test.op != Op::less_or_equal) return;
    for (const bool is_left : {true, false}) {
      if (test.operands[!is_left].variable != variable) continue;
      std::vector<Variable> needed;
      test.operands[is_left].collect(needed);
      if (!std::ranges::all_of(needed, [&](Variable other) { return bound_.has(other); })) continue;
      Band::Limit& limit = is_left != (test.op == Op::not_precedes) ? band.upper : band.lower;
      limit = {&test.operands[is_left], is_strict};
    }
  }

  void place_join(OrderedGoal& placed) {
    const Goal& goal = *placed.goal;
    Relation& relation = relation_of(goal);
    const Columns key = JoinProblem::key_of(goal, bound_);
    const double results = rows_ * matches(goal);
    const double by_index = cost_of_index(goal, key) + rows_ * probe_cost + results * pass_cost;
    const double by_scan = visible_rows(goal) * pass_cost;
    const bool is_seed = problem_.options.seeded && order_.goals.empty();
    placed.scans =
        std::exchange(may_scan_, false) && (key.empty() || is_seed || by_scan < by_index);
    placed.run_length = visible_rows(goal) / (key.empty() ? 1 : relation.diversity(key));
    double cost = placed.scans ? by_scan : by_index;
    double survivors = results;
    if (relation.is_sealed() && !problem_.options.cautious && !placed.scans) {
      const Band band = band_of(goal);
      const double inside = results * band_survival[band.limit_count()];
      const double by_search =
          visible_rows(goal) * sorting_cost / problem_.options.runs + rows_ * search_cost + inside;
      if (band.limit_count() > 0 && by_search < cost)
        placed.band = band, cost = by_search, survivors = inside;
    }
    order_.cost += cost;
    rows_ = std::min(survivors, 1e100);
    for (std::uint32_t column = 0; column < goal.arguments.size(); ++column) {
      const Variable variable = goal.arguments[column];
      if (!bound_.has(variable)) source_[number_of(variable)] = {&relation, column};
    }
  }

  const JoinProblem& problem_;
  Bindings bound_;
  std::vector<Source> source_;
  std::vector<const Goal*> waiting_;
  JoinOrder order_;
  double rows_;
  bool may_scan_;
};

}  // namespace

Columns JoinProblem::key_of(const Goal& goal, const Bindings& bound) {
  Columns key;
  for (std::uint32_t column = 0; column < goal.arguments.size(); ++column) {
    if (bound.has(goal.arguments[column])) key.push_back(column);
  }
  return key;
}

bool JoinProblem::only_filters(const Goal& goal, const Bindings& bound) const {
  return goal.result == Variable::none &&
         std::ranges::all_of(goal.arguments, [&](Variable variable) {
           return bound.has(variable) || (!counts_solutions && mentions[number_of(variable)] == 1);
         });
}

bool JoinProblem::asks_set(const Goal& goal, const Columns& key) const {
  const Relation& relation = *relations[number_of(goal.relation)];
  return relation.is_sealed() && goal.window == Window::full && goal.result == Variable::none &&
         key.size() == relation.width();
}

JoinOrder order_goals(const JoinProblem& problem, const Bindings& bound) {
  if (problem.is_outermost && problem.options.seeded) {
    return Orderer(problem, bound).complete(&problem.goals.front());
  }
  JoinOrder best = Orderer(problem, bound).complete(nullptr);
  const auto atoms = std::ranges::count(problem.goals, Goal::Kind::atom, &Goal::kind);
  if (!problem.is_outermost || atoms < 2) return best;
  for (const Goal& start : problem.goals) {
    if (start.kind != Goal::Kind::atom) continue;
    if (std::cmp_greater(atoms, most_starts) && start.window != Window::delta) continue;
    JoinOrder order = Orderer(problem, bound).complete(&start);
    if (order.cost < best.cost) best = std::move(order);
  }
  return best;
}

}  // namespace entail::forward
