// A production rule as the host states it. Variables are numbered slots. Conditions mean what they
// would in Prolog, read from left to right; a variable that first occurs in a negation is its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/forward/production/value.hpp"

namespace entail::production {

// A rule that watches `anything` is concerned by every change.
enum class RelationId : std::uint32_t { anything };
enum class RuleId : std::uint32_t { none = UINT32_MAX };
enum class GoalId : std::uint32_t {};

using Slot = std::uint32_t;

// Terms and expressions are walked recursively, so the host refuses any that nest deeper.
inline constexpr std::size_t deepest_pattern = 1000;

// A rule has a plan for each pattern, so their size is quadratic. The host refuses a longer rule.
inline constexpr std::size_t most_conditions = 500;

struct Term {
  enum class Kind : std::uint8_t { constant, variable, structure };

  Kind kind = Kind::constant;
  Slot slot = 0;
  Value value;  // the constant, or the structure's name
  std::vector<Term> arguments;
};

enum class Operator : std::uint8_t {
  constant,
  variable,
  negate,
  absolute,
  add,
  subtract,
  multiply,
  quotient,  // towards zero
  floor_quotient,
  remainder,
  modulo,
  minimum,
  maximum,
  bit_and,
  bit_or,
};

// By its name in Prolog.
std::optional<Operator> operator_named(std::string_view name, std::size_t arity);

struct Expression {
  Operator op = Operator::constant;
  Slot slot = 0;
  Value value;
  std::vector<Expression> operands;
};

// A goal that the host solves.
struct Call {
  GoalId goal{};
  std::vector<Slot> inputs;
  std::vector<Slot> outputs;
};

// Anything but a pattern. Arithmetic on small integers and unification are done here; for other
// numbers, and to raise errors, `call` says the same to the host.
struct Test {
  enum class Kind : std::uint8_t {
    less,
    less_or_equal,
    equal,
    unequal,
    greater_or_equal,
    greater,   // these six compare `left` with `right`
    evaluate,  // `target` is `right`
    unify,     // `target` = `source`, which is ground
    differ,    // both are ground
    call,
  };

  Kind kind = Kind::call;
  Expression left;
  Expression right;
  Term target;
  Term source;
  Call call;
};

struct Pattern {
  RelationId relation{};
  std::vector<Term> arguments;
};

struct Condition {
  enum class Kind : std::uint8_t {
    present,  // a fact matches the pattern
    absent,   // no fact matches the pattern and passes the tests, which bind nothing
    test,     // the one test holds
  };

  Kind kind = Kind::present;
  Pattern pattern;
  std::vector<Test> tests;
};

struct Action {
  enum class Kind : std::uint8_t { add, remove, remove_matched, perform, halt };

  Kind kind = Kind::halt;
  Pattern pattern;            // ground by then
  std::size_t condition = 0;  // whose fact is removed
  Test test;
};

struct Rule {
  std::int64_t priority = 0;
  std::size_t slots = 0;
  std::vector<Condition> conditions;
  std::vector<Action> actions;
  std::vector<RelationId> watched;  // what the host's goals in the conditions can read
};

// The language in which rules are embedded. Its functions may throw.
class Host {
 public:
  virtual ~Host() = default;

  // Appends the outputs of each distinct solution to `answers`, and returns how many there are.
  // It must leave working memory alone.
  virtual std::size_t solve(const Call& call, std::span<const Value> slots,
                            std::vector<Value>& answers) = 0;

  // Runs an action once and sets its outputs. It may add and remove facts.
  virtual void perform(const Call& call, std::span<Value> slots) = 0;

  // Called now and then with the memory in use, so that the host can end a run by throwing.
  virtual void poll(std::size_t bytes) = 0;
};

}  // namespace entail::production
