#include <doctest/doctest.h>

#include "engine/prover/inference/generator.hpp"
#include "engine/prover/saturation/selection.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

// The conclusions of `rule` for the last clause. Without a strategy, all literals are eligible.
Texts conclusions(void (Generator::*rule)(const Clause&), const Texts& premises,
                  const std::string& strategy = "") {
  Lab lab(premises, strategy);
  lab.settle();
  ActiveSet active(lab.workspace);
  Texts result;
  Generator generator(lab.workspace, active,
                      [&](Draft& draft) { result.push_back(lab.text(draft.literals)); });
  for (Clause* clause : lab.clauses) {
    if (strategy.empty()) {
      select_all_literals(lab.workspace, *clause);
    } else {
      select_literals(lab.workspace, active, *clause);
    }
    active.insert(*clause);
    generator.make_room_for(*clause);
    result.clear();
    (generator.*rule)(*clause);
  }
  return as_set(result);
}

}  // namespace

TEST_CASE("resolution renames its premises apart and checks occurrences") {
  const auto rule = &Generator::resolution;
  CHECK(conclusions(rule, {"p(X,a) | q(X)", "~p(b,X) | r(X)"}) == variants({"q(b) | r(a)"}));
  CHECK(conclusions(rule, {"p(X)", "~p(f(X))"}) == Texts{"$false"});
  CHECK(conclusions(rule, {"~p(X) | p(f(X))"}) == variants({"~p(X) | p(f(f(X)))"}));
  CHECK(conclusions(rule, {"p(X,X)", "~p(X,f(X))"}).empty());
  CHECK(conclusions(rule, {"p(a)", "p(X)"}).empty());
  CHECK(conclusions(rule, {"p | q", "~p | ~q"}).empty());  // tautologies
}

TEST_CASE("only eligible literals resolve") {
  const auto rule = &Generator::resolution;
  CHECK(conclusions(rule, {"p(a)", "~p(X) | p(f(X))"}, "select=negative") == variants({"p(f(a))"}));
  CHECK(conclusions(rule, {"p(a)", "~p(X) | p(f(X))"}, "select=maximal").empty());
  CHECK(conclusions(rule, {"~p(f(a))", "~p(X) | p(f(X))"}, "select=maximal") ==
        variants({"~p(a)"}));
  // The unifier decides which of two maximal literals is the greater.
  CHECK(conclusions(rule, {"~p(a,f(a))", "p(X,Y) | p(Y,X)"}, "select=maximal").empty());
  CHECK(conclusions(rule, {"~p(f(a),a)", "p(X,Y) | p(Y,X)"}, "select=maximal") ==
        variants({"p(a,f(a))"}));
}

TEST_CASE("factoring merges literals only when they unify") {
  const auto rule = &Generator::factoring;
  CHECK(conclusions(rule, {"p(X) | p(a) | q(X)"}) == variants({"p(a) | q(a)"}));
  CHECK(conclusions(rule, {"p(X) | p(f(X))"}).empty());
  CHECK(conclusions(rule, {"p(X) | ~p(a)"}).empty());
}

TEST_CASE("superposition rewrites with the greater side, and never at a variable") {
  const auto rule = &Generator::superposition;
  CHECK(conclusions(rule, {"f(a) = a | q", "p(f(X),X)"}) == variants({"p(a,a) | q"}));
  CHECK(conclusions(rule, {"p(f(X),X)", "f(a) = a"}) == variants({"p(a,a)"}));
  CHECK(conclusions(rule, {"f(a) = a", "p(a)"}).empty());
  CHECK(conclusions(rule, {"f(a) = a", "p(X)"}).empty());
  CHECK(conclusions(rule, {"f(f(X)) = g(X)"}) == variants({"f(g(X)) = g(f(X))"}));
  CHECK(conclusions(rule, {"g(X,Y) = g(Y,X)", "p(g(f(a),a))"}) == variants({"p(g(a,f(a)))"}));
  CHECK(conclusions(rule, {"g(X,Y) = g(Y,X)", "p(g(a,f(a)))"}).empty());
}

TEST_CASE("superposition replaces every occurrence, and none that it has made") {
  const auto rule = &Generator::superposition;
  CHECK(conclusions(rule, {"f(a) = a", "p(f(X)) | q(f(a),f(f(X)))"}) ==
        variants({"p(a) | q(a,f(a))", "p(f(X)) | q(a,f(f(X)))"}));
}

TEST_CASE("equality resolution and equality factoring") {
  CHECK(conclusions(&Generator::equality_resolution, {"f(X) != f(a) | p(X)"}) ==
        variants({"p(a)"}));
  CHECK(conclusions(&Generator::equality_resolution, {"f(X) != X | p(X)"}).empty());
  CHECK(conclusions(&Generator::equality_resolution, {"f(X) = f(a) | p(X)"}).empty());
  CHECK(conclusions(&Generator::equality_factoring, {"f(X) = a | f(c) = b"}) ==
        variants({"a != b | f(c) = b", "a != b | f(c) = a"}));
  CHECK(conclusions(&Generator::equality_factoring, {"f(X) = a | f(c) != b"}).empty());
}

TEST_CASE("extensionality applies to ground disequations, and injectivity is no such axiom") {
  const auto rule = &Generator::extensionality_resolution;
  const std::string axiom = "~s(X,Y) | ~s(Y,X) | X = Y";
  CHECK(conclusions(rule, {axiom, "a != b"}) == variants({"~s(a,b) | ~s(b,a)"}));
  CHECK(conclusions(rule, {"a != b", axiom}) == variants({"~s(a,b) | ~s(b,a)"}));
  CHECK(conclusions(rule, {"f(X) != f(Y) | X = Y", "a != b"}).empty());
}

TEST_CASE("unit-resulting resolution leaves one literal") {
  const auto rule = &Generator::unit_resulting_resolution;
  const std::string nucleus = "~p(X) | ~q(X,Y) | r(Y)";
  CHECK(conclusions(rule, {"p(a)", "q(a,b)", "q(c,c)", nucleus}) == variants({"r(b)"}));
  CHECK(conclusions(rule, {nucleus, "p(a)", "~r(b)"}) == variants({"~q(a,b)"}));
  CHECK(conclusions(rule, {nucleus, "p(a)"}).empty());
}
