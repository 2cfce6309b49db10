#include "parser/source/utf8.hpp"

#include <utf8proc.h>

#include <array>

namespace entail::utf8 {
namespace {

utf8proc_int32_t raw(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

bool category_between(char32_t code, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(raw(code));
  return first <= category && category <= last;
}

bool has_category(char32_t code, utf8proc_category_t category) {
  return utf8proc_category(raw(code)) == category;
}

}  // namespace

bool is_valid(char32_t code) { return utf8proc_codepoint_valid(raw(code)); }

char32_t next(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at);
  if (*bytes < 0x80) {
    ++at;
    return *bytes;
  }
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size() - at), &code);
  at += size > 0 ? static_cast<std::size_t>(size) : 1;
  return size > 0 ? static_cast<char32_t>(code) : replacement;
}

void append(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t size = utf8proc_encode_char(raw(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::size_t length(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++count) next(text, at);
  return count;
}

std::optional<std::size_t> first_invalid(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    if (next(text, at) == replacement && at == start + 1) return start;
  }
  return std::nullopt;
}

std::size_t width(char32_t code) { return static_cast<std::size_t>(utf8proc_charwidth(raw(code))); }

std::size_t width(std::string_view text) {
  std::size_t cells = 0;
  for (std::size_t at = 0; at < text.size();) cells += width(next(text, at));
  return cells;
}

bool is_letter(char32_t code) {
  return category_between(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_upper(char32_t code) {
  return has_category(code, UTF8PROC_CATEGORY_LU) || has_category(code, UTF8PROC_CATEGORY_LT);
}

bool is_lower(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_LL); }

bool is_digit(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_ND); }

bool is_mark(char32_t code) {
  return category_between(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool is_symbol(char32_t code) {
  return category_between(code, UTF8PROC_CATEGORY_SM, UTF8PROC_CATEGORY_SO);
}

bool is_punctuation(char32_t code) {
  return category_between(code, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
}

bool is_space(char32_t code) {
  return (code >= '\t' && code <= '\r') ||
         category_between(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_control(char32_t code) { return has_category(code, UTF8PROC_CATEGORY_CC); }

char32_t to_lower(char32_t code) { return static_cast<char32_t>(utf8proc_tolower(raw(code))); }

// Unicode gives ß no capital of one character, though utf8proc does.
char32_t to_upper(char32_t code) {
  return code == U'ß' ? code : static_cast<char32_t>(utf8proc_toupper(raw(code)));
}

}  // namespace entail::utf8
