// What each character is to Prolog. The reader and the writer agree by sharing this.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace entail::prolog {

// The first three make up alphanumeric names.
enum class CharClass : std::uint8_t {
  small,    // starts an atom; this includes the letters of scripts without case
  capital,  // starts a variable; this includes the underscore
  digit,    // only continues a name; this includes combining marks
  symbol,
  layout,
  other,
  wide,  // in the table of bytes: part of a longer UTF-8 sequence
};

inline constexpr std::array<CharClass, 256> byte_classes = [] {
  std::array<CharClass, 256> classes{};
  for (std::size_t byte = 0; byte < classes.size(); ++byte) {
    CharClass& entry = classes[byte];
    entry = byte < 0x80 ? CharClass::other : CharClass::wide;
    if (byte >= 'a' && byte <= 'z') entry = CharClass::small;
    if ((byte >= 'A' && byte <= 'Z') || byte == '_') entry = CharClass::capital;
    if (byte >= '0' && byte <= '9') entry = CharClass::digit;
  }
  for (const unsigned char byte : std::string_view("#$&*+-./:<=>?@^~\\")) {
    classes[byte] = CharClass::symbol;
  }
  // Control-Z ends old DOS files.
  for (const unsigned char byte : std::string_view(" \t\n\v\f\r\x1A")) {
    classes[byte] = CharClass::layout;
  }
  return classes;
}();

constexpr CharClass class_of_byte(char byte) {
  return byte_classes[static_cast<unsigned char>(byte)];
}
constexpr bool is_alphanumeric(CharClass kind) { return kind <= CharClass::digit; }
constexpr bool is_decimal_digit(char byte) { return class_of_byte(byte) == CharClass::digit; }

// From 0 to 35, or 36 for a byte that is a digit in no base.
constexpr int digit_value(char byte) {
  if (is_decimal_digit(byte)) return byte - '0';
  const int letter = byte | 0x20;
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : 36;
}

// The base that the letter in 0b1, 0o7 or 0xF stands for; otherwise 0.
constexpr int prefixed_base(char letter) {
  return letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'x' ? 16 : 0;
}

// The letters that stand after a backslash for the codes from 7 to 13.
inline constexpr std::string_view control_letters = "abtnvfr";

CharClass class_of(char32_t code);
// That of the character at `at`, which it steps past. An invalid byte is `other`.
CharClass next_class(std::string_view text, std::size_t& at);

// True unless the atom reads back as itself without quotes.
bool needs_quotes(std::string_view name);

}  // namespace entail::prolog
