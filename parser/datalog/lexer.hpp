// The tokens of Soufflé's Datalog.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "parser/source/source.hpp"

namespace entail::datalog {

struct Place {
  const Source* source = nullptr;
  std::size_t offset = 0;

  [[noreturn]] void fail(std::string message) const { source->fail(offset, std::move(message)); }

  // For what Soufflé has and entail has not.
  [[noreturn]] void refuse(std::string_view feature) const {
    fail(std::string(feature) + " is not supported");
  }
};

struct Token {
  // A stray character is a fault only if it reaches the parser: #if 0 may hide any text.
  enum class Kind : std::uint8_t { name, integer, real, string, mark, stray, end };

  Kind kind = Kind::end;
  bool starts_line = false;
  bool follows_space = false;
  std::string_view text;  // as written, with any quotes
  Place place;

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
};

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(&source) { advance(); }

  [[nodiscard]] const Token& peek() const { return next_; }
  Token take();

 private:
  void advance();

  const Source* source_;
  std::size_t offset_ = 0;
  Token next_;
};

[[noreturn]] void refuse_stray(const Token& token);

// The characters that a string token stands for.
std::string unquote(std::string_view quoted);

}  // namespace entail::datalog
