#include "engine/forward/rules/magic.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <tuple>

#include "engine/forward/rules/strata.hpp"

namespace entail::forward {
namespace {

using Pattern = std::vector<bool>;

// A relation that is asked in more ways than this is derived in full instead.
constexpr std::size_t most_copies = 64;

struct Strategy {
  // Takes first an atom that has a known argument. That may leave another without the value that
  // its rules need, which the order as written would have supplied.
  bool reorders;
  // Passes values into negations and aggregates, which may close a cycle through them.
  bool enters_negations;
};

class Rewriter {
 public:
  Rewriter(const FlatProgram& program, Strategy strategy, const std::vector<bool>& restricted)
      : strategy_(strategy),
        restricted_(restricted),
        rules_of_(program.relations.size()),
        copy_counts_(rules_of_.size()) {
    result_.program.relations = program.relations;
    for (std::size_t id = 0; id < rules_of_.size(); ++id)
      result_.originals.emplace_back(RelationId(id));
    for (const FlatRule& rule : program.rules) rules_of_[number_of(rule.relation)].push_back(&rule);
  }

  MagicProgram run(std::span<const RelationId> wanted) && {
    result_.complete.resize(rules_of_.size());
    for (std::size_t id = 0; id < rules_of_.size(); ++id) {
      if (rules_of_[id].empty()) result_.complete[id] = RelationId(id);
    }
    for (const RelationId id : wanted) {
      std::optional<RelationId>& complete = result_.complete[number_of(id)];
      if (!complete) complete = copy_of(id, {}, 0).relation;
    }
    while (!pending_.empty()) {
      const Copy& copy = *pending_.back();
      pending_.pop_back();
      for (const FlatRule* rule : rules_of_[number_of(copy.original)]) rewrite(*rule, copy);
    }
    return std::move(result_);
  }

 private:
  // Copies are shared only within a realm. A relation that is derived in full for a negation heads
  // a realm of its own, so that nothing above the negation can feed it.
  using Realm = std::size_t;

  struct Copy {
    RelationId original;
    Pattern known;
    Realm realm;
    RelationId relation;
    std::optional<RelationId> guard;
  };

  RelationId declare(RelationId original, std::size_t arity, bool is_guard) {
    std::vector<Declaration>& relations = result_.program.relations;
    relations.push_back({relations[number_of(original)].name, arity});
    result_.originals.push_back(is_guard ? std::nullopt : std::optional(original));
    return RelationId(relations.size() - 1);
  }

  const Copy& copy_of(RelationId original, Pattern known, Realm realm) {
    const std::size_t arity = result_.program.relations[number_of(original)].arity;
    known.resize(arity);
    const Pattern unknown(arity);
    if (!restricted_[number_of(original)] || copies_.contains({original, unknown, realm}) ||
        (copy_counts_[number_of(original)] > most_copies &&
         !copies_.contains({original, known, realm}))) {
      known = unknown;
    }
    const auto [entry, is_new] = copies_.try_emplace({original, known, realm});
    Copy& copy = entry->second;
    if (!is_new) return copy;
    copy = {original, known, realm, declare(original, arity, false)};
    if (const std::size_t count = std::ranges::count(known, true))
      copy.guard = declare(original, count, true);
    ++copy_counts_[number_of(original)];
    pending_.push_back(&copy);
    return copy;
  }

  static std::vector<Variable> select(const std::vector<Variable>& arguments,
                                      const Pattern& known) {
    std::vector<Variable> selected;
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (known[i]) selected.push_back(arguments[i]);
    }
    return selected;
  }

  void rewrite(FlatRule rule, const Copy& copy) {
    // A rule that holds the goals passed so far, and is completed for each guard that it feeds.
    FlatRule passed = rule;
    passed.body.clear();
    Bindings bound = rule.initial_bindings();
    if (copy.guard) {
      passed.body.push_back({.relation = *copy.guard, .arguments = select(rule.head, copy.known)});
      bound.run(passed.body.front());
    }
    pass_through(rule.body, passed, bound, copy.realm, false);
    if (copy.guard) rule.body.insert(rule.body.begin(), passed.body.front());
    rule.relation = copy.relation;
    result_.program.rules.push_back(std::move(rule));
  }

  void pass_through(std::vector<Goal>& goals, FlatRule passed, Bindings bound, Realm realm,
                    bool nested) {
    std::vector<Goal*> waiting;
    for (Goal& goal : goals) waiting.push_back(&goal);
    while (Goal* goal = next(waiting, bound)) {
      std::erase(waiting, goal);
      if (is_derived(*goal))
        ask(*goal, passed, bound, realm, nested || goal->kind == Goal::Kind::absent);
      if (!goal->body.empty()) pass_through(goal->body, passed, bound, realm, true);
      bound.run(*goal);
      passed.body.push_back(*goal);
    }
  }

  [[nodiscard]] bool is_derived(const Goal& goal) const {
    return goal.reads_relation() && !rules_of_[number_of(goal.relation)].empty();
  }

  // Null when nothing more can run, which leaves an unsafe rule for the evaluator to report.
  Goal* next(const std::vector<Goal*>& waiting, const Bindings& bound) const {
    const auto first_that = [&](const auto& qualifies) {
      const auto found = std::ranges::find_if(
          waiting, [&](const Goal* goal) { return bound.can_run(*goal) && qualifies(*goal); });
      return found == waiting.end() ? nullptr : *found;
    };
    const auto has_known = [&](const Goal& goal) {
      return goal.kind == Goal::Kind::atom &&
             std::ranges::any_of(goal.arguments, [&](Variable v) { return bound.has(v); });
    };
    Goal* const in_order = first_that([](const Goal&) { return true; });
    // Arithmetic waits for its turn, since the goals before it may be its guards.
    Goal* chosen = first_that([](const Goal& goal) {
      return goal.kind == Goal::Kind::same || goal.kind == Goal::Kind::pack;
    });
    if (!chosen && in_order && (in_order->kind != Goal::Kind::atom || has_known(*in_order)))
      return in_order;
    if (!chosen && strategy_.reorders) chosen = first_that(has_known);
    return chosen ? chosen : in_order;
  }

  void ask(Goal& goal, const FlatRule& passed, const Bindings& bound, Realm realm,
           bool is_negative) {
    Pattern known;
    if (!is_negative || strategy_.enters_negations) {
      for (const Variable variable : goal.arguments) known.push_back(bound.has(variable));
    } else {
      realm = 1 + number_of(goal.relation);
    }
    if (!restricted_[number_of(goal.relation)]) realm = 0;
    const Copy& copy = copy_of(goal.relation, known, realm);
    goal.relation = copy.relation;
    if (!copy.guard) return;
    FlatRule feed = passed;
    feed.relation = *copy.guard;
    feed.head = select(goal.arguments, copy.known);
    const bool repeats_guard = !feed.body.empty() && feed.body.front().kind == Goal::Kind::atom &&
                               feed.body.front().relation == feed.relation &&
                               feed.body.front().arguments == feed.head;
    if (!repeats_guard) result_.program.rules.push_back(std::move(feed));
  }

  Strategy strategy_;
  const std::vector<bool>& restricted_;
  std::vector<std::vector<const FlatRule*>> rules_of_;
  std::vector<std::size_t> copy_counts_;
  std::map<std::tuple<RelationId, Pattern, Realm>, Copy> copies_;
  std::vector<const Copy*> pending_;
  MagicProgram result_;
};

}  // namespace

std::vector<bool> needing_arguments(const FlatProgram& program) {
  std::vector<bool> needy(program.relations.size());
  for (const FlatRule& rule : program.rules) {
    if (!unbound_variables(rule).empty()) needy[number_of(rule.relation)] = true;
  }
  for (bool spread = std::ranges::contains(needy, true); std::exchange(spread, false);) {
    for (const FlatRule& rule : program.rules) {
      for_each_reader(rule.body, [&](const Goal& goal, bool) {
        if (!needy[number_of(goal.relation)] || needy[number_of(rule.relation)]) return;
        needy[number_of(rule.relation)] = spread = true;
      });
    }
  }
  return needy;
}

MagicProgram restrict_to(const FlatProgram& program, std::span<const RelationId> wanted,
                         const std::vector<bool>& restricted) {
  // Checked here, where the message can name the cycle as the user wrote it.
  stratify(program);
  std::exception_ptr refusal;
  for (const Strategy strategy :
       {Strategy{true, true}, {false, true}, {true, false}, {false, false}}) {
    MagicProgram magic = Rewriter(program, strategy, restricted).run(wanted);
    try {
      for (const FlatRule& rule : magic.program.rules) check_safety(rule);
      stratify(magic.program);
      return magic;
    } catch (const RuleError&) {
      if (!refusal) refusal = std::current_exception();
    }
  }
  std::rethrow_exception(refusal);
}

}  // namespace entail::forward
