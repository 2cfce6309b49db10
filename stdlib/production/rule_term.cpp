#include "stdlib/production/rule_term.hpp"

#include "engine/forward/production/rule.hpp"
#include "engine/term/formatted.hpp"
#include "engine/term/named.hpp"
#include "engine/term/unfolding.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/production/ball.hpp"

namespace entail::production {

RuleTerm::RuleTerm(Machine& machine, Cell term)
    : m(machine), module(m.strip_module(term, m.database().user())) {
  if (module == nullptr) throw Ball(m, raised);
  if (!is(term, "when", 2) || !is(term.argument(1), "then", 2)) {
    throw Ball(m,
               throw_error(m, m.make_compound("type_error", {m.make_atom("production_rule"), term}),
                           "a rule is written: rule Name when Conditions then Actions"));
  }
  Cell title = term.argument(0);
  const Cell rank = is(title, "priority", 2) ? title.argument(1) : Cell::small(0);
  if (is(title, "priority", 2)) title = title.argument(0);
  name = io::term_to_text(m, title);
  if (unfolds_hugely(m, term)) {
    fault(m.make_compound("representation_error", {m.make_atom("rule_size")}),
          "written out in full, it has over a million terms");
  }
  if (!rank.is_small()) {
    fault(m.make_compound("type_error", {atom::integer, rank}), "its priority must be an integer");
  }
  priority = rank.small_value();
  conditions = conjuncts_of(term.argument(1).argument(0));
  if (conditions.size() > most_conditions) {
    fault(m.make_compound("representation_error", {m.make_atom("rule_size")}),
          formatted("it has more than {} conditions", most_conditions));
  }
  actions = conjuncts_of(term.argument(1).argument(1));
  for (const std::vector<Cell>* const goals : {&conditions, &actions}) {
    for (const Cell goal : *goals) {
      if (goal.is_callable() || goal.is_variable()) continue;
      fault(m.make_compound("type_error", {atom::callable, goal}), "that is no goal");
    }
  }
}

bool RuleTerm::is(Cell term, std::string_view functor, std::size_t arity) const {
  return is_named(m, term, functor, arity);
}

std::vector<Cell> RuleTerm::conjuncts_of(Cell goal) {
  std::vector<Cell> conjuncts;
  for (std::vector<Cell> pending = {goal}; !pending.empty();) {
    const Cell next = pending.back();
    pending.pop_back();
    if (next.is(atom::comma, 2)) {
      pending.insert(pending.end(), {next.argument(1), next.argument(0)});
    } else if (next != atom::true_) {
      conjuncts.push_back(next);
    }
  }
  return conjuncts;
}

void RuleTerm::fault(Cell formal, std::string_view message) const {
  throw Ball(m, throw_error(m, formal, formatted("in the rule {}: {}", name, message)));
}

void RuleTerm::check_depth(std::size_t depth) const {
  if (depth <= deepest_pattern) return;
  fault(m.make_compound("representation_error", {m.make_atom("rule_depth")}),
        formatted("a term with variables nests more than {} deep", deepest_pattern));
}

Predicate& RuleTerm::target_of(Cell& fact) const {
  Module* const home = m.strip_module(fact, *module);
  Predicate* const predicate = home == nullptr ? nullptr : m.database().target_for(*home, fact);
  if (predicate == nullptr) throw Ball(m, raised);
  if (predicate->dynamic) return *predicate;
  if (predicate->defined) {
    const Cell indicator = m.database().make_indicator(*predicate);
    fault(m.make_compound("permission_error",
                          {m.make_atom("modify"), m.make_atom("static_procedure"), indicator}),
          formatted("working memory holds dynamic facts; declare :- dynamic {}.",
                    io::term_to_text(m, indicator)));
  }
  predicate->dynamic = predicate->defined = true;
  m.database().changed(*predicate);
  return *predicate;
}

void RuleTerm::declare_targets() const {
  for (const Cell condition : conditions) {
    if (!is(condition, "<-", 2)) continue;
    Cell fact = condition.argument(1);
    target_of(fact);
  }
  for (const Cell action : actions) static_cast<void>(as_prolog(action));
}

Cell RuleTerm::as_prolog(Cell goal, std::size_t depth) const {
  check_depth(depth);
  const auto in_library = [this](Cell call) {
    return m.make_compound(atom::colon, {m.make_atom("production"), call});
  };
  if (goal == atom::halt) return m.make_atom("$halt_rules");
  const bool changes = is(goal, "add", 1) || is(goal, "remove", 1) || is(goal, "modify", 2);
  const bool controls = is(goal, ",", 2) || is(goal, ";", 2) || is(goal, "->", 2) ||
                        is(goal, "*->", 2) || is(goal, "\\+", 1) || is(goal, "forall", 2) ||
                        is(goal, "once", 1) || is(goal, "ignore", 1);
  if (!changes && !controls) return goal;
  std::vector<Cell> arguments;
  for (std::size_t index = 0; index < goal.functor().arity(); ++index) {
    Cell argument = goal.argument(index);
    arguments.push_back(changes ? m.make_compound(atom::colon, {module->name, argument})
                                : as_prolog(argument, depth + 1));
    if (changes && argument.is_callable() && !argument.is(atom::colon, 2)) target_of(argument);
  }
  const Cell rewritten = m.make_compound(goal.functor().name(), arguments);
  return changes ? in_library(rewritten) : rewritten;
}

}  // namespace entail::production
