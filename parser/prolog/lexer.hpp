// Splits Prolog text into tokens. It finds only their extents; literals.hpp gives their values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "parser/prolog/characters.hpp"
#include "parser/prolog/scanner.hpp"
#include "parser/prolog/syntax_error.hpp"

namespace entail::prolog {

// Those up to `open_curly` can start a term.
enum class TokenKind : std::uint8_t {
  name,
  quoted_name,
  variable,
  integer,         // decimal, perhaps in groups
  based_integer,   // 0xFF or 16'FF
  character_code,  // 0'a
  floating,
  double_quoted,
  back_quoted,
  open,
  open_list,
  open_curly,
  close,
  close_list,
  close_curly,
  comma,
  bar,
  full_stop,
  end_of_text,
  error,
};

struct Token {
  TokenKind kind = TokenKind::end_of_text;
  bool after_layout = false;
  bool verbatim = false;  // quoted printable ASCII that stands for itself
  Fault fault = Fault::illegal_character;
  const char* begin = nullptr;
  const char* end = nullptr;

  [[nodiscard]] std::string_view text() const { return {begin, end}; }
  [[nodiscard]] bool starts_term() const { return kind <= TokenKind::open_curly; }
  [[nodiscard]] bool is_name() const { return kind <= TokenKind::quoted_name; }
  [[nodiscard]] bool is_number() const {
    return kind >= TokenKind::integer && kind <= TokenKind::floating;
  }
  [[nodiscard]] bool is_quoted() const {
    return kind == TokenKind::quoted_name || kind == TokenKind::double_quoted ||
           kind == TokenKind::back_quoted;
  }
  [[nodiscard]] bool ends_clause() const {
    return kind == TokenKind::full_stop || kind == TokenKind::end_of_text;
  }
};

// Copy one to look further ahead.
class Lexer {
 public:
  Lexer() = default;
  Lexer(std::string_view text, bool iso, Input input)
      : end_(text.data() + text.size()), iso_(iso), input_(input) {
    token_.end = text.data();
    advance();
  }

  [[nodiscard]] const Token& token() const { return token_; }
  void advance();
  // True if "(" comes directly after the current token.
  [[nodiscard]] bool before_arguments() const { return token_.end != end_ && *token_.end == '('; }
  // True if the current token is "-" and a digit comes directly after it.
  [[nodiscard]] bool at_negative_number() const {
    return token_.text() == "-" && token_.end != end_ && is_decimal_digit(*token_.end);
  }

 private:
  class Rules;

  Token token_;
  const char* end_ = nullptr;
  bool iso_ = false;
  Input input_ = Input::whole;
};

}  // namespace entail::prolog
