// A problem as the user stated it: named formulas, and the stores that they are written in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/prover/core/problem.hpp"
#include "engine/prover/formula/formula.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

// One number for each name, over the whole theory.
class VariableNames {
 public:
  Term intern(std::string_view name);

  // The variable named like `variable`, with `number` in place of any final digits.
  Term numbered(Term variable, std::uint32_t number);

  [[nodiscard]] bool contains(std::string_view name) const { return by_name_.contains(name); }
  const std::string& operator[](Term variable) const { return names_[variable.variable_number()]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

 private:
  std::vector<std::string> names_;
  std::map<std::string, Term, std::less<>> by_name_;
};

enum class Role : std::uint8_t {
  axiom,
  hypothesis,
  negated_conjecture,
  conjecture,  // all of these are to be proved together
  question,    // each of these is asked by itself, and wants its witnesses
};

constexpr bool is_goal(Role role) { return role >= Role::conjecture; }

enum class StatementId : std::uint32_t {};

constexpr std::uint32_t index_of(StatementId id) { return static_cast<std::uint32_t>(id); }

struct Statement {
  std::string name;
  Role role = Role::axiom;
  // Closed, unless it is a clause that is no goal: the free variables of that are universal.
  Formula formula = truth;
  bool is_clause = false;
  std::uint32_t file = 0;   // a position in Theory::files
  std::uint32_t line = 0;   // 0 if it has none
  std::uint32_t owner = 0;  // the consulted file that has or includes it, if there is one
};

// The name of a statement that was given none.
inline std::string unnamed(std::uint32_t line) { return "line_" + std::to_string(line); }

// The clauses of the Problem are those that a Clausifier has made of the statements so far.
struct Theory : Problem {
  FormulaStore formulas;
  VariableNames variables;
  std::vector<Statement> statements;
  std::vector<std::string> files{""};

  const Statement& operator[](StatementId id) const { return statements[index_of(id)]; }

  StatementId add(Statement statement);
  std::uint32_t file_number(std::string_view path);

  [[nodiscard]] std::size_t bytes() const;

  // By symbol: whether a statement has it.
  [[nodiscard]] std::vector<bool> symbols_in_use() const;

  // "file:line", or as much of it as is known.
  [[nodiscard]] std::string place_of(const Statement& statement) const;
};

// Unwinds a pass over formulas. Whoever owns the budget catches it.
struct OutOfBudget {
  Exhaustion reason;
};

// Charges the work on a theory, and the memory of its stores, to a budget.
class Meter {
 public:
  Meter(const Theory& theory, Budget& budget) : theory_(theory), budget_(budget) {}

  // Throws OutOfBudget.
  void tick(std::size_t steps = 1) {
    steps_ += steps;
    if (steps_ >= next_poll_) poll();
  }

  // Counts memory that is held outside the stores.
  void hold(std::size_t bytes) { held_ += bytes; }

  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  void poll();

  const Theory& theory_;
  Budget& budget_;
  std::uint64_t steps_ = 0;
  std::uint64_t charged_ = 0;
  std::uint64_t next_poll_ = 0;
  std::size_t held_ = 0;
};

}  // namespace entail::prover
