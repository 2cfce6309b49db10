// A whole proof, from the statements of a theory to the empty clause. The clausifier writes its
// first lines, TSTP is its text, and the checker reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

// The rules that lead to clauses. Those that work on clauses are named by rule_name().
namespace rules {

inline constexpr std::string_view input = "input";
// The negation of the conjunction of the parents: all the conjectures, or one question.
inline constexpr std::string_view negate_goal = "negate_goal";
// ∀x (d(x) ↔ F), with a new predicate d.
inline constexpr std::string_view definition = "definition";
// The first parent, with subformulas replaced by the names that the other parents give them.
inline constexpr std::string_view name_parts = "name_parts";
// One direction of an equivalence, under universal quantifiers and conditions.
inline constexpr std::string_view one_direction = "one_direction";
// The parent, simplified until no truth constant is part of it.
inline constexpr std::string_view remove_constants = "remove_constants";
// Negation normal form.
inline constexpr std::string_view nnf = "nnf";
// Quantifiers moved inward.
inline constexpr std::string_view miniscope = "miniscope";
// Existential variables replaced by new functions, and universal ones renamed apart.
inline constexpr std::string_view skolemize = "skolemize";
// One clause of the conjunctive normal form.
inline constexpr std::string_view distribute = "distribute";

}  // namespace rules

enum class LineId : std::uint32_t {};

constexpr std::uint32_t index_of(LineId id) { return static_cast<std::uint32_t>(id); }

struct Line {
  std::string rule;
  Formula formula = truth;  // its free variables are universal
  std::vector<LineId> parents;
  bool is_clause = false;
  std::vector<SymbolId> new_symbols;     // for the reader: the checker finds them itself
  std::optional<StatementId> statement;  // of an input line, if known

  // If it was read from a file.
  std::string name;
  std::size_t offset = 0;
};

// Parents come before their children.
struct Proof {
  std::vector<Line> lines;

  const Line& operator[](LineId id) const { return lines[index_of(id)]; }

  LineId add(Line line) {
    lines.push_back(std::move(line));
    return LineId{static_cast<std::uint32_t>(lines.size() - 1)};
  }
};

}  // namespace entail::prover
