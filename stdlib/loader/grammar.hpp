// Translates grammar rules to clauses. An empty result means that an error was raised.
#pragma once

#include <optional>

#include "engine/term/heap.hpp"

namespace entail {

// `rule` is Head --> Body.
std::optional<Cell> translate_grammar_rule(Heap& heap, Cell rule);

// The goal that is true when `body` describes the list from `before` to `after`.
std::optional<Cell> translate_grammar_body(Heap& heap, Cell body, Cell before, Cell after);

// True if a body just names a nonterminal, which is then called with two more arguments.
bool is_nonterminal(Cell body);

}  // namespace entail
