#include "engine/search/constraint_search.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "tests/support/dice.hpp"

namespace entail::search::testing {
namespace {

using Values = std::vector<std::uint32_t>;

struct Puzzle {
  ConstraintProblem problem;
  std::function<bool(std::size_t constraint, const Values& of_scope)> holds;
};

Puzzle random_puzzle(Dice& dice) {
  Puzzle puzzle;
  const int size = dice.below(7);
  for (int count = size; count > 0; --count) {
    puzzle.problem.variables.push_back({dice.one_in(60) ? 0U : 1U + dice.below(3)});
  }
  puzzle.problem.scopes.resize(dice.below(9));
  for (Values& scope : puzzle.problem.scopes) {
    for (int variable = 0; variable < size; ++variable) {
      if (dice.below(size + 1) < 2) scope.push_back(variable);
    }
  }
  puzzle.holds = [salt = dice.below(1 << 20)](std::size_t constraint, const Values& values) {
    std::uint64_t key = salt * 16 + constraint;
    for (const std::uint32_t value : values) key = key * 4 + value;
    return !Dice(key * key).one_in(4);
  };
  return puzzle;
}

// The slow twin tests every combination.
void list_solutions(const Puzzle& puzzle, Values& values, std::vector<Values>& solutions) {
  if (values.size() < puzzle.problem.variables.size()) {
    for (std::uint32_t value = 0; value < puzzle.problem.variables[values.size()].domain_size;
         ++value) {
      values.push_back(value);
      list_solutions(puzzle, values, solutions);
      values.pop_back();
    }
    return;
  }
  for (std::size_t constraint = 0; constraint < puzzle.problem.scopes.size(); ++constraint) {
    Values of_scope;
    for (const std::uint32_t variable : puzzle.problem.scopes[constraint]) {
      of_scope.push_back(values[variable]);
    }
    if (!puzzle.holds(constraint, of_scope)) return;
  }
  solutions.push_back(values);
}

std::vector<Values> solutions_of(const Puzzle& puzzle, ConstraintSearch& search) {
  std::vector<Values> solutions;
  for (Task task = search.next().task; task != Task::failed; task = search.next().task) {
    Values values;
    if (task == Task::solved) {
      while (values.size() < puzzle.problem.variables.size()) {
        values.push_back(search.value_of(values.size()));
      }
      solutions.push_back(values);
      continue;
    }
    for (const std::uint32_t variable : puzzle.problem.scopes[search.constraint()]) {
      values.push_back(search.value_of(variable));
    }
    if (!puzzle.holds(search.constraint(), values)) search.report_violation();
  }
  return solutions;
}

}  // namespace

TEST_CASE("backjumping and choice ordering lose no solution, and jumping tries no more values") {
  std::uint64_t jumps = 0;
  for (int seed = 0; seed < 2500; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Puzzle puzzle = random_puzzle(dice);
    Values none;
    std::vector<Values> expected;
    list_solutions(puzzle, none, expected);
    for (const bool orders_choices : {false, true}) {
      ConstraintSearch plain(puzzle.problem, {{}, false, orders_choices});
      ConstraintSearch jumping(puzzle.problem, {{}, true, orders_choices});
      std::vector<Values> found = solutions_of(puzzle, plain);
      CHECK(solutions_of(puzzle, jumping) == found);
      CHECK(jumping.statistics().generated <= plain.statistics().generated);
      if (orders_choices) std::ranges::sort(found);
      CHECK(found == expected);
      jumps += jumping.jumps();
    }
  }
  CHECK(jumps > 20);
}

}  // namespace entail::search::testing
