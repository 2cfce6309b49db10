#include <doctest/doctest.h>

#include "engine/prover/check/matching.hpp"
#include "engine/prover/unify/substitution.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

TEST_CASE("unification agrees with the checker's") {
  Dice dice(2);
  Texts texts;
  for (int i = 0; i < 90; ++i) texts.push_back("r(" + dice.term(2) + "," + dice.term(3) + ")");
  Lab lab(texts);
  TermStore& terms = lab.workspace.terms;
  Meter meter(lab.parsed.theory, lab.workspace.budget);
  Substitution fast(terms, lab.workspace.budget);
  fast.reserve(3);
  int unified = 0;
  for (const Clause* left : lab.clauses) {
    for (const Clause* right : lab.clauses) {
      for (const Bank bank : {Bank::first, Bank::second}) {
        const Literals apart =
            check::shift(terms, {(*right)[0]}, bank == Bank::second ? 3 : 0, meter);
        check::Unifier plain(terms, meter);
        const bool expected = plain.unify((*left)[0].atom(), apart[0].atom());
        REQUIRE(fast.unify((*left)[0].atom(), Bank::first, (*right)[0].atom(), bank) == expected);
        if (!expected) continue;
        ++unified;
        const Literals instance{fast.apply((*left)[0], Bank::first)};
        REQUIRE(instance[0] == fast.apply((*right)[0], bank));
        REQUIRE(lab.text(instance) == lab.text(plain.apply(apart)));
      }
    }
  }
  CHECK(unified > 1000);
}

TEST_CASE("an instance of exponential size overflows at once") {
  std::string variables = "X1";
  std::string pairs = "g(X0,X0)";
  for (int i = 2; i < 20; ++i) {
    const std::string previous = "X" + std::to_string(i - 1);
    variables += ",X" + std::to_string(i);
    pairs += ",g(" + previous + "," + previous + ")";
  }
  Lab lab({"p(f(" + variables + "), f(" + pairs + "))"});
  Substitution unifier(lab.workspace.terms, lab.workspace.budget);
  unifier.reserve(20);
  REQUIRE(unifier.unify(lab.argument(0, 0), Bank::first, lab.argument(0, 1), Bank::first));
  unifier.apply(lab.argument(0, 0), Bank::first);
  CHECK(unifier.overflowed());
}
