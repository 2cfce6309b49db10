// Sets up the parts of a saturation from clauses in TPTP notation, and from random ones.
#pragma once

#include <string>
#include <vector>

#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/saturation/workspace.hpp"

namespace entail::prover::testing {

using Texts = std::vector<std::string>;

// A clause that begins with '?' is a goal.
struct Parsed {
  explicit Parsed(const Texts& clauses);

  // Empty if the checker accepts the refutation.
  std::string fault_in(const Refutation& refutation);

  Theory theory;
  Clausifier clausifier;
};

struct Lab {
  // Symbols that appear later are greater, unless the strategy says otherwise.
  explicit Lab(const Texts& texts, const std::string& strategy = "");

  void settle() { workspace.settle_ordering(clauses); }

  // The argument at `position` of the first atom of a clause.
  [[nodiscard]] Term argument(std::size_t clause, std::uint32_t position = 0) const {
    return workspace.terms[(*clauses[clause])[0].atom()][position];
  }

  // The same text for all variants of a short clause.
  [[nodiscard]] std::string text(std::span<const Literal> literals) const;
  [[nodiscard]] Texts texts(std::span<Clause* const> some) const;

  Parsed parsed;
  Workspace workspace;
  std::vector<Clause*> clauses;
};

// As Lab::text writes them, sorted and without repeats.
Texts variants(const Texts& clauses);
Texts as_set(Texts texts);

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(scramble(rolls_++, seed_) % bound);
  }
  std::string term(int depth);
  std::string literal(int depth, bool equations);
  std::string clause(std::uint32_t max_length, int depth, bool equations);
  std::string strategy();

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

}  // namespace entail::prover::testing
