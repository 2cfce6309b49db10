#include <doctest/doctest.h>

#include <set>

#include "engine/prover/check/matching.hpp"
#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/index/fingerprint_index.hpp"
#include "engine/prover/unify/substitution.hpp"
#include "tests/engine/prover/saturation/lab.hpp"

using namespace entail;
using namespace entail::prover;
using namespace entail::prover::testing;

namespace {

bool match(const TermStore& terms, Term pattern, Term term, std::array<Term, 3>& bindings) {
  if (pattern.is_variable()) {
    Term& binding = bindings[pattern.variable_number()];
    return !binding ? (binding = term, true) : binding == term;
  }
  return !term.is_variable() && terms.symbol(pattern) == terms.symbol(term) &&
         std::ranges::equal(terms[pattern], terms[term], [&](Term left, Term right) {
           return match(terms, left, right, bindings);
         });
}

bool generalises(const TermStore& terms, Term pattern, Term term) {
  std::array<Term, 3> bindings;
  return match(terms, pattern, term, bindings);
}

// Pairs each literal of `general` with a literal of its own in `specific`.
bool subsumes(TermStore& terms, std::span<const Literal> general, const Literals& specific,
              std::array<Term, 3> bindings = {}) {
  if (general.empty()) return true;
  for (std::size_t i = 0; i < specific.size(); ++i) {
    if (general[0].positive() != specific[i].positive()) continue;
    for (const Literal target : check::orientations(terms, specific[i])) {
      std::array<Term, 3> extended = bindings;
      if (!match(terms, general[0].atom(), target.atom(), extended)) continue;
      Literals rest = specific;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      if (subsumes(terms, general.subspan(1), rest, extended)) return true;
    }
  }
  return false;
}

Texts random_terms(std::uint64_t seed, int count) {
  Dice dice(seed);
  Texts texts;
  for (int i = 0; i < count; ++i) {
    texts.push_back(i % 8 == 0 ? "p(" + dice.term(2) + ")"
                               : "p(g(" + dice.term(2) + "," + dice.term(3) + "))");
  }
  return texts;
}

}  // namespace

TEST_CASE("the code tree finds the generalisations that a scan finds, after removals too") {
  Lab lab(random_terms(4, 400));
  CodeTree tree(lab.workspace.terms, lab.workspace.budget);
  std::vector<CodeTree::Entry> entries;
  for (std::uint32_t i = 0; i < 400; ++i) {
    entries.push_back(tree.insert(lab.argument(i), i, i));
    if (i % 3 == 2) tree.remove(std::exchange(entries[i / 2], CodeTree::Entry::none));
  }
  for (std::uint32_t query = 0; query < 400; ++query) {
    const std::uint32_t min_rank = query % 2 == 0 ? 0 : query;
    std::set<std::uint32_t> found;
    tree.find(lab.argument(query), min_rank, [&](std::uint32_t value, const Term* bindings) {
      REQUIRE(instantiate(lab.workspace.terms, lab.argument(value), bindings) ==
              lab.argument(query));
      if (value >= min_rank) found.insert(value);
      return false;
    });
    std::set<std::uint32_t> expected;
    for (std::uint32_t i = min_rank; i < 400; ++i) {
      if (entries[i] != CodeTree::Entry::none &&
          generalises(lab.workspace.terms, lab.argument(i), lab.argument(query))) {
        expected.insert(i);
      }
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("the code tree subsumes and resolves exactly when a scan does") {
  Dice dice(5);
  Texts texts;
  for (int i = 0; i < 80; ++i)
    texts.push_back(dice.literal(1, true) + " | " + dice.clause(2, 1, true));
  for (int i = 0; i < 600; ++i) texts.push_back(dice.clause(6, 2, true));
  Lab lab(texts);
  TermStore& terms = lab.workspace.terms;
  CodeTree tree(terms, lab.workspace.budget);
  const auto stored = std::span(lab.clauses).first(60);
  for (std::uint32_t i = 0; i < stored.size(); ++i) tree.insert(stored[i]->literals(), i);
  const auto scan = [&](const Literals& query) {
    return std::ranges::any_of(
        stored, [&](const Clause* clause) { return subsumes(terms, clause->literals(), query); });
  };
  std::array<int, 3> seen{};
  for (const Clause* clause : lab.clauses) {
    Literals query(clause->literals().begin(), clause->literals().end());
    const auto found = tree.find(query, 9, true);
    ++seen[!found ? 0 : found->resolved ? 1 : 2];
    REQUIRE((found && !found->resolved) == scan(query));
    if (found) {
      if (found->resolved) query[*found->resolved] = ~query[*found->resolved];
      REQUIRE(subsumes(terms, stored[found->value]->literals(), query));
      continue;
    }
    for (Literal& literal : query) {
      literal = ~literal;
      REQUIRE_FALSE(scan(query));
      literal = ~literal;
    }
  }
  CHECK(std::ranges::min(seen) > 20);
}

TEST_CASE("the fingerprint index misses no partner, and offers few others") {
  Lab lab(random_terms(6, 900));
  TermStore& terms = lab.workspace.terms;
  FingerprintIndex index(terms, lab.workspace.budget);
  for (std::size_t i = 0; i < 900; ++i) {
    lab.clauses[i]->state = i % 5 == 0 ? ClauseState::retired : ClauseState::active;
    index.insert(lab.argument(i), {lab.clauses[i]});
  }
  Substitution unifier(terms, lab.workspace.budget);
  unifier.reserve(3);
  std::vector<FingerprintIndex::Candidate> candidates;
  for (const Retrieval retrieval : {Retrieval::unifiable, Retrieval::instances}) {
    std::size_t offered = 0;
    std::size_t related = 0;
    for (std::size_t query = 0; query < 100; ++query) {
      std::set<const Clause*> found;
      index.retrieve(lab.argument(query), retrieval, candidates);
      for (const auto candidate : candidates) {
        for (const Occurrence& occurrence : index.occurrences(candidate))
          found.insert(occurrence.clause);
      }
      offered += found.size();
      for (std::size_t i = 0; i < 900; ++i) {
        const bool wanted =
            retrieval == Retrieval::instances
                ? generalises(terms, lab.argument(query), lab.argument(i))
                : unifier.unify(lab.argument(query), Bank::first, lab.argument(i), Bank::second);
        if (!wanted) continue;
        ++related;
        REQUIRE(found.contains(lab.clauses[i]) == (i % 5 != 0));
      }
    }
    CHECK(offered < 2 * related);
  }
}
