// The settings that decide what Prolog text means. Strictness comes from Heap::iso.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/term/heap.hpp"
#include "parser/prolog/operators.hpp"

namespace entail::prolog {

// The ways in which a term can stand for text.
enum class TextType : std::uint8_t { codes, chars, atom, string };

std::string_view name_of(TextType type);
std::optional<TextType> text_type_named(std::string_view name);

// `text` is UTF-8. A list ends in `tail`.
Cell make_text(Heap& heap, TextType type, std::string_view text, Cell tail = atom::nil);

struct Syntax {
  // The standard operators and flags for the heap's mode.
  explicit Syntax(Heap& heap);
  // Sees the parent's operators, and starts with a copy of its flags.
  explicit Syntax(const Syntax* parent);

  OperatorTable operators;
  TextType double_quotes;
  TextType back_quotes;
};

}  // namespace entail::prolog
