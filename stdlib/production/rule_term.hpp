// The parts of a rule as it is written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"

namespace entail::production {

// Functions here throw Ball, with a message that names the rule.
struct RuleTerm {
  // `term` is the argument of rule/1, perhaps with its module.
  RuleTerm(Machine& machine, Cell term);

  [[nodiscard]] bool is(Cell term, std::string_view functor, std::size_t arity) const;

  // Without `true`.
  [[nodiscard]] static std::vector<Cell> conjuncts_of(Cell goal);

  // The dynamic predicate that holds `fact`, which loses its module. It is declared if it is new.
  Predicate& target_of(Cell& fact) const;

  // Declares the predicates that the rule changes or names with <-.
  void declare_targets() const;

  // `goal` with its add, remove, modify and halt turned into calls of the library.
  [[nodiscard]] Cell as_prolog(Cell goal, std::size_t depth = 0) const;

  [[noreturn]] void fault(Cell formal, std::string_view message) const;
  void check_depth(std::size_t depth) const;

  Machine& m;
  Module* module;
  std::string name;
  std::int64_t priority = 0;
  std::vector<Cell> conditions;
  std::vector<Cell> actions;
};

}  // namespace entail::production
