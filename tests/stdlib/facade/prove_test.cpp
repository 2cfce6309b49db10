#include "entail/prove.hpp"

#include <doctest/doctest.h>

#include <pthread.h>

#include <algorithm>
#include <limits>
#include <thread>

#include "tests/support/logic.hpp"

namespace entail {
namespace {

const LogicText fido{"fido.fol",
                     "∀x (AT(John, x) → AT(Fido, x))\nAT(John, School)\n?- ∃x AT(Fido, x)\n"};

TEST_CASE("a result has the answers as data, and a proof that can be checked") {
  const ProveResult result = prove(fido, {.max_answers = 5, .format = ProofFormat::tstp}).at(0);
  CHECK(result.status == ProofStatus::theorem);
  CHECK(result.variables == std::vector<std::string>{"x"});
  CHECK(result.answers == std::vector<ProofAnswer>{{{"School"}}});
  CHECK(result.all_answers);
  CHECK(check_proof(fido, {"proof", result.report}).proved == std::vector{ProofStatus::theorem});
}

TEST_CASE("faulty input and cancellation are results of prove, and errors of the other calls") {
  const LogicText faulty{"bad.p", "fof(a, axiom, p &)."};
  CHECK(prove(faulty).at(0).fault.value().position == SourcePosition{1, 18});
  CHECK_THROWS_AS(clause_form(faulty), Error);
  const std::atomic<bool> cancelled = true;
  CHECK(prove(fido, {.limits = {.cancelled = &cancelled}}).at(0).status ==
        ProofStatus::interrupted);
  CHECK_THROWS_AS(clause_form(fido, {}, {.cancelled = &cancelled}), LimitError);
}

TEST_CASE("calls in two threads give the same report") {
  std::string other;
  std::thread thread([&] { other = prove(fido).at(0).report; });
  const std::string own = prove(fido).at(0).report;
  thread.join();
  CHECK(own == other);
}

TEST_CASE("the deepest terms need no stack of the caller") {
  const auto prove_deep = [](void* status) -> void* {
    const auto nested = [](const std::string& leaf) {
      return test::repeated("f(", 16'000) + leaf + test::repeated(")", 16'000);
    };
    const std::string text = "P(" + nested("x") + ")\na = b\n?- P(" + nested("a") + ")";
    *static_cast<ProofStatus*>(status) = prove({"deep.fol", text}).at(0).status;
    return nullptr;
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  pthread_t thread{};
  ProofStatus status = ProofStatus::gave_up;
  REQUIRE(pthread_create(&thread, &small, prove_deep, &status) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
  CHECK(status == ProofStatus::theorem);
}

TEST_CASE("endless answers are listed only as far as the limits allow") {
  const LogicText numbers{"numbers.fol", "N(O)\nN(x) → N(successor(x))\n?- ∃x N(x)"};
  const auto all = [&](const LogicLimits& limits) {
    const ProveResult result =
        prove(numbers, {.limits = limits, .max_answers = std::numeric_limits<std::size_t>::max()})
            .at(0);
    CHECK(result.status == ProofStatus::theorem);
    CHECK_FALSE(result.all_answers);
    CHECK(result.report.contains("There may be other answers"));
    return result.report.size();
  };
  // All that can be found would take over a gigabyte.
  CHECK(all({.seconds = 0.2}) < 200'000'000);
  CHECK(all({.seconds = 0.5, .bytes = 6'000'000}) < 6'000'000);
}

TEST_CASE("a deep nest of quantified equivalences gives four clauses a level") {
  constexpr std::size_t depth = 2'000;
  const std::string text = test::repeated("∀x (P(x) ↔ ", depth) + "Q" + test::repeated(")", depth);
  CHECK(std::ranges::count(clause_form({"nest.fol", text}), '\n') < 5 * depth);
}

}  // namespace
}  // namespace entail
