#include <doctest/doctest.h>

#include "engine/prover/preprocess/passes.hpp"
#include "engine/prover/preprocess/sine.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

Texts after(void (*pass)(Workspace&, std::vector<Clause*>&), const Texts& clauses,
            const std::string& strategy = "") {
  Lab lab(clauses, strategy);
  pass(lab.workspace, lab.clauses);
  return lab.texts(lab.clauses);
}

}  // namespace

TEST_CASE("pure predicates go, and then those that they leave pure") {
  CHECK(after(eliminate_predicates, {"p | q", "~q | r(a)", "r(X)", "~r(b)", "a = b"}) ==
        variants({"r(X)", "~r(b)", "a = b"}));
}

TEST_CASE("a predicate is resolved away only where the resolvents say as much") {
  const std::string on = "eliminate=on";
  CHECK(after(eliminate_predicates, {"p(X) | f(X) = X", "~p(a)", "~p(b)"}, on) ==
        variants({"f(a) = a", "f(b) = b"}));
  const Texts equal_arguments{"p(a)", "~p(b)", "a = b"};
  CHECK(after(eliminate_predicates, equal_arguments, on) == variants(equal_arguments));
  const Texts recursive{"p(a)", "~p(X) | p(f(X))", "~p(f(f(a)))"};
  CHECK(after(eliminate_predicates, recursive, on) == variants(recursive));
}

TEST_CASE("definitions are unfolded unless they are recursive or partial") {
  CHECK(after(unfold_definitions, {"d(X) = g(X,X)", "e(X,Y) = d(g(Y,X))", "p(e(a,d(b)))"}) ==
        variants({"p(g(g(g(b,b),a),g(g(b,b),a)))"}));
  const Texts none{"d(X) = g(d(X),X)", "e(X,X) = g(X,X)", "h(X) = g(X,f(Y))", "p(d(e(a,h(a))))"};
  CHECK(after(unfold_definitions, none) == variants(none));
}

TEST_CASE("the ground subterms of the goal get names") {
  CHECK(after(flatten_goal, {"p(h(a))", "?~p(g(f(a),X))"}) ==
        variants({"p(h(a))", "~p(g(f(a),X))", "f(a) = new"}));
}

TEST_CASE("SInE follows rare symbols from the goal") {
  const Parsed parsed({"?~p(a)", "p(X) | ~q(X)", "q(X) | ~r(X)", "r(b)", "r(c)", "s(d)"});
  const Relevance relevance(parsed.theory);
  Budget budget;
  constexpr std::uint32_t far = Relevance::unreached;
  CHECK(relevance.distances(100, budget) == std::vector<std::uint32_t>{0, 1, 2, far, far, far});
  CHECK(relevance.distances(300, budget) == std::vector<std::uint32_t>{0, 1, 2, 3, 3, far});
}
