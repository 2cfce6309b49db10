#include "engine/search/and_or_search.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/search/journal.hpp"
#include "tests/engine/search/numbers.hpp"
#include "tests/support/dice.hpp"

namespace entail::search::testing {
namespace {

struct AndOrGraph {
  struct Reduction {
    std::vector<int> parts;
    int cost;
  };

  struct Problem {
    bool primitive = false;
    std::vector<Reduction> reductions;
    double estimate = 0;
  };

  std::vector<Problem> problems;
};

// The slow twin: the cost of each problem's cheapest solution of at most `levels` levels.
std::vector<double> cheapest_within(const AndOrGraph& graph, std::size_t levels) {
  std::vector<double> costs;
  for (const auto& problem : graph.problems) costs.push_back(problem.primitive ? 0 : infinity);
  for (; levels > 0; --levels) {
    const std::vector<double> below = costs;
    for (std::size_t index = 0; index < costs.size(); ++index) {
      for (const auto& reduction : graph.problems[index].reductions) {
        double cost = reduction.cost;
        for (const int part : reduction.parts) cost += below[part];
        costs[index] = std::min(costs[index], cost);
      }
    }
  }
  return costs;
}

// With sharing, cycles, free reductions, and estimates that are admissible and seldom consistent.
AndOrGraph random_graph(Dice& dice, int size, int reach) {
  AndOrGraph graph{std::vector<AndOrGraph::Problem>(size)};
  for (int index = 0; index < size; ++index) {
    auto& problem = graph.problems[index];
    problem.primitive = index == size - 1 || (index > 0 && dice.one_in(size / 2 + 1));
    problem.reductions.resize(dice.below(reach < size ? 2 : 4) + (reach < size ? 2 : 0));
    for (auto& reduction : problem.reductions) {
      reduction.cost = dice.below(6);
      for (int count = dice.one_in(size * 3) ? 0 : 1 + dice.below(5) / 3; count > 0; --count) {
        const int near = std::clamp(index - 2 + dice.below(reach), 0, size - 1);
        reduction.parts.push_back(reach < size ? near : dice.below(size));
      }
    }
  }
  const std::vector<double> costs = cheapest_within(graph, size);
  for (int index = 0; index < size; ++index) {
    if (dice.one_in(2)) graph.problems[index].estimate = std::min(costs[index], 1e6);
  }
  return graph;
}

struct Outcome {
  double cost = infinity;
  std::size_t levels = 0;
};

Outcome measure(const AndOrGraph& graph, const std::vector<SolvedProblem>& solution) {
  std::vector<Outcome> outcomes;
  for (const SolvedProblem& solved : solution) {
    const auto& problem = graph.problems[number_in(solved.problem)];
    REQUIRE(problem.primitive == solved.label.empty());
    Outcome outcome{0, 0};
    if (!problem.primitive) {
      const auto& reduction = problem.reductions[number_in(solved.label)];
      outcome = {1.0 * reduction.cost, 1};
      std::vector<int> parts;
      for (const std::size_t part : solved.parts) {
        parts.push_back(number_in(solution[part].problem));
        outcome.cost += outcomes.at(part).cost;
        outcome.levels = std::max(outcome.levels, outcomes[part].levels + 1);
      }
      REQUIRE(parts == reduction.parts);
    }
    outcomes.push_back(outcome);
  }
  REQUIRE(number_in(solution.back().problem) == 0);
  return outcomes.back();
}

Outcome solve(const AndOrGraph& graph, const AndOrSettings& settings) {
  AndOrSearch search("0", settings);
  for (;;) {
    const auto [task, bytes] = search.next();
    if (task == Task::failed) return {};
    if (task == Task::solved) return measure(graph, search.solution());
    const auto& problem = graph.problems[number_in(bytes)];
    if (task == Task::evaluate) {
      problem.primitive ? search.report_primitive() : search.estimate(problem.estimate);
      continue;
    }
    for (std::size_t index = 0; index < problem.reductions.size(); ++index) {
      std::vector<std::string> names;
      for (const int part : problem.reductions[index].parts) names.push_back(std::to_string(part));
      search.offer(std::vector<Bytes>(names.begin(), names.end()), std::to_string(index),
                   problem.reductions[index].cost);
    }
  }
}

}  // namespace

TEST_CASE("AO* and its blind relatives agree with a fixpoint over the whole graph") {
  for (int seed = 0; seed < 4000; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const int size = 1 + dice.below(12);
    const AndOrGraph graph = random_graph(dice, size, size);
    AndOrSettings settings;
    settings.preference = static_cast<Preference>(dice.below(5) % 3);
    if (dice.one_in(3)) settings.max_depth = dice.below(5);
    if (dice.one_in(3)) settings.max_cost = dice.below(12);
    Journal journal(plain_names(dice.below(20)));
    if (dice.one_in(8)) settings.journal = &journal;

    double cheapest = cheapest_within(graph, std::min<std::size_t>(size, settings.max_depth))[0];
    if (cheapest > settings.max_cost) cheapest = infinity;
    const Outcome found = solve(graph, settings);
    REQUIRE((found.cost == infinity) == (cheapest == infinity));
    CHECK(found.levels <= settings.max_depth);
    if (settings.preference == Preference::cost || settings.max_cost != infinity) {
      CHECK(found.cost == cheapest);
    } else if (settings.preference == Preference::height && found.levels > 0) {
      CHECK(cheapest_within(graph, found.levels - 1)[0] == infinity);
    }
  }
}

TEST_CASE("AO* stays optimal where several tips share a revision") {
  for (int seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    AndOrGraph graph = random_graph(dice, 1200, 7);
    for (auto& problem : graph.problems) {
      problem.primitive = &problem == &graph.problems.back();
      problem.estimate = 0;
      if (!problem.primitive) {
        problem.reductions.push_back({{static_cast<int>(&problem - graph.problems.data()) + 1}, 9});
      }
    }
    CHECK(solve(graph, {}).cost == cheapest_within(graph, 1200)[0]);
  }
}

TEST_CASE("a long chain of reductions is solved without recursion") {
  constexpr int length = 100'000;
  AndOrGraph graph;
  for (int index = 1; index <= length; ++index) graph.problems.push_back({false, {{{index}, 1}}});
  graph.problems.push_back({true});
  CHECK(solve(graph, {}).cost == length);
}

}  // namespace entail::search::testing
