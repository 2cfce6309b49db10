// Clause form by the plain route of the textbook, which keeps every intermediate formula.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

inline constexpr std::array<std::string_view, 9> textbook_step_titles{
    "remove implications",
    "move negation inward",
    "give each quantifier its own variable",
    "move the quantifiers to the front",
    "Skolemize",
    "distribute into conjunctive normal form",
    "drop the universal quantifiers",
    "split into clauses",
    "rename the clauses apart",
};

struct TextbookSteps {
  std::vector<Formula> formulas;  // after each of the first seven steps
  std::vector<Literals> split;
  std::vector<Literals> clauses;

  // The next step would have made the formula explode. The later members are then empty.
  [[nodiscard]] bool stopped_short() const { return formulas.size() < 7; }
};

// The clauses of all the formulas that one object converts are renamed apart.
class TextbookClausifier {
 public:
  TextbookClausifier(Theory& theory, Meter& meter) : theory_(theory), meter_(meter) {}

  // Free variables are universal. Throws OutOfBudget.
  TextbookSteps convert(Formula formula);

 private:
  struct Quantifier {
    Connective kind;
    Term variable;
  };

  [[nodiscard]] double size_without_implications(Formula formula) const;
  Formula remove_implications(Formula formula);
  Formula rectify(Formula formula);
  Formula extract_quantifiers(Formula formula, std::vector<Quantifier>& prefix);
  Formula skolemize(Formula matrix, std::vector<Quantifier>& prefix);
  SymbolId skolem_symbol(std::uint32_t arity);
  Formula prefixed(const std::vector<Quantifier>& prefix, Formula matrix);
  Literals rename_apart(Literals clause);

  Theory& theory_;
  Meter& meter_;
  std::map<std::string, std::uint32_t> last_number_;  // by the letters of a variable
};

}  // namespace entail::prover
