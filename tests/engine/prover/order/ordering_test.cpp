#include <doctest/doctest.h>

#include <algorithm>

#include "engine/prover/order/ordering.hpp"
#include "engine/prover/unify/traversal.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

// The definitions of the textbook. All weights are 1, and later symbols are greater.
struct PlainOrders {
  const TermStore& terms;

  [[nodiscard]] int count(Term term, std::uint32_t variable) const {
    int total = 0;
    for_each_variable(terms, term,
                      [&](std::uint32_t other) { total += other == variable ? 1 : 0; });
    return total;
  }

  [[nodiscard]] bool kbo(Term s, Term t) const {
    if (s == t || s.is_variable()) return false;
    for (std::uint32_t variable = 0; variable < 3; ++variable) {
      if (count(s, variable) < count(t, variable)) return false;
    }
    if (terms.size(s) != terms.size(t)) return terms.size(s) > terms.size(t);
    if (terms.symbol(s) != terms.symbol(t)) return terms.symbol(s) > terms.symbol(t);
    const auto [left, right] = std::ranges::mismatch(terms[s], terms[t]);
    return kbo(*left, *right);
  }

  [[nodiscard]] bool lpo(Term s, Term t) const {
    if (s == t || s.is_variable()) return false;
    if (std::ranges::any_of(terms[s], [&](Term part) { return part == t || lpo(part, t); }))
      return true;
    if (t.is_variable() || !std::ranges::all_of(terms[t], [&](Term part) { return lpo(s, part); }))
      return false;
    if (terms.symbol(s) != terms.symbol(t)) return terms.symbol(s) > terms.symbol(t);
    const auto [left, right] = std::ranges::mismatch(terms[s], terms[t]);
    return lpo(*left, *right);
  }
};

}  // namespace

TEST_CASE("KBO and LPO agree with their definitions, also against an unbuilt instance") {
  for (const std::string kind : {"kbo", "lpo"}) {
    Dice dice(3);
    Texts texts;
    for (int i = 0; i < 120; ++i)
      texts.push_back("p(g(" + dice.term(2) + "," + dice.term(2) + "))");
    for (int i = 0; i < 60; ++i) texts.push_back("p(" + dice.term(3) + ")");
    Lab lab(texts, "order=" + kind);
    lab.settle();
    const PlainOrders plain{lab.workspace.terms};
    const auto greater = [&](Term s, Term t) {
      return kind == "kbo" ? plain.kbo(s, t) : plain.lpo(s, t);
    };
    for (std::size_t i = 0; i < texts.size(); ++i) {
      for (std::size_t j = 0; j < texts.size(); ++j) {
        const Term s = lab.argument(i);
        const Term t = lab.argument(j);
        REQUIRE(lab.workspace.ordering.greater(s, t) == greater(s, t));
        const std::array bindings{lab.argument(120 + dice.below(60)), Term::variable(dice.below(3)),
                                  Term::variable(0)};
        REQUIRE(lab.workspace.ordering.greater_than_instance(s, t, bindings.data()) ==
                greater(s, instantiate(lab.workspace.terms, t, bindings.data())));
      }
    }
  }
}

TEST_CASE("ground literals are totally ordered, with equations lowest") {
  Lab lab({"a = b", "a != b", "f(a) = a", "f(a) = b", "f(a) != a", "p(a)", "~p(a)", "p(b)"});
  lab.settle();
  for (const Clause* left : lab.clauses) {
    for (const Clause* right : lab.clauses) {
      CHECK(lab.workspace.ordering.greater((*left)[0], (*right)[0]) == (left->id > right->id));
    }
  }
}
