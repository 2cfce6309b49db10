// Runs strategies on one TPTP problem, for tune.py.
//
//   try_strategies --options            lists the options of a strategy with their other values
//   try_strategies PROBLEM [--check]    reads lines "KILOTICKS STRATEGY" from standard input
//
// It prints the problem's class and size, and then one line for each strategy: the outcome,
// kiloticks, milliseconds of processor time, and the clauses generated, kept and given.

#include <array>
#include <iostream>
#include <print>
#include <sstream>
#include <string>

#include "engine/prover/check/checker.hpp"
#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/model/finder.hpp"
#include "engine/prover/portfolio/schedule.hpp"
#include "engine/prover/saturation/saturation.hpp"
#include "parser/tptp/reader.hpp"

namespace {

using namespace entail;
using namespace entail::prover;

constexpr std::size_t max_bytes = 2uz << 30;
constexpr std::array outcome_names{"proof", "model", "incomplete", "exhausted"};
constexpr std::array class_names{"unit_equality", "no_equality", "equality", "large"};

struct Trial {
  std::string outcome;
  std::uint64_t ticks = 0;
  double end = 0;  // the processor time before any checking
  Saturation::Statistics statistics;
};

Trial find_model(const Theory& theory, const Limits& limits) {
  Budget budget(limits);
  ModelFinder finder(theory);
  const bool found = finder.run(budget).has_value();
  return {found               ? "model"
          : finder.hopeless() ? "incomplete"
                              : "exhausted",
          budget.ticks(), thread_cpu_seconds()};
}

std::optional<Fault> check(Theory theory, const Clausifier& clausifier, Saturation& saturation) {
  Budget budget;
  Meter meter(theory, budget);
  const Refutation refutation = saturation.refutations(theory, budget).at(0);
  return check_proof(theory, clausifier.complete(theory, refutation, meter), meter).fault;
}

void list_options() {
  for (const StrategyOption& option : strategy_options()) {
    std::print("{}", option.name);
    std::istringstream values{std::string(option.values)};
    for (std::string value; values >> value;) {
      if (parse_strategy(std::string(option.name) + "=" + value) != Strategy{})
        std::print(" {}", value);
    }
    std::print("\n");
  }
}

void try_strategies(const std::string& path, bool checking) {
  Theory theory;
  Budget unlimited;
  Meter meter(theory, unlimited);
  tptp::read_problem(Source::read(path), theory, meter);
  const std::vector<std::vector<StatementId>> sets = goal_sets(theory);
  const std::vector<StatementId> goals = sets.empty() ? std::vector<StatementId>() : sets[0];
  Clausifier clausifier;
  clausifier.add_premises(theory, meter, UnusedDefinitions(theory, goals, meter));
  clausifier.add_goals(theory, goals, meter);
  const Relevance relevance(theory);
  std::print(
      "{}\t{}\t{}\t{:.1f}\n",
      class_names.at(static_cast<std::size_t>(classify(theory, relevance.statement_count()))),
      relevance.statement_count(), theory.clauses.size(), thread_cpu_seconds() * 1000);

  std::uint64_t kiloticks = 0;
  for (std::string text; std::cin >> kiloticks && std::getline(std::cin, text);) {
    text.erase(0, 1);
    const Limits limits{.ticks = kiloticks * 1000, .bytes = max_bytes};
    const double start = thread_cpu_seconds();
    Trial trial;
    if (text == model_finder_slice) {
      trial = find_model(theory, limits);
    } else {
      Saturation saturation(parse_strategy(text).value(), limits);
      const auto outcome = static_cast<std::size_t>(saturation.run(theory, relevance));
      trial = {outcome_names.at(outcome), saturation.budget().ticks(), thread_cpu_seconds(),
               saturation.statistics()};
      if (checking && saturation.has_refutations()) {
        if (const auto fault = check(theory, clausifier, saturation))
          trial.outcome = "FAULT " + fault->reason;
      }
    }
    std::print("{}\t{}\t{:.1f}\t{}\t{}\t{}\n", trial.outcome, trial.ticks / 1000 + 1,
               (trial.end - start) * 1000, trial.statistics.generated, trial.statistics.kept,
               trial.statistics.given);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty()) {
    std::print(stderr, "usage: try_strategies --options | PROBLEM [--check]\n");
    return 2;
  }
  if (arguments[0] == "--options") {
    list_options();
    return 0;
  }
  try {
    try_strategies(arguments[0], arguments.back() == "--check");
  } catch (const std::exception& error) {
    std::print(stderr, "{}\n", error.what());
    return 2;
  }
}
