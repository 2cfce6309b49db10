#include <doctest/doctest.h>

#include <atomic>

#include "engine/prover/portfolio/schedule.hpp"
#include "engine/prover/portfolio/solve.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

const Texts boolean_group{"m(e,X) = X", "m(i(X),X) = e", "m(m(X,Y),Z) = m(X,m(Y,Z))", "m(X,X) = e",
                          "?m(a,b) != m(b,a)"};

// Its models are infinite, and the lemmas of this Hilbert system never run out.
const Texts endless{"t(i(X,i(Y,X)))",
                    "t(i(i(X,i(Y,Z)),i(i(X,Y),i(X,Z))))",
                    "~t(i(X,Y)) | ~t(X) | t(Y)",
                    "?~t(i(i(i(a,b),a),a))",
                    "s(X) != z",
                    "s(X) != s(Y) | X = Y"};

void mark_answers(Parsed& parsed) {
  const SymbolId plain = parsed.theory.signature.find("ans", 1, SymbolKind::predicate).value();
  const SymbolId answer =
      parsed.theory.signature.fresh("answer", 1, SymbolKind::predicate, SymbolOrigin::answer);
  for (InputClause& clause : parsed.theory.clauses) {
    for (Literal& literal : clause.literals) {
      if (parsed.theory.terms.symbol(literal.atom()) != plain) continue;
      literal = {parsed.theory.terms.make(answer, parsed.theory.terms.arguments(literal.atom())),
                 true};
    }
  }
}

}  // namespace

TEST_CASE("every slice of every schedule is a strategy") {
  for (const ProblemClass kind : {ProblemClass::unit_equality, ProblemClass::no_equality,
                                  ProblemClass::equality, ProblemClass::large}) {
    for (const Slice& slice : tuned_slices(kind)) {
      CHECK((slice.strategy == model_finder_slice || parse_strategy(slice.strategy)));
    }
  }
}

TEST_CASE("the portfolio proves and disproves with any number of jobs") {
  for (const unsigned jobs : {1U, 3U}) {
    Parsed theorem(boolean_group);
    const Solution proved = solve(theorem.theory, {.jobs = jobs});
    REQUIRE(proved.verdict == Verdict::unsatisfiable);
    CHECK(theorem.fault_in(proved.refutations.at(0)) == "");
    CHECK_FALSE(proved.exhaustion);

    Parsed open({endless[0], endless[1], endless[2], endless[3]});
    const Solution disproved = solve(open.theory, {.jobs = jobs});
    CHECK(disproved.verdict == Verdict::satisfiable);
    CHECK(disproved.model);
  }
}

TEST_CASE("each limit ends a run undecided") {
  for (const unsigned jobs : {1U, 2U}) {
    const auto ended_by = [&](const Limits& limits) {
      Parsed parsed(endless);
      const Solution solution = solve(parsed.theory, {.limits = limits, .jobs = jobs});
      CHECK(solution.verdict == Verdict::unknown);
      return solution.exhaustion;
    };
    const std::atomic<bool> cancelled = true;
    CHECK(ended_by({.ticks = 2'000'000}) == Exhaustion::ticks);
    CHECK(ended_by({.deadline = wall_seconds() + 0.02}) == Exhaustion::time);
    CHECK(ended_by({.bytes = 20'000}) == Exhaustion::memory);
    CHECK(ended_by({.cancelled = &cancelled}) == Exhaustion::cancelled);
  }
}

TEST_CASE("the effort for a table of facts grows with its size") {
  constexpr int size = 15'000;
  Texts path{"r(n0)", "~r(X) | ~e(X,Y) | r(Y)", "?~r(n" + std::to_string(size) + ")"};
  for (int i = 0; i < size; ++i)
    path.push_back("e(n" + std::to_string(i) + ",n" + std::to_string(i + 1) + ")");
  Parsed parsed(path);
  CHECK(solve(parsed.theory, {.limits = {.ticks = 1500 * size}}).verdict == Verdict::unsatisfiable);
}

TEST_CASE("an atom beyond the size limit ends the run, and is reported") {
  std::string wide = "a";
  for (int i = 0; i < 17'000; ++i) wide += ",a";
  Parsed parsed({"p(X)", "?~p(f(" + wide + "))"});
  const Solution solution = solve(parsed.theory, {});
  CHECK(solution.verdict == Verdict::unknown);
  CHECK(solution.has_oversized_atom);
}

TEST_CASE("a run with one job repeats exactly") {
  const auto effort = [] {
    Parsed parsed(endless);
    const Progress done = solve(parsed.theory, {.limits = {.ticks = 8'000'000}}).effort;
    return std::tuple(done.slices, done.generated, done.ticks);
  };
  CHECK(effort() == effort());
}

TEST_CASE("answers are found one at a time or all together") {
  const auto ask = [](const Texts& clauses, std::size_t wanted) {
    Parsed parsed(clauses);
    mark_answers(parsed);
    return solve(parsed.theory, {.max_answers = wanted});
  };
  const Texts three{"p(a)", "p(b)", "q(c)", "p(X) | ~q(X)", "?~p(X) | ans(X)"};
  CHECK(ask(three, 1).refutations.size() == 1);
  CHECK_FALSE(ask(three, 2).all_answers);
  CHECK(ask(three, 9).refutations.size() == 3);
  CHECK(ask(three, 9).all_answers);
  CHECK(ask({"p(a) | p(b)", "?~p(X) | ans(X)"}, 9).refutations.at(0).steps.back().literals.size() ==
        2);
  CHECK(ask({"q(a)", "?~p(X) | ans(X)"}, 9).verdict == Verdict::satisfiable);
}
