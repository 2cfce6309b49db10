#include "parser/prolog/literals.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "engine/term/number.hpp"
#include "parser/prolog/characters.hpp"
#include "parser/prolog/reader.hpp"
#include "parser/source/utf8.hpp"

namespace entail::prolog {
namespace {

// Reads the inside of a quoted token, whose shape the lexer has checked.
class Unquoter {
 public:
  Unquoter(std::string_view body, char quote, bool iso, std::string& out)
      : body_(body), quote_(quote), iso_(iso), out_(out) {}

  std::optional<Flaw> run() {
    while (at_ < body_.size()) {
      const char* const start = body_.data() + at_;
      if (const std::optional<Fault> fault = step()) return Flaw{*fault, start};
    }
    return std::nullopt;
  }

 private:
  bool skip(std::string_view expected) {
    if (!body_.substr(at_).starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  std::optional<Fault> step() {
    const char byte = body_[at_];
    if (class_of_byte(byte) == CharClass::wide) {
      const std::size_t start = at_;
      utf8::next(body_, at_);
      if (at_ == start + 1) return Fault::illegal_encoding;
      out_ += body_.substr(start, at_ - start);
      return std::nullopt;
    }
    ++at_;
    if (byte == '\\') return escape();
    if (iso_ && (byte < ' ' || byte == '\x7F')) return Fault::illegal_character;
    if (byte == quote_) ++at_;
    if (byte == '\r') skip("\n");
    out_ += byte == '\r' ? '\n' : byte;
    return std::nullopt;
  }

  std::optional<Fault> escape() {
    if (skip("\n") || skip("\r\n") || skip("\r")) {
      while (!iso_ && (skip(" ") || skip("\t"))) {
      }
      return std::nullopt;
    }
    if (digit_value(body_[at_]) < 8) return numeric_escape(8);
    const char letter = body_[at_++];
    if (letter == 'x') return numeric_escape(16);
    if (const std::size_t index = control_letters.find(letter); index != std::string_view::npos) {
      return add('\a' + static_cast<char32_t>(index));
    }
    if (letter == '\\' || letter == '\'' || letter == '"' || letter == '`') return add(letter);
    if (iso_) return Fault::undefined_char_escape;
    switch (letter) {
      case 'e': return add('\x1B');
      case 's': return add(' ');
      case 'u': return unicode_escape(4);
      case 'U': return unicode_escape(8);
      case 'c':
        while (at_ < body_.size() && class_of_byte(body_[at_]) == CharClass::layout) ++at_;
        return std::nullopt;
      default: return Fault::undefined_char_escape;
    }
  }

  // Reads up to `most` digits. The value saturates beyond the range of Unicode.
  char32_t digits(int base, std::size_t most) {
    char32_t code = 0;
    for (; most > 0 && at_ < body_.size() && digit_value(body_[at_]) < base; --most) {
      code = std::min<char32_t>(code * base + digit_value(body_[at_++]), 0x110000);
    }
    return code;
  }

  std::optional<Fault> numeric_escape(int base) {
    const std::size_t start = at_;
    const char32_t code = digits(base, body_.size());
    if (at_ == start || (!skip("\\") && iso_)) return Fault::undefined_char_escape;
    return add(code);
  }

  std::optional<Fault> unicode_escape(std::size_t length) {
    const std::size_t start = at_;
    const char32_t code = digits(16, length);
    if (at_ != start + length) return Fault::undefined_char_escape;
    return add(code);
  }

  std::optional<Fault> add(char32_t code) {
    if (!utf8::is_valid(code)) return Fault::illegal_character_code;
    utf8::append(out_, code);
    return std::nullopt;
  }

  std::string_view body_;
  char quote_;
  bool iso_;
  std::string& out_;
  std::size_t at_ = 0;
};

std::string without_group_marks(std::string_view digits) {
  std::string kept(digits);
  std::erase_if(kept,
                [](char byte) { return digit_value(byte) == 36 && byte != '.' && byte != '-'; });
  return kept;
}

Cell decimal_value(Heap& heap, std::string_view digits, bool negative) {
  constexpr std::size_t always_small = 18;
  if (digits.size() <= always_small) {
    std::int64_t value = 0;
    std::size_t at = 0;
    for (; at < digits.size() && is_decimal_digit(digits[at]); ++at) {
      value = value * 10 + (digits[at] - '0');
    }
    if (at == digits.size()) return Cell::small(negative ? -value : value);
  }
  return parse_integer(heap, without_group_marks(digits), 10, negative);
}

Cell based_value(Heap& heap, std::string_view text, bool negative) {
  const std::size_t mark = text.find_first_not_of("0123456789");
  int base = prefixed_base(text[mark]);
  if (base == 0) std::from_chars(text.data(), text.data() + mark, base);
  return parse_integer(heap, without_group_marks(text.substr(mark + 1)), base, negative);
}

// For a float that is out of range, so that the place of its first digit need not be exact.
bool is_below_one(std::string_view text) {
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
  const double place =
      static_cast<double>(point) - static_cast<double>(mantissa.find_first_not_of("0."));
  const std::string exponent(text.substr(std::min(mantissa.size() + 1, text.size())));
  return place + static_cast<double>(std::strtoll(exponent.c_str(), nullptr, 10)) < 0;
}

// Empty if it is too large.
std::optional<double> float_value(std::string_view text) {
  if (text.ends_with("Inf")) return std::numeric_limits<double>::infinity();
  if (text.ends_with("NaN")) return std::numeric_limits<double>::quiet_NaN();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (stop != text.data() + text.size()) return float_value(without_group_marks(text));
  if (error == std::errc()) return value;
  return is_below_one(text) ? std::optional(0.0) : std::nullopt;
}

// `lexer` stands on a number that must be the last thing in the text.
std::optional<Cell> last_number(Heap& heap, const Lexer& lexer, const char* end, bool negative) {
  const Token& token = lexer.token();
  Cell value = Cell::none();
  if (!token.is_number() || token.end != end || evaluate_number(heap, token, negative, value)) {
    return std::nullopt;
  }
  return value;
}

}  // namespace

std::optional<Flaw> unquote(const Token& token, bool iso, std::string& text) {
  text.clear();
  return Unquoter({token.begin + 1, token.end - 1}, *token.begin, iso, text).run();
}

std::optional<Flaw> evaluate_number(Heap& heap, const Token& token, bool negative, Cell& value) {
  if (token.kind == TokenKind::integer) {
    value = decimal_value(heap, token.text(), negative);
  } else if (token.kind == TokenKind::based_integer) {
    value = based_value(heap, token.text(), negative);
  } else if (token.kind == TokenKind::floating) {
    const std::optional<double> magnitude = float_value(token.text());
    if (!magnitude) return Flaw{Fault::float_overflow, token.begin};
    value = heap.make_float(negative ? -*magnitude : *magnitude);
  } else {
    std::string character;
    if (const auto flaw = Unquoter(token.text().substr(2), '\'', heap.iso, character).run()) {
      return flaw;
    }
    if (character.empty()) return Flaw{Fault::illegal_number, token.begin};
    std::size_t at = 0;
    const std::int64_t code = utf8::next(character, at);
    value = Cell::small(negative ? -code : code);
  }
  return std::nullopt;
}

std::optional<Cell> parse_number(Heap& heap, std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !is_decimal_digit(text.front())) return std::nullopt;
  return last_number(heap, Lexer(text, heap.iso, Input::whole), text.end(), negative);
}

std::optional<Cell> parse_number_after_layout(Heap& heap, std::string_view text) {
  Lexer lexer(text, heap.iso, Input::whole);
  if (!heap.iso) return parse_number(heap, {lexer.token().begin, text.end()});
  const bool negative = lexer.token().text() == "-";
  if (negative) lexer.advance();
  return last_number(heap, lexer, text.end(), negative);
}

void append_escape(std::string& out, char32_t code, bool iso) {
  out += '\\';
  if (code >= '\a' && code <= '\r') {
    out += control_letters[code - '\a'];
    return;
  }
  if (!iso) out += 'x';
  std::array<char, 8> digits{};
  char* const end = std::to_chars(digits.begin(), digits.end(), +code, iso ? 8 : 16).ptr;
  for (const char digit : std::string_view(digits.data(), end)) {
    out += digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
  }
  out += '\\';
}

void append_quoted(std::string& out, std::string_view text, char quote, bool iso) {
  out += quote;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (byte >= ' ' && byte <= '~' && byte != quote && byte != '\\') {
      ++at;
      continue;
    }
    out += text.substr(copied, at - copied);
    const char32_t code = utf8::next(text, at);
    copied = at;
    if (byte == quote || byte == '\\') {
      out += iso ? byte : '\\';
      out += byte;
    } else if (utf8::is_control(code) || utf8::is_space(code)) {
      append_escape(out, code, iso);
    } else {
      utf8::append(out, code);
    }
  }
  out += text.substr(copied);
  out += quote;
}

void append_float(std::string& out, double value) {
  if (!std::isfinite(value)) {
    out += std::isnan(value) ? "1.5NaN" : value < 0 ? "-1.0Inf" : "1.0Inf";
    return;
  }
  const double size = std::abs(value);
  const bool fixed = size == 0 || (size >= 1e-4 && (size < 1e15 || size != std::floor(size)));
  std::array<char, 48> buffer;
  const auto format = fixed ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string_view text(buffer.data(),
                              std::to_chars(buffer.begin(), buffer.end(), value, format).ptr);
  const std::string_view mantissa = text.substr(0, text.find('e'));
  out += mantissa;
  if (!mantissa.contains('.')) out += ".0";
  if (fixed) return;
  const std::string_view exponent = text.substr(mantissa.size());
  out += exponent.substr(0, 2);
  out += exponent.substr(exponent[2] == '0' ? 3 : 2);
}

void append_number(std::string& out, Cell number) {
  if (number.is_float()) {
    append_float(out, number.float_value());
  } else {
    append_integer(out, number);
  }
}

}  // namespace entail::prolog
