#include "engine/prover/model/finder.hpp"

#include <doctest/doctest.h>

#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/model/evaluate.hpp"
#include "parser/tptp/reader.hpp"
#include "tests/engine/prover/model/brute_force.hpp"
#include "tests/support/logic.hpp"

namespace entail::test {
namespace {

using namespace prover;

const std::string groups =
    "fof(g, axiom, ![X,Y,Z]: (m(m(X,Y),Z) = m(X,m(Y,Z)) & m(e,X) = X & m(i(X),X) = e)).";

// In slices of `ticks` each.
std::optional<Model> find(Logic& logic, std::uint64_t ticks, int slices) {
  clausify(logic.theory, logic.meter);
  ModelFinder finder(logic.theory);
  for (int slice = 0; slice < slices && !finder.hopeless(); ++slice) {
    Budget budget({.ticks = ticks});
    if (std::optional<Model> model = finder.run(budget)) return model;
  }
  return std::nullopt;
}

// 0 if there is none.
Element model_size(const std::string& problem, std::uint64_t ticks = 10'000'000, int slices = 1) {
  Logic logic(tptp::read_problem, problem);
  const std::optional<Model> model = find(logic, ticks, slices);
  if (model) CHECK(PlainEvaluator(logic.theory, *model).is_counter_model());
  return model ? model->size : 0;
}

TEST_CASE("the smallest group that is not abelian has six elements") {
  const std::string problem = groups + "fof(c, conjecture, ![X,Y]: m(X,Y) = m(Y,X)).";
  CHECK(model_size(problem) == 6);
  CHECK(model_size(problem, 5'000, 100'000) == 6);  // interrupted many times
}

TEST_CASE("a sort that cannot grow decides the size of the domain") {
  const std::string three = "fof(a, axiom, a != b & b != c & a != c).";
  CHECK(model_size(three + "fof(b, axiom, ![X]: (f(f(X)) = X & f(X) != X)).") == 4);
  CHECK(model_size(three + "fof(b, axiom, ![X]: (X = d | X = e)).") == 0);
}

TEST_CASE("distinct objects differ") {
  CHECK(model_size(R"(fof(a, axiom, p(1) & q(2) & r("three")).)") == 3);
  CHECK(model_size("fof(a, axiom, f(a) = 1 & f(a) = 2).") == 0);
}

TEST_CASE("the finder knows when to stop") {
  Logic logic(tptp::read_problem, "fof(a, axiom, p(a) & q(b) & ![X]: ~p(X)).");
  clausify(logic.theory, logic.meter);
  ModelFinder finder(logic.theory);
  CHECK_FALSE(finder.run(logic.budget));
  CHECK(finder.hopeless());
  // Only infinite models.
  CHECK(model_size("fof(a, axiom, ![X,Y]: (s(X) != z & (s(X) = s(Y) => X = Y))).", 500'000) == 0);
}

TEST_CASE("on random problems it finds a model whenever brute force does") {
  RandomFormulas random(3);
  int found = 0;
  for (int i = 0; i < 250; ++i) {
    const std::string text = random.problem(4);
    CAPTURE(text);
    Logic logic(tptp::read_problem, text);
    const std::optional<Element> smallest = smallest_counter_model(logic.theory);
    const std::optional<Model> model = find(logic, 100'000, 1);
    REQUIRE((model || !smallest));
    if (!model) continue;
    ++found;
    REQUIRE(std::min(model->size, 3U) == smallest.value_or(3));
    for (const Statement& statement : logic.theory.statements) {
      const bool expected = !is_goal(statement.role);
      REQUIRE(PlainEvaluator(logic.theory, *model).holds(statement.formula) == expected);
      REQUIRE(holds(logic.theory, *model, statement.formula, logic.meter) == expected);
    }
  }
  CHECK(found > 100);
}

}  // namespace
}  // namespace entail::test
