// The tokens of first-order logic as people type it, or paste it from slides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/prover/formula/builder.hpp"
#include "parser/source/source.hpp"

namespace entail::textbook {

enum class TokenKind : std::uint8_t {
  end,
  line_end,
  name,
  quoted,
  number,
  forall,
  exists,
  negation,
  infix,
  truth,
  falsity,
  equal,
  unequal,
  open,
  close,
  comma,
  stop,
  colon,
  goal,
  bullet,
  unknown,
};

struct Token {
  TokenKind kind = TokenKind::end;
  prover::Infix infix{};
  bool spaced = false;       // from the token before it
  std::uint32_t offset = 0;  // in the source
  std::string text;          // full-width, italic and subscript letters in their plain form
};

// The last token is `end`. Words such as "and" stay names: their place decides what they are.
// Throws Error.
std::vector<Token> tokenize(const Source& source, prover::Meter& meter);

// Of ASCII only, whatever the locale.
std::string in_small_letters(std::string word);

// What a name means where it is a keyword, in any case; `name` if it is none.
Token as_keyword(const Token& token);

}  // namespace entail::textbook
