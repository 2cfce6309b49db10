#include <doctest/doctest.h>

#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

// Whether the goal sets off an alarm on 8 MiB held outside the stacks. Otherwise it must succeed.
bool holds_too_much(std::string_view text) {
  Machine m;
  install_builtins(m);
  const Cell ball = m.make_atom("too_much");
  m.set_alarm({.bytes = 8uz << 20, .ball = StoredTerm(m, ball)});
  const Cell goal = m.new_variable();
  const Cell read = m.make_compound("term_to_atom", {goal, m.make_atom(text)});
  const Outcome outcome = m.solve_once(m.database().user(), m.make_compound(",", {read, goal}));
  if (outcome.succeeded()) return false;
  REQUIRE(outcome.was_raised());
  REQUIRE(m.text(deref(m.ball).atom()) == "too_much");
  return true;
}

TEST_CASE("an alarm bounds the memory that is held outside the stacks") {
  CHECK(holds_too_much("forall(between(1, 1000000, N), assertz(f(N)))"));
  CHECK(holds_too_much("forall(between(1, 1000000, N), (atom_concat(m, N, M), M:true))"));
  CHECK(holds_too_much("findall(N, between(1, 1000000, N), _)"));
  CHECK(holds_too_much("table(t/1 as dynamic), assertz((t(N) :- between(1, 1000000, N))), t(_)"));
}

TEST_CASE("garbage does not count as held") {
  CHECK_FALSE(holds_too_much("forall(between(1, 400000, N), (assertz(f(g(N))), retract(f(_))))"));
  CHECK_FALSE(holds_too_much("forall(between(1, 400000, N), atom_concat(a, N, _))"));
}

}  // namespace
}  // namespace entail
