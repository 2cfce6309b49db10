#include "parser/prolog/characters.hpp"

#include "parser/source/utf8.hpp"

namespace entail::prolog {

CharClass class_of(char32_t code) {
  constexpr char32_t byte_order_mark = 0xFEFF;
  if (code < 0x80) return byte_classes[code];
  if (utf8::is_letter(code)) return utf8::is_upper(code) ? CharClass::capital : CharClass::small;
  if (utf8::is_digit(code) || utf8::is_mark(code)) return CharClass::digit;
  if (utf8::is_space(code) || code == byte_order_mark) return CharClass::layout;
  if (code == utf8::replacement) return CharClass::other;
  return utf8::is_symbol(code) || utf8::is_punctuation(code) ? CharClass::symbol : CharClass::other;
}

CharClass next_class(std::string_view text, std::size_t& at) {
  const CharClass kind = class_of_byte(text[at]);
  if (kind == CharClass::wide) return class_of(utf8::next(text, at));
  ++at;
  return kind;
}

bool needs_quotes(std::string_view name) {
  if (name.empty()) return true;
  std::size_t at = 0;
  switch (next_class(name, at)) {
    case CharClass::small:
      while (at < name.size()) {
        if (!is_alphanumeric(next_class(name, at))) return true;
      }
      return false;
    case CharClass::symbol:
      while (at < name.size()) {
        if (next_class(name, at) != CharClass::symbol) return true;
      }
      return name == "." || name.starts_with("/*");
    default: return name != "[]" && name != "{}" && name != "!" && name != ";";
  }
}

}  // namespace entail::prolog
