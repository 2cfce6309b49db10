#include "stdlib/production/translate.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "engine/term/inspect.hpp"
#include "stdlib/production/ball.hpp"
#include "stdlib/production/reach.hpp"

namespace entail::production {
namespace {

// In the order of Test::Kind.
constexpr std::array comparisons = {atom::less,          atom::at_most,  atom::equal_value,
                                    atom::unequal_value, atom::at_least, atom::greater};

class Translator {
 public:
  Translator(const RuleTerm& source, Mirror& mirror, std::deque<Goal>& goals)
      : source_(source), m_(source.m), mirror_(mirror), goals_(goals) {}

  Translation run() && {
    rule_.priority = source_.priority;
    const std::vector<Cell> conditions = name_facts();
    for (const auto* const goals : {&conditions, &source_.actions}) {
      for (const Cell goal : *goals) {
        ++position_;
        for (const Cell variable : variables_of(goal)) last_uses_[variable.bits()] = position_;
      }
    }
    position_ = 0;
    for (const Cell condition : conditions) add_condition(deref(condition));
    for (std::span<const Cell> rest = source_.actions; !rest.empty(); rest = rest.subspan(1)) {
      if (add_action(deref(rest[0]))) continue;
      add_prolog_actions(rest);
      break;
    }
    return {std::move(rule_), std::move(relies_on_)};
  }

 private:
  // F <- Pattern makes F stand for the pattern itself.
  std::vector<Cell> name_facts() {
    std::vector<Cell> conditions = source_.conditions;
    for (Cell& condition : conditions) {
      if (!source_.is(condition, "<-", 2)) continue;
      const Cell name = condition.argument(0);
      condition = condition.argument(1);
      if (!name.is_variable() || !m_.unify_with_occurs_check(name, condition)) {
        source_.fault(m_.make_compound("uninstantiation_error", {name}),
                      "the left side of <- must be a new variable");
      }
    }
    return conditions;
  }

  [[nodiscard]] bool is_bound(Cell term) const {
    return std::ranges::all_of(variables_of(term),
                               [&](Cell v) { return slots_.contains(v.bits()); });
  }

  Slot slot_of(Cell variable) {
    const auto [entry, is_new] = slots_.try_emplace(variable.bits(), rule_.slots);
    if (is_new) ++rule_.slots;
    return entry->second;
  }

  Term term_of(Cell term, std::size_t depth = 0) {
    if (term.is_variable()) return {Term::Kind::variable, slot_of(term)};
    if (is_ground(term)) return {.value = *mirror_.codec.value_of(term)};
    source_.check_depth(depth);
    return {Term::Kind::structure, 0, *mirror_.codec.value_of(term.functor().name()),
            arguments_of(term, depth + 1)};
  }

  std::vector<Term> arguments_of(Cell term, std::size_t depth = 0) {
    std::vector<Term> arguments;
    for (const Cell argument : term.arguments())
      arguments.push_back(term_of(deref(argument), depth));
    return arguments;
  }

  // `term` is bound.
  std::optional<Expression> expression_of(Cell term, std::size_t depth = 0) {
    if (term.is_variable()) return Expression{Operator::variable, slot_of(term)};
    if (term.is_small()) return Expression{.value = Value::integer(term.small_value())};
    if (!term.is_structure() || depth > deepest_pattern) return std::nullopt;
    const auto op = operator_named(m_.text(term.functor().name()), term.functor().arity());
    if (!op) return std::nullopt;
    Expression expression{*op};
    for (const Cell argument : term.arguments()) {
      std::optional<Expression> operand = expression_of(deref(argument), depth + 1);
      if (!operand) return std::nullopt;
      expression.operands.push_back(std::move(*operand));
    }
    return expression;
  }

  // Binds `outputs`.
  Call call_of(Cell goal, std::span<const Cell> outputs, bool uses_database) {
    Call call{static_cast<GoalId>(goals_.size())};
    std::vector<Cell> roots = {goal};
    for (const Cell variable : variables_of(goal)) {
      if (!slots_.contains(variable.bits())) continue;
      roots.push_back(variable);
      call.inputs.push_back(slot_of(variable));
    }
    for (const Cell variable : outputs) {
      roots.push_back(variable);
      call.outputs.push_back(slot_of(variable));
    }
    goals_.push_back({StoredTerm(m_.flat_buffer().assign(m_, roots)), source_.module, uses_database,
                      source_.name});
    return call;
  }

  [[nodiscard]] std::vector<Cell> unbound_in(Cell term) const {
    std::vector<Cell> variables = variables_of(term);
    std::erase_if(variables, [this](Cell variable) { return slots_.contains(variable.bits()); });
    return variables;
  }

  // Arithmetic or unification, with enough of it bound that it has at most one, ground, answer.
  std::optional<Test> test_of(Cell goal) {
    if (!goal.is_structure() || goal.functor().arity() != 2) return std::nullopt;
    const Atom name = goal.functor().name();
    Cell left = goal.argument(0);
    Cell right = goal.argument(1);
    if (name == atom::equals && !is_bound(right)) std::swap(left, right);
    const bool binds = name == atom::is || name == atom::equals;
    const bool differs = name == atom::not_identical || name == atom::not_unifiable;
    const auto* const comparison = std::ranges::find(comparisons, name);
    const bool is_arithmetic = name == atom::is || comparison != comparisons.end();
    if (!is_bound(right) || !(binds || is_bound(left)) ||
        !(binds || differs || is_arithmetic || name == atom::identical)) {
      return std::nullopt;
    }

    Test test{.call = call_of(goal, unbound_in(left), false)};
    if (!is_arithmetic) {
      test.kind = differs ? Test::Kind::differ : Test::Kind::unify;
      test.target = term_of(left);
      test.source = term_of(right);
      return test;
    }
    std::optional<Expression> first = name == atom::is ? Expression() : expression_of(left);
    std::optional<Expression> second = expression_of(right);
    if (!first || !second) return test;
    static_assert(static_cast<std::size_t>(Test::Kind::evaluate) == comparisons.size());
    test.kind = static_cast<Test::Kind>(comparison - comparisons.begin());
    test.left = std::move(*first);
    test.right = std::move(*second);
    if (name == atom::is) test.target = term_of(left);
    return test;
  }

  // The relation that a condition looks in, if it does. It loses its module.
  const Relation* relation_of(Cell& goal) {
    Cell head = goal;
    Module* const module = m_.strip_module(head, *source_.module);
    if (module == nullptr) throw Ball(m_, raised);
    if (!head.is_callable() || head.functor().arity() > max_predicate_arity) return nullptr;
    const std::optional<Predicate*> found = m_.database().resolve(*module, head.functor());
    if (!found) throw Ball(m_, raised);
    Cell qualified = goal;
    Predicate& predicate =
        *found != nullptr && (*found)->defined ? **found : source_.target_of(qualified);
    if (!predicate.dynamic || predicate.announces_reads) return nullptr;
    const Relation* const relation = regular(predicate);
    if (relation != nullptr) goal = head;
    return relation;
  }

  const Relation* regular(Predicate& predicate) {
    relies_on_.push_back(&predicate);
    const Relation& relation = mirror_.mirror(predicate);
    return relation.irregular == 0 ? &relation : nullptr;
  }

  void add_condition(Cell goal) {
    ++position_;
    const bool is_negation = goal.is(atom::not_provable, 1) || goal.is(atom::not_, 1);
    if (is_negation && add_negation(goal.argument(0))) return;
    if (std::optional<Test> test = test_of(goal)) {
      rule_.conditions.push_back({Condition::Kind::test, {}, {std::move(*test)}});
    } else if (Cell fact = goal; const Relation* const relation = relation_of(fact)) {
      matched_.emplace_back(goal, rule_.conditions.size());
      rule_.conditions.push_back({Condition::Kind::present, {relation->id, arguments_of(fact)}});
    } else {
      const bool uses_database = watch_reach_of(goal);
      const Test call{.call = call_of(goal, outputs_of(goal), uses_database)};
      rule_.conditions.push_back({Condition::Kind::test, {}, {call}});
    }
  }

  // A pattern, and then goals that bind nothing and do not read the database.
  bool add_negation(Cell negated) {
    std::vector<Cell> goals = RuleTerm::conjuncts_of(negated);
    const Relation* const relation = goals.empty() ? nullptr : relation_of(goals[0]);
    if (relation == nullptr) return false;
    const auto outer = slots_;
    Condition condition{Condition::Kind::absent, {relation->id, arguments_of(goals[0])}};
    for (const Cell goal : std::span(goals).subspan(1)) {
      if (!is_bound(goal) || watch_reach_of(goal)) break;
      std::optional<Test> test = test_of(goal);
      condition.tests.push_back(test ? std::move(*test) : Test{.call = call_of(goal, {}, false)});
    }
    slots_ = outer;
    if (condition.tests.size() + 1 < goals.size()) return false;
    rule_.conditions.push_back(std::move(condition));
    return true;
  }

  // True if the goal can read the database.
  bool watch_reach_of(Cell goal) {
    const Reach reach = reach_of(m_, *source_.module, goal);
    const std::size_t before = rule_.watched.size();
    if (reach.is_unbounded) rule_.watched.push_back(RelationId::anything);
    for (Predicate* const predicate : reach.predicates) {
      relies_on_.push_back(predicate);
      if (predicate->dynamic) rule_.watched.push_back(mirror_.watch(*predicate).id);
    }
    return rule_.watched.size() > before;
  }

  // The variables that the goal may bind and that the rest of the rule uses.
  [[nodiscard]] std::vector<Cell> outputs_of(Cell goal) const {
    std::vector<Cell> binders;
    for (std::vector<Cell> pending = {goal}; !pending.empty();) {
      const Cell next = pending.back();
      pending.pop_back();
      const auto is = [&](std::string_view name, int arity) {
        return source_.is(next, name, arity);
      };
      if (is(",", 2) || is(";", 2) || is("->", 2) || is("*->", 2)) {
        pending.insert(pending.end(), {next.argument(1), next.argument(0)});
      } else if (is("findall", 3) || is("aggregate_all", 3)) {
        binders.push_back(next.argument(2));
      } else if (!(is("\\+", 1) || is("not", 1) || is("forall", 2) || is("\\=", 2) ||
                   is("var", 1))) {
        binders.push_back(next);
      }
    }
    std::vector<Cell> outputs = unbound_in(m_.make_list(binders));
    std::erase_if(outputs, [this](Cell v) { return last_uses_.at(v.bits()) <= position_; });
    return outputs;
  }

  // False, with nothing added, if the action needs Prolog.
  bool add_action(Cell goal) {
    std::vector<std::optional<Action>> actions;
    if (goal == atom::halt) {
      actions = {Action{Action::Kind::halt}};
    } else if (source_.is(goal, "add", 1)) {
      actions = {change_of(Action::Kind::add, goal.argument(0))};
    } else if (source_.is(goal, "remove", 1)) {
      actions = {change_of(Action::Kind::remove, goal.argument(0))};
    } else if (source_.is(goal, "modify", 2)) {
      actions = {change_of(Action::Kind::remove, goal.argument(0)),
                 change_of(Action::Kind::add, goal.argument(1))};
    } else if (std::optional<Test> test = test_of(goal)) {
      actions = {Action{.kind = Action::Kind::perform, .test = std::move(*test)}};
    }
    if (actions.empty() ||
        std::ranges::contains(actions, false, &std::optional<Action>::has_value)) {
      return false;
    }
    for (std::optional<Action>& action : actions) rule_.actions.push_back(std::move(*action));
    return true;
  }

  std::optional<Action> change_of(Action::Kind kind, Cell fact) {
    for (const auto& [pattern, condition] : matched_) {
      if (kind != Action::Kind::remove || !identical(m_, pattern, fact)) continue;
      return Action{.kind = Action::Kind::remove_matched, .condition = condition};
    }
    if (!fact.is_callable() || fact.is(atom::colon, 2) || !is_bound(fact)) return std::nullopt;
    const Relation* const relation = regular(source_.target_of(fact));
    if (relation == nullptr) return std::nullopt;
    return Action{kind, {relation->id, arguments_of(fact)}};
  }

  void add_prolog_actions(std::span<const Cell> actions) {
    Cell goal = source_.as_prolog(deref(actions.back()));
    for (std::size_t index = actions.size() - 1; index-- > 0;) {
      goal = m_.make_compound(atom::comma, {source_.as_prolog(deref(actions[index])), goal});
    }
    rule_.actions.push_back(
        {.kind = Action::Kind::perform, .test = {.call = call_of(goal, {}, true)}});
  }

  const RuleTerm& source_;
  Machine& m_;
  Mirror& mirror_;
  std::deque<Goal>& goals_;
  Rule rule_;
  std::vector<const Predicate*> relies_on_;
  std::map<std::uint64_t, Slot> slots_;             // of the variables that are bound by now
  std::map<std::uint64_t, std::size_t> last_uses_;  // positions among conditions and actions
  std::size_t position_ = 0;
  std::vector<std::pair<Cell, std::size_t>> matched_;  // the patterns, with their conditions
};

}  // namespace

Translation translate(const RuleTerm& rule, Mirror& mirror, std::deque<Goal>& goals) {
  return Translator(rule, mirror, goals).run();
}

}  // namespace entail::production
