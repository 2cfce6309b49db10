#include <doctest/doctest.h>

#include "engine/prover/saturation/selection.hpp"
#include "engine/prover/simplify/backward.hpp"
#include "engine/prover/simplify/simplifier.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

// What the other clauses leave of the last one: nothing if it is redundant.
Texts reduced(const Texts& clauses, const std::string& strategy = "") {
  Lab lab(clauses, strategy);
  lab.settle();
  Simplifier simplifier(lab.workspace);
  for (Clause* clause : std::span(lab.clauses).first(clauses.size() - 1)) simplifier.add(*clause);
  Draft draft;
  draft.copy(*lab.clauses.back());
  if (simplifier.reduce(draft, Screening::all).redundant) return {};
  return {lab.text(draft.literals)};
}

const Texts ac_laws{"g(X,Y) = g(Y,X)", "g(g(X,Y),Z) = g(X,g(Y,Z))", "g(X,g(Y,Z)) = g(Y,g(X,Z))"};

Texts with(Texts clauses, const std::string& last) {
  clauses.push_back(last);
  return clauses;
}

}  // namespace

TEST_CASE("rewriting reaches the normal form") {
  CHECK(reduced({"f(f(X)) = X", "g(X,X) = X", "p(g(f(f(a)),a)) | q(f(Y))"}) ==
        variants({"p(a) | q(f(Y))"}));
  CHECK(reduced({"f(a) = a", "p(f(X))"}) == variants({"p(f(X))"}));  // it matches, never unifies
  CHECK(reduced({"f(X) = X", "f(f(a)) != a"}) == Texts{"$false"});
  CHECK(reduced({"f(X) = X", "f(f(a)) = a | q"}).empty());
}

TEST_CASE("an unorientable equation rewrites only downwards") {
  CHECK(reduced({"g(X,Y) = g(Y,X)", "p(g(f(a),a),g(X,Y))"}) == variants({"p(g(a,f(a)),g(X,Y))"}));
  CHECK(reduced({"f(X) = h(Y)", "p(f(a),h(a))"}) == variants({"p(f(a),h(a))"}));
}

TEST_CASE("an equation is not rewritten by a greater one with the same side") {
  CHECK(reduced({"f(f(X)) = h(X)", "f(f(X)) = X"}) == variants({"f(f(X)) = X"}));
  CHECK(reduced({"f(f(X)) = X", "f(f(X)) = h(X)"}) == variants({"h(X) = X"}));
}

TEST_CASE("the cache of normal forms follows the rules as they come and go") {
  Lab lab({"f(a) = a", "h(a) = a", "p(h(f(a)), h(a), a)"});
  lab.settle();
  Rewriter rewriter(lab.workspace);
  const Rewriter::Rules first = rewriter.add(*lab.clauses[0]);
  CHECK(rewriter.normal_form(lab.argument(2)) == lab.argument(2, 1));
  rewriter.add(*lab.clauses[1]);
  CHECK(rewriter.normal_form(lab.argument(2)) == lab.argument(2, 2));
  rewriter.remove(first);
  CHECK(rewriter.normal_form(lab.argument(2)) == lab.argument(2));
}

TEST_CASE("subsumption and subsumption resolution") {
  CHECK(reduced({"p(X) | q(X)", "r | q(a) | p(a)"}).empty());
  CHECK(reduced({"p(X) | q(X)", "q(a) | p(b)"}) == variants({"q(a) | p(b)"}));
  CHECK(reduced({"p(X) | p(Y)", "p(a)"}) == variants({"p(a)"}));  // a factor must survive
  CHECK(reduced({"p(X) | q(X)", "~r", "r | q(a) | ~p(a)"}) == variants({"q(a)"}));
  CHECK(reduced({"g(X,Y) = g(Y,X)", "f(g(X,Y)) = f(g(Y,X))"}).empty());
}

TEST_CASE("distinct objects differ") {
  CHECK(reduced({R"("a" = "b" | "a" = c)"}) == variants({R"("a" = c)"}));
}

TEST_CASE("equations that hold by AC are dropped, but not the laws") {
  const std::string shuffle = "g(W,g(X,g(Y,Z))) = g(Z,g(Y,g(X,W)))";
  CHECK(reduced(with(ac_laws, shuffle), "joinable=on").empty());
  CHECK(reduced(with(ac_laws, shuffle)).size() == 1);
  CHECK(reduced(ac_laws, "joinable=on").size() == 1);
  CHECK(reduced(with(ac_laws, "g(W,g(X,g(Y,Y))) = g(X,g(Y,g(X,W)))"), "joinable=on").size() == 1);
}

TEST_CASE("ground joinability considers every order of the variables") {
  const auto joinable = [](const Texts& clauses, const std::string& order) {
    Lab lab(clauses, "order=" + order);
    lab.settle();
    Rewriter rewriter(lab.workspace);
    for (Clause* clause : std::span(lab.clauses).first(clauses.size() - 1)) rewriter.add(*clause);
    return is_ground_joinable(lab.workspace, rewriter, (*lab.clauses.back())[0].atom());
  };
  for (const std::string order : {"kbo", "lpo"}) {
    CHECK(joinable(with(ac_laws, "g(X,g(Y,Z)) = g(Z,g(Y,X))"), order));
    CHECK_FALSE(joinable(ac_laws, order));
    CHECK_FALSE(joinable(with(ac_laws, "g(X,g(Y,Y)) = g(X,g(Y,X))"), order));
  }
}

TEST_CASE("the backward search finds what a new clause simplifies") {
  const auto affected = [](const Texts& clauses) {
    Lab lab(clauses);
    lab.settle();
    ActiveSet active(lab.workspace);
    for (Clause* clause : std::span(lab.clauses).first(clauses.size() - 1)) active.insert(*clause);
    Simplifier simplifier(lab.workspace);
    simplifier.add(*lab.clauses.back());
    BackwardSearch search(lab.workspace, active, simplifier.rewriter());
    return lab.texts(search.affected_by(*lab.clauses.back()));
  };
  CHECK(affected({"p(a) | q(a) | r", "~p(b) | q(b)", "p(a) | q(b)", "q(a)", "p(X) | q(X)"}) ==
        variants({"p(a) | q(a) | r", "~p(b) | q(b)"}));
  CHECK(affected({"p(h(g(a,a)))", "p(g(a,b))", "p(g(X,Y))", "g(X,X) = X"}) ==
        variants({"p(h(g(a,a)))"}));
}
