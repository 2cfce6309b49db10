// Gives names to the subformulas that would multiply the number of clauses, so that the clause
// form stays linear in size. A name is defined only in the directions in which it is used
// (Plaisted and Greenbaum), and only where counting clauses shows a need (Boy de la Tour).
#pragma once

#include <cstdint>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

// Where a subformula stands: under an even number of negations, an odd one, or in an equivalence.
struct Polarity {
  bool positive = false;
  bool negative = false;

  void include(Polarity other) {
    positive = positive || other.positive;
    negative = negative || other.negative;
  }

  // The polarity of an operand of a formula that has this one.
  [[nodiscard]] Polarity of_operand(Connective connective, std::size_t position) const {
    if (connective == Connective::equivalence) return {true, true};
    const bool flips = connective == Connective::negation ||
                       (connective == Connective::implication && position == 0);
    return flips ? Polarity{negative, positive} : *this;
  }
};

// ∀variables (head ↔ body), of which `polarity` says which directions are needed.
struct Definition {
  std::vector<Term> variables;
  Formula head;
  Formula body;
  Polarity polarity;
};

struct Named {
  Formula formula;
  std::vector<Definition> definitions;  // a body uses only earlier names
};

// No distribution in the result, or in a definition, gives more than `limit` clauses.
Named name_subformulas(Theory& theory, Formula formula, std::uint32_t limit, Meter& meter);

}  // namespace entail::prover
