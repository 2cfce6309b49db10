#include "engine/proof/derivation.hpp"

#include <doctest/doctest.h>

namespace entail {

TEST_CASE("a derivation counts shared steps and finds its conclusions") {
  Derivation proof;
  const StepId p = proof.add({.conclusion = "p", .role = StepRole::given});
  const StepId q = proof.add({.conclusion = "q", .premises = {p}});
  const StepId r = proof.add({.conclusion = "r", .premises = {p, q}});
  CHECK(proof.use_counts() == std::vector<std::uint32_t>{2, 1, 0});
  CHECK(proof.conclusions() == std::vector{r});
  CHECK(name_of(proof[p].role) == "given");
  CHECK(Derivation().conclusions().empty());
}

}  // namespace entail
