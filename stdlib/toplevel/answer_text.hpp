// An answer as the user sees it: equations in the query's own variable names, then the constraints
// that remain. Read back as a goal, the text has the same solution.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/backward/machine.hpp"
#include "stdlib/facade/term_bridge.hpp"

namespace entail {

inline bool is_shown(const NamedCell& variable) { return !variable.name.starts_with('_'); }

// The values of a query's variables, with their attributes turned into goals.
struct Residue {
  std::vector<NamedCell> variables;
  std::vector<Cell> goals;
};

struct AnswerStyle {
  std::string_view separator;
  std::size_t most_bytes = 0;  // of each value; 0 is no limit
};

struct AnswerText {
  std::string text;
  bool was_cut = false;
};

// Both give nothing if an error was raised.
std::optional<Residue> residue_of(Machine& machine, std::span<const NamedCell> variables);
std::optional<AnswerText> answer_text(Machine& machine, std::span<const NamedCell> variables,
                                      const AnswerStyle& style);

}  // namespace entail
