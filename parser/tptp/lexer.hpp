// The tokens of TPTP.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "parser/source/source.hpp"

namespace entail::tptp {

enum class TokenKind : std::uint8_t {
  end,
  word,      // starts with a small letter
  variable,  // starts with a capital
  quoted,    // 'in single quotes'
  distinct,  // "in double quotes"
  dollar,    // $true, $$system
  number,
  sign,  // a connective or punctuation
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string_view text;  // as written, quotes included
};

// Holds the next token. Members that report faults throw Error.
class Lexer {
 public:
  explicit Lexer(const Source& source);

  [[nodiscard]] const Token& peek() const { return next_; }
  Token take();

  [[nodiscard]] bool at(std::string_view sign) const { return next_.text == sign; }
  bool accept(std::string_view sign) { return at(sign) && (take(), true); }
  void expect(std::string_view sign) {
    if (!accept(sign)) fail_expecting("'" + std::string(sign) + "'");
  }

  // Skips to the next comma or closing bracket that is in no bracket of its own.
  void skip_item();

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::size_t offset_of(const Token& token) const {
    return static_cast<std::size_t>(token.text.data() - source_.text().data());
  }

  [[noreturn]] void fail(const Token& token, std::string message) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  Token scan(std::size_t offset) const;

  const Source& source_;
  Token next_;
};

// What stands between the quotes of a token, with escapes resolved.
std::string unquote(std::string_view token);

// Whether all of `text` is one token of that kind.
bool is_word(std::string_view text);
bool is_variable(std::string_view text);

}  // namespace entail::tptp
