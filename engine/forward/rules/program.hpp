// Rules as a reader hands them over, whether it read Datalog or Prolog.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/forward/rules/expression.hpp"
#include "entail/error.hpp"

namespace entail::forward {

enum class RelationId : std::uint32_t {};

constexpr std::size_t number_of(RelationId relation) { return static_cast<std::size_t>(relation); }

struct Declaration {
  std::string name;  // as messages should show it
  std::size_t arity = 0;
};

enum class Aggregate : std::uint8_t { count, sum, min, max, mean };

// A variable that occurs nowhere but inside a negation or an aggregate is local to it.
struct Literal {
  enum class Kind : std::uint8_t {
    atom,       // relation(arguments)
    equation,   // arguments[0] = arguments[1]; either side may bind the other
    test,       // arguments[0] is not zero
    negation,   // body has no solution
    aggregate,  // arguments[0] = function of arguments[1] over the solutions of body;
                // a sum of nothing is the constant arguments[2]
    range,      // arguments[0] runs from [1] up to but not including [2], in steps of [3] if given
  };

  Kind kind = Kind::atom;
  RelationId relation{};
  Aggregate function = Aggregate::count;
  std::vector<Expression> arguments;
  std::vector<Literal> body;
};

// A reader refuses a rule with more, so that joins may recurse over them.
inline constexpr std::size_t max_literals = 1000;

struct Origin {
  Diagnostic place;    // without a message
  std::string clause;  // shown where the place has no excerpt
};

struct Rule {
  Literal head;
  std::vector<Literal> body;
  std::vector<std::string> variables;  // their names
  Origin origin;

  Variable new_variable(std::string name = "_") {
    variables.push_back(std::move(name));
    return Variable(variables.size() - 1);
  }
};

struct Program {
  std::vector<Declaration> relations;
  std::vector<Rule> rules;

  RelationId declare(std::string name, std::size_t arity) {
    relations.push_back({std::move(name), arity});
    return RelationId(relations.size() - 1);
  }
};

// What is wrong with a rule, or went wrong in applying it.
class RuleError : public Error {
 public:
  enum class Cause : std::uint8_t { unsafe, unstratified, unsupported, fault };

  RuleError(Cause cause, const Origin& origin, const std::string& message)
      : Error(diagnose(origin, message)), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  static Diagnostic diagnose(const Origin& origin, const std::string& message) {
    Diagnostic diagnostic = origin.place;
    diagnostic.message = origin.clause.empty() ? message : message + ", in " + origin.clause;
    return diagnostic;
  }

  Cause cause_;
};

}  // namespace entail::forward
