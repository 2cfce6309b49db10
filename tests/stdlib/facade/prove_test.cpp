#include "entail/prove.hpp"

#include <doctest/doctest.h>

#include <thread>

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

}  // namespace
}  // namespace entail
