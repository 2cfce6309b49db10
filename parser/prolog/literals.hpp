// Numbers and quoted text: from tokens to values, and from values back to text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/term/heap.hpp"
#include "parser/prolog/lexer.hpp"

namespace entail::prolog {

struct Flaw {
  Fault fault;
  const char* at;
};

// Sets `text` to what a quoted token stands for.
std::optional<Flaw> unquote(const Token& token, bool iso, std::string& text);

// Sets `value` to that of a number token.
std::optional<Flaw> evaluate_number(Heap& heap, const Token& token, bool negative, Cell& value);

void append_escape(std::string& out, char32_t code, bool iso);
void append_quoted(std::string& out, std::string_view text, char quote, bool iso);

// With the fewest digits that read back to the same value.
void append_float(std::string& out, double value);
void append_number(std::string& out, Cell number);

}  // namespace entail::prolog
