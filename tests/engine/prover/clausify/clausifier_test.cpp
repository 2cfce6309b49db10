#include "engine/prover/clausify/clausifier.hpp"

#include <doctest/doctest.h>

#include "engine/prover/check/checker.hpp"
#include "engine/prover/clausify/nine_steps.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"
#include "tests/support/logic.hpp"

namespace entail::test {
namespace {

using namespace prover;

std::string axiom(const std::string& formula) { return "fof(a, axiom, " + formula + ")."; }

std::string listing(Theory& theory, const std::vector<Literals>& clauses) {
  std::string out;
  for (const Literals& clause : clauses) {
    out += (out.empty() ? "" : "; ") + tptp::Notation(theory).text(theory.formulas.clause(clause));
  }
  return out;
}

std::string clauses_of(const std::string& formula, const ClausifyOptions& options = {}) {
  Logic logic(tptp::read_problem, axiom(formula));
  clausify(logic.theory, logic.meter, options);
  std::vector<Literals> clauses;
  for (const InputClause& clause : logic.theory.clauses) clauses.push_back(clause.literals);
  return listing(logic.theory, clauses);
}

std::string textbook_clauses(const std::string& formula) {
  Logic logic(tptp::read_problem, axiom(formula));
  const TextbookSteps steps =
      TextbookClausifier(logic.theory, logic.meter).convert(logic.theory.statements[0].formula);
  if (steps.stopped_short()) return "stops at step " + std::to_string(steps.formulas.size() + 1);
  return listing(logic.theory, steps.clauses);
}

// Each # of `open` becomes the number of its level.
std::string nest(const std::string& open, const std::string& close, std::size_t depth) {
  std::string text;
  for (std::size_t level = 0; level < depth; ++level) {
    for (const char c : open) text += c == '#' ? std::to_string(level) : std::string(1, c);
  }
  return text + "end" + repeated(close, depth);
}

TEST_CASE("small formulas are multiplied out") {
  CHECK(clauses_of("(p | q) => (r & s)") == "~p | r; ~p | s; ~q | r; ~q | s");
  CHECK(clauses_of("~(p <=> q)") == "~p | ~q; q | p");
  CHECK(clauses_of("(p | p) & (q | ~q) & (r | $false)") == "p; r");
  CHECK(clauses_of("p & ~$true") == "$false");
}

TEST_CASE("a Skolem function takes only the variables that it needs") {
  CHECK(clauses_of("![X,Y]: (p(Y) => ?[Z]: r(X,Z))") == "~p(Y) | r(X,sk1(X))");
  CHECK(clauses_of("![X]: ?[Y]: (p(X) & q(Y))") == "p(X); q(sk1)");
  CHECK(clauses_of("![X]: ?[Y]: (p(X) & q(Y))", {.miniscope = false}) == "p(X); q(sk1(X))");
  CHECK(clauses_of("![X]: ?[Y]: (r(X,Y) & ![X]: ?[Z]: t(X,Y,Z))") ==
        "r(X,sk1(X)); t(X1,sk1(X),sk2(X,X1))");
  CHECK(clauses_of("?[X]: p(X,sk1)") == "p(sk2,sk1)");
}

TEST_CASE("variables are renamed only where they could meet") {
  CHECK(clauses_of("(![X]: p(X)) | ![X]: q(X)") == "p(X) | q(X1)");
  CHECK(clauses_of("(![X]: p(X)) & ![X]: q(X)") == "p(X); q(X)");
}

TEST_CASE("a name is defined only in the direction in which it is used") {
  CHECK(clauses_of("![X]: ((a & b) | (p(X) & q & r))", {.naming_limit = 2}) ==
        "~def1(X) | p(X); ~def1(X) | q; ~def1(X) | r; a | def1(X); b | def1(X)");
  CHECK(clauses_of("(a | b) => c", {.naming_limit = 1}) == "~a | def1; ~b | def1; ~def1 | c");
}

TEST_CASE("the checker accepts the steps to every clause of random problems") {
  RandomFormulas random(2);
  for (unsigned i = 0; i < 600; ++i) {
    const std::string text = random.problem(3 + i % 6);
    Logic logic(tptp::read_problem, text);
    const Clausifier clausifier = clausify(logic.theory, logic.meter, {.naming_limit = 1 + i % 20});
    Refutation every_clause;
    for (std::uint32_t source = 0; source < logic.theory.clauses.size(); ++source) {
      every_clause.steps.push_back({.source = source});
    }
    const Proof proof = clausifier.complete(logic.theory, every_clause, logic.meter);
    const std::optional<Fault> fault = check_proof(logic.theory, proof, logic.meter).fault;
    CAPTURE(text);
    REQUIRE((!fault || !fault->line));  // it need not end in the empty clause
  }
}

TEST_CASE("work and clauses grow linearly with deep nesting") {
  const std::pair<std::string, std::string> shapes[] = {
      {"~(", ")"},
      {"(p# <=> ", ")"},
      {"(p# & ", ")"},
      {"(p# | (q# & ", "))"},
      {"(p# & ($false | ", "))"},
      {"![X#]: (p(X#) => ", ")"},
      {"![X]: ?[Y]: (r(X,Y) & ", ")"},
      {"![X#]: ?[Y#]: (r(X#,Y#) <=> ", ")"},
  };
  for (const auto& shape : shapes) {
    const auto cost = [&](std::size_t depth) {
      Logic logic(tptp::read_problem, axiom(nest(shape.first, shape.second, depth)));
      clausify(logic.theory, logic.meter);
      std::size_t literals = 0;
      for (const InputClause& clause : logic.theory.clauses) literals += clause.literals.size();
      return logic.meter.steps() + literals;
    };
    CAPTURE(shape.first);
    CHECK(cost(4000) < 5 * cost(1000));
  }
}

TEST_CASE("a formula nested 100,000 deep") {
  Logic logic(tptp::read_problem, axiom(nest("![X]: ~(p(X) | ", ")", 100'000)));
  clausify(logic.theory, logic.meter);
  CHECK(logic.theory.clauses.size() >= 50'000);
}

TEST_CASE("clausification stops when the budget does") {
  Logic logic(tptp::read_problem, axiom(nest("(p# <=> ", ")", 1000)));
  Budget little({.ticks = 1000});
  Meter meter(logic.theory, little);
  CHECK_THROWS_AS(clausify(logic.theory, meter), OutOfBudget);
}

TEST_CASE("the nine steps follow the book") {
  CHECK(textbook_clauses("?[Z]: ![X]: ?[Y]: (((p(X) | q(X)) => r(Y)) | u(Z))") ==
        "~p(X1) | r(f(X1)) | u(a); ~q(X2) | r(f(X2)) | u(a)");
  CHECK(textbook_clauses("(![X]: p(X,a)) & ?[X]: q(f(X))") == "p(X1,a); q(f(g(X2)))");
  CHECK(textbook_clauses("p | ~p") == "p | ~p");
}

TEST_CASE("the nine steps stop before they explode") {
  CHECK(textbook_clauses(nest("(p# <=> ", ")", 1000)) == "stops at step 1");
  CHECK(textbook_clauses(nest("![X#]: ?[Y#]: ", "", 1000)) == "stops at step 5");
  CHECK(textbook_clauses(nest("((p# & q#) | ", ")", 100)) == "stops at step 6");
}

}  // namespace
}  // namespace entail::test
