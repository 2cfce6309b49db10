#include <doctest/doctest.h>

#include <cstdlib>

#include "engine/prover/model/finder.hpp"
#include "engine/prover/saturation/saturation.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

using Outcome = Saturation::Outcome;

// Also has the checker verify any refutation.
Outcome saturate(Parsed& parsed, const std::string& strategy, std::uint64_t ticks = 2'000'000) {
  INFO("strategy: ", strategy);
  Saturation saturation(parse_strategy(strategy).value(), {.ticks = ticks});
  const Outcome outcome = saturation.run(parsed.theory, Relevance(parsed.theory));
  if (outcome == Outcome::refuted) {
    Budget budget;
    Parsed copy = parsed;
    REQUIRE(copy.fault_in(saturation.refutations(copy.theory, budget).at(0)) == "");
  }
  return outcome;
}

Outcome saturate(const Texts& clauses, const std::string& strategy = "") {
  Parsed parsed(clauses);
  return saturate(parsed, strategy);
}

// ENTAIL_RANDOM_ROUNDS lengthens the search for a fault.
std::uint64_t random_rounds() {
  const char* setting = std::getenv("ENTAIL_RANDOM_ROUNDS");
  return setting != nullptr ? std::stoull(setting) : 200;
}

std::string nested(std::size_t depth, const std::string& core) {
  std::string text;
  for (std::size_t i = 0; i < depth; ++i) text += "f(";
  return text + core + std::string(depth, ')');
}

// The stack frames of a sanitized build are over ten times as large.
#ifdef __has_feature
#if __has_feature(address_sanitizer) && !defined(__SANITIZE_ADDRESS__)
#define __SANITIZE_ADDRESS__
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t deepest_testable_term = max_atom_size / 16;
#else
constexpr std::size_t deepest_testable_term = max_atom_size - 4;
#endif

const Texts group{"m(e,X) = X", "m(i(X),X) = e", "m(m(X,Y),Z) = m(X,m(Y,Z))"};

}  // namespace

TEST_CASE("group theory completes, and proves what follows") {
  Texts clauses = group;
  clauses.emplace_back("?m(a,b) != m(b,a)");
  CHECK(saturate(clauses, "order=lpo precedence=unary") == Outcome::saturated);
  clauses.emplace_back("m(X,X) = e");
  for (const std::string strategy : {"", "order=lpo", "flatten=on joinable=on"}) {
    CHECK(saturate(clauses, strategy) == Outcome::refuted);
  }
}

TEST_CASE("a run that dropped something never claims a model") {
  const Texts clauses{"p(a) | q(a)", "~p(b)", "~q(b)", "r(c)", "?~r(d)"};
  CHECK(saturate(clauses) == Outcome::saturated);
  for (const std::string strategy : {"select=best", "support=all", "sine=100"}) {
    CHECK(saturate(clauses, strategy) == Outcome::incomplete);
  }
}

TEST_CASE("splitting refutes the pigeonhole principle") {
  Texts clauses{"h(X) = a | h(X) = b | h(X) = c"};
  for (const char first : {'p', 'q', 'r', 's'}) {
    for (char second = 'p'; second < first; ++second) {
      clauses.push_back(std::string("h(") + first + ") != h(" + second + ")");
    }
  }
  CHECK(saturate(clauses, "split=eager") == Outcome::refuted);
  CHECK(saturate(clauses, "split=given simplifiers=all") == Outcome::refuted);
}

TEST_CASE("distinct objects cannot share one element") {
  CHECK(saturate({"X = a", R"(p("x") | ~p("y"))"}) == Outcome::refuted);
  CHECK(saturate({"X = a", "p(x) | ~p(y)"}) == Outcome::saturated);
}

TEST_CASE("atoms are handled up to the size limit, and left out beyond it") {
  const std::size_t depth = deepest_testable_term;
  for (const std::string order : {"order=kbo", "order=lpo"}) {
    Parsed parsed(
        {"p(" + nested(depth, "X") + ")", "~p(" + nested(depth, "h(a)") + ")", "h(h(X)) = X"});
    CHECK(saturate(parsed, order, 50'000'000) == Outcome::refuted);
  }
  CHECK(saturate({"p(X)", "~p(" + nested(max_atom_size, "a") + ")"}) == Outcome::incomplete);
  CHECK(saturate({"p(a)", "~p(X) | p(g(X,X))", "~p(b)"}, "prefer=large") == Outcome::incomplete);
}

TEST_CASE("random strategies agree with each other and with the model finder") {
  std::array<int, 2> decided{};
  for (std::uint64_t seed = 0; seed < random_rounds(); ++seed) {
    Dice dice(seed);
    const bool equations = seed % 4 != 0;
    const int depth = static_cast<int>(dice.below(3));
    const bool ground = seed % 3 == 0;
    Texts clauses;
    for (std::uint32_t count = (ground ? 20 : 5) + dice.below(ground ? 50 : 14); count > 0;
         --count) {
      std::string clause = dice.clause(3, ground ? depth / 2 : depth, equations);
      if (dice.below(ground ? 8 : 2) != 0) clause += " | " + dice.literal(depth / 2, equations);
      for (char& letter : clause) {
        if (ground && letter >= 'X' && letter <= 'Z') letter = "abd"[letter - 'X'];
      }
      clauses.push_back((count == 1 ? "?" : "") + clause);
    }
    INFO("seed ", seed);
    Parsed parsed(clauses);
    Budget budget({.ticks = 50'000});
    bool satisfiable = ModelFinder(parsed.theory).run(budget).has_value();
    bool unsatisfiable = false;
    for (int i = 0; i < 6; ++i) {
      const std::string strategy =
          dice.strategy() + (i % 2 == 0 ? "" : "select=mixed joinable=off");
      const Outcome outcome = saturate(parsed, strategy, 100'000);
      satisfiable |= outcome == Outcome::saturated;
      unsatisfiable |= outcome == Outcome::refuted;
      INFO("strategy: ", strategy);
      REQUIRE_FALSE((satisfiable && unsatisfiable));
    }
    decided[0] += satisfiable ? 1 : 0;
    decided[1] += unsatisfiable ? 1 : 0;
  }
  CHECK(std::ranges::min(decided) > 30);
}

TEST_CASE("a strategy with an unknown option or value is refused") {
  CHECK(parse_strategy("order=lpo age=7").value().age_picks == 7);
  for (const char* text : {"colour=red", "order=rpo", "order", "age=x", "age=-1"})
    CHECK_FALSE(parse_strategy(text));
}
