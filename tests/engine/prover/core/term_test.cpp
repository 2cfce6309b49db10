#include <doctest/doctest.h>

#include <map>

#include "engine/prover/core/term.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

TEST_CASE("equal terms have one handle, as in a map from their structure") {
  TermStore terms;
  Dice dice(1);
  std::vector<Term> pool{Term::variable(0), Term::variable(40)};
  std::map<std::pair<SymbolId, std::vector<Term>>, Term> known;
  for (int i = 0; i < 30000; ++i) {
    const SymbolId symbol{1 + dice.below(5)};
    std::vector<Term> arguments(index_of(symbol) % 3);
    for (Term& argument : arguments) argument = pool[dice.below(1 + dice.below(pool.size()))];
    const Term term = terms.make(symbol, arguments);
    const auto [entry, is_new] = known.try_emplace({symbol, arguments}, term);
    REQUIRE(entry->second == term);
    REQUIRE(std::ranges::equal(terms.arguments(term), arguments));
    if (is_new) pool.push_back(term);
  }
  CHECK(terms.count() == known.size());

  TermStore copy = terms;
  for (const auto& [structure, term] : known)
    REQUIRE(copy.make(structure.first, structure.second) == term);
}

TEST_CASE("a fresh symbol avoids the names in use") {
  Signature signature;
  const SymbolId taken = signature.intern("sk1", 1, SymbolKind::function);
  CHECK(signature.intern("sk1", 1, SymbolKind::function) == taken);
  CHECK(signature.intern("sk1", 2, SymbolKind::function) != taken);
  CHECK(signature[signature.fresh("sk", 0, SymbolKind::function, SymbolOrigin::skolem)].name ==
        "sk2");
}
