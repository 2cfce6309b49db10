// Rules in which every argument is a variable, so that the goals can run in any order in which
// their inputs are known.
//
//   p(X + 1) :- q(f(X), a).     becomes     p(H) :- q(T, A), T = f(X), H := X + 1.   with A = a
#pragma once

#include <utility>
#include <vector>

#include "engine/forward/rules/program.hpp"
#include "engine/forward/store/relation.hpp"

namespace entail::forward {

struct Goal {
  enum class Kind : std::uint8_t {
    atom,       // relation(arguments); result, if any, is the row's number
    absent,     // no row matches; Variable::none matches anything
    same,       // two arguments are identical
    pack,       // result is the term name(arguments), in either direction
    assign,     // result is the value of expression
    test,       // expression is not zero
    range,      // result runs through the range given by the arguments
    aggregate,  // result is function of expression over body, or `constant` for an empty sum
    earlier,    // row arguments[0] of relation has an earlier stamp than row [1] of `later`
  };

  Kind kind = Kind::atom;
  RelationId relation{};
  RelationId later{};
  Window window = Window::full;
  Aggregate function = Aggregate::count;
  Value constant = Value::none;
  Variable result = Variable::none;
  std::vector<Variable> arguments;  // for assign, test and aggregate: the inputs
  Expression expression;
  std::vector<Goal> body;

  [[nodiscard]] bool reads_relation() const { return kind == Kind::atom || kind == Kind::absent; }
  [[nodiscard]] bool can_fault() const;
};

// The variables that have values at some point of a rule.
class Bindings {
 public:
  explicit Bindings(std::size_t variables) : bound_(variables) {}

  [[nodiscard]] bool has(Variable variable) const {
    return variable != Variable::none && bound_[number_of(variable)];
  }
  void add(Variable variable) {
    if (variable != Variable::none) bound_[number_of(variable)] = true;
  }

  [[nodiscard]] bool can_run(const Goal& goal) const;
  void run(const Goal& goal);

 private:
  std::vector<std::uint8_t> bound_;
};

struct FlatRule {
  RelationId relation{};
  std::vector<Variable> head;
  std::vector<Goal> body;
  std::vector<std::pair<Variable, Value>> constants;
  std::size_t variable_count = 0;  // the source's variables come first
  const Rule* source = nullptr;

  Variable new_variable() { return Variable(variable_count++); }
  Variable new_constant(Value value) { return constants.emplace_back(new_variable(), value).first; }

  // Relations without columns get one, which holds zero.
  std::vector<Variable> padded(std::vector<Variable> arguments) {
    if (arguments.empty()) arguments.push_back(new_constant(small_value(0)));
    return arguments;
  }

  // Before any goal has run.
  [[nodiscard]] Bindings initial_bindings() const;
};

struct FlatProgram {
  std::vector<Declaration> relations;
  std::vector<FlatRule> rules;
};

// The result points into its source. Throws RuleError.
FlatProgram flatten(const Program& program);

// Those that no order of the goals gives a value.
std::vector<Variable> unbound_variables(const FlatRule& rule);

// Throws RuleError, naming one of them.
void check_safety(const FlatRule& rule);

// Calls `visit(goal, nested)` for every goal that reads a relation, inside aggregates too.
template <class Goals, class Visit>
void for_each_reader(Goals& goals, const Visit& visit, bool nested = false) {
  for (auto& goal : goals) {
    if (goal.reads_relation()) visit(goal, nested);
    for_each_reader(goal.body, visit, true);
  }
}

}  // namespace entail::forward
