#include "engine/forward/rules/flat_rule.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"

namespace entail::forward {
namespace {

using Goals = std::vector<Goal>;

constexpr std::size_t max_goals = 4 * max_literals;

void collect(const Literal& literal, std::vector<Variable>& variables) {
  for (const Expression& argument : literal.arguments) argument.collect(variables);
  for (const Literal& inner : literal.body) collect(inner, variables);
}

void keep_distinct(std::vector<Variable>& variables) {
  std::ranges::sort(variables);
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
}

class Flattener {
 public:
  explicit Flattener(const Rule& rule)
      : flat_{.relation = rule.head.relation,
              .variable_count = rule.variables.size(),
              .source = &rule},
        occurrences_(rule.variables.size()) {
    std::vector<Variable> all;
    collect(rule.head, all);
    for (const Literal& literal : rule.body) collect(literal, all);
    for (const Variable variable : all) ++occurrences_[number_of(variable)];
  }

  FlatRule run() && {
    for (const Literal& literal : flat_.source->body) add(literal, flat_.body);
    flat_.head = flat_.padded(name_all(flat_.source->head.arguments, flat_.body));
    if (goal_count_ > max_goals) {
      throw RuleError(RuleError::Cause::unsupported, flat_.source->origin,
                      formatted("the rule has more than the limit of {} premises, computed "
                                "arguments and compound terms",
                                max_goals));
    }
    return std::move(flat_);
  }

 private:
  void push(Goal goal, Goals& goals) {
    goals.push_back(std::move(goal));
    ++goal_count_;
  }

  void add(const Literal& literal, Goals& goals) {
    const std::vector<Expression>& arguments = literal.arguments;
    switch (literal.kind) {
      case Literal::Kind::atom:
        return push(
            {.relation = literal.relation, .arguments = flat_.padded(name_all(arguments, goals))},
            goals);
      case Literal::Kind::equation: return equate(arguments[0], arguments[1], goals);
      case Literal::Kind::test:
        return push(computation(Goal::Kind::test, Variable::none, arguments[0]), goals);
      case Literal::Kind::negation: return negate(literal, goals);
      case Literal::Kind::aggregate: {
        Goal goal = subquery(literal, name(arguments[0], goals));
        goal.function = literal.function;
        goal.expression = arguments[1];
        goal.constant = arguments[2].constant;
        return push(std::move(goal), goals);
      }
      case Literal::Kind::range:
        return push({.kind = Goal::Kind::range,
                     .result = name(arguments[0], goals),
                     .arguments = name_all(std::span(arguments).subspan(1), goals)},
                    goals);
    }
  }

  void equate(const Expression& left, const Expression& right, Goals& goals) {
    if (left.op == Op::construct && right.op == Op::construct) {
      if (left.constant != right.constant || left.operands.size() != right.operands.size()) {
        return equate(Expression::of(small_value(0)), Expression::of(small_value(1)), goals);
      }
      for (std::size_t i = 0; i < left.operands.size(); ++i) {
        equate(left.operands[i], right.operands[i], goals);
      }
    } else if (left.op > right.op) {
      define(name(right, goals), left, goals);
    } else {
      define(name(left, goals), right, goals);
    }
  }

  // Anything but one atom of plain arguments is negated by counting its solutions.
  void negate(const Literal& literal, Goals& goals) {
    Goal counting = subquery(literal, Variable::none);
    if (literal.body.size() == 1 && literal.body[0].kind == Literal::Kind::atom) {
      const auto is_local = [&](Variable variable) {
        return !std::ranges::binary_search(counting.arguments, variable);
      };
      const auto is_plain = [&](const Expression& argument) {
        if (argument.op == Op::variable && occurrences_[number_of(argument.variable)] == 1) {
          return true;
        }
        std::vector<Variable> variables;
        argument.collect(variables);
        return std::ranges::none_of(variables, is_local);
      };
      const Literal& atom = literal.body[0];
      if (std::ranges::all_of(atom.arguments, is_plain)) {
        std::vector<Variable> key;
        for (const Expression& argument : atom.arguments) {
          const bool is_wildcard = argument.op == Op::variable && is_local(argument.variable);
          key.push_back(is_wildcard ? Variable::none : name(argument, goals));
        }
        return push({.kind = Goal::Kind::absent,
                     .relation = atom.relation,
                     .arguments = flat_.padded(std::move(key))},
                    goals);
      }
    }
    counting.result = flat_.new_constant(small_value(0));
    counting.expression = Expression::of(small_value(0));
    push(std::move(counting), goals);
  }

  // Its inputs are the variables inside it that also occur elsewhere.
  Goal subquery(const Literal& literal, Variable result) {
    std::vector<Variable> inside;
    for (const Literal& inner : literal.body) collect(inner, inside);
    if (literal.kind == Literal::Kind::aggregate) literal.arguments[1].collect(inside);
    Goal goal{.kind = Goal::Kind::aggregate, .result = result};
    std::ranges::sort(inside);
    for (auto first = inside.begin(); first != inside.end();) {
      const auto last = std::upper_bound(first, inside.end(), *first);
      if (last - first < occurrences_[number_of(*first)]) goal.arguments.push_back(*first);
      first = last;
    }
    for (const Literal& inner : literal.body) add(inner, goal.body);
    return goal;
  }

  Variable name(const Expression& expression, Goals& goals) {
    if (expression.op == Op::variable) return expression.variable;
    if (expression.op == Op::constant) return flat_.new_constant(expression.constant);
    const Variable variable = flat_.new_variable();
    define(variable, expression, goals);
    return variable;
  }

  std::vector<Variable> name_all(std::span<const Expression> expressions, Goals& goals) {
    std::vector<Variable> variables;
    for (const Expression& expression : expressions) variables.push_back(name(expression, goals));
    return variables;
  }

  void define(Variable variable, const Expression& value, Goals& goals) {
    if (value.op == Op::construct) {
      push({.kind = Goal::Kind::pack,
            .constant = value.constant,
            .result = variable,
            .arguments = name_all(value.operands, goals)},
           goals);
    } else if (value.op == Op::constant || value.op == Op::variable) {
      push({.kind = Goal::Kind::same, .arguments = {variable, name(value, goals)}}, goals);
    } else {
      push(computation(Goal::Kind::assign, variable, value), goals);
    }
  }

  static Goal computation(Goal::Kind kind, Variable result, const Expression& expression) {
    Goal goal{.kind = kind, .result = result, .expression = expression};
    expression.collect(goal.arguments);
    keep_distinct(goal.arguments);
    return goal;
  }

  FlatRule flat_;
  std::vector<std::ptrdiff_t> occurrences_;
  std::size_t goal_count_ = 0;
};

// Runs whatever can run, and notes the variables that the rest are waiting for.
void find_unbound(const Goals& goals, Bindings& bound, std::vector<Variable>& unbound) {
  std::vector<const Goal*> waiting;
  for (const Goal& goal : goals) waiting.push_back(&goal);
  const auto try_to_run = [&](const Goal* goal) {
    if (!bound.can_run(*goal)) return false;
    if (goal->kind == Goal::Kind::aggregate) {
      Bindings inner = bound;
      find_unbound(goal->body, inner, unbound);
      std::vector<Variable> needed;
      goal->expression.collect(needed);
      std::ranges::copy_if(needed, back_inserter(unbound), [&](auto v) { return !inner.has(v); });
    }
    bound.run(*goal);
    return true;
  };
  while (std::erase_if(waiting, try_to_run) > 0) {
  }
  const auto is_awaited = [&](Variable variable) {
    return std::ranges::any_of(waiting, [&](const Goal* goal) { return goal->result == variable; });
  };
  // A variable that would be computed from the others is the less likely culprit.
  for (const bool computed : {false, true}) {
    for (const Goal* goal : waiting) {
      for (const Variable variable : goal->arguments) {
        if (variable == Variable::none || bound.has(variable)) continue;
        if (is_awaited(variable) == computed) unbound.push_back(variable);
      }
    }
  }
}

}  // namespace

bool Goal::can_fault() const {
  if (kind == Kind::range || (kind == Kind::aggregate && function != Aggregate::count)) return true;
  return expression.can_fault() || std::ranges::any_of(body, &Goal::can_fault);
}

bool Bindings::can_run(const Goal& goal) const {
  const auto is_known = [&](Variable variable) {
    return variable == Variable::none || has(variable);
  };
  if (goal.kind == Goal::Kind::atom) return true;
  if (goal.kind == Goal::Kind::same) return std::ranges::any_of(goal.arguments, is_known);
  if (goal.kind == Goal::Kind::pack && has(goal.result)) return true;
  return std::ranges::all_of(goal.arguments, is_known);
}

void Bindings::run(const Goal& goal) {
  for (const Variable variable : goal.arguments) add(variable);
  add(goal.result);
}

Bindings FlatRule::initial_bindings() const {
  Bindings bound(variable_count);
  for (const auto& [variable, value] : constants) bound.add(variable);
  return bound;
}

FlatProgram flatten(const Program& program) {
  FlatProgram flat{.relations = program.relations};
  for (const Rule& rule : program.rules) flat.rules.push_back(Flattener(rule).run());
  return flat;
}

std::vector<Variable> unbound_variables(const FlatRule& rule) {
  Bindings bound = rule.initial_bindings();
  std::vector<Variable> unbound;
  find_unbound(rule.body, bound, unbound);
  std::ranges::copy_if(rule.head, back_inserter(unbound), [&](auto v) { return !bound.has(v); });
  return unbound;
}

void check_safety(const FlatRule& rule) {
  const std::vector<Variable> unbound = unbound_variables(rule);
  if (unbound.empty()) return;
  const std::vector<std::string>& names = rule.source->variables;
  const auto named =
      std::ranges::find_if(unbound, [&](auto v) { return number_of(v) < names.size(); });
  const std::string name = named == unbound.end() ? "_" : names[number_of(*named)];
  throw RuleError(RuleError::Cause::unsafe, rule.source->origin,
                  "unsafe variable " + name + ": no positive premise gives it a value");
}

}  // namespace entail::forward
