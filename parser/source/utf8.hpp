// UTF-8 and the character properties that readers need, independent of the locale.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace entail::utf8 {

inline constexpr char32_t replacement = 0xFFFD;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

// True for a code point that UTF-8 can hold: in range, and no surrogate.
bool is_valid(char32_t code);

// Decodes the character at `at`, which must be inside `text`, and steps past it. A byte that
// starts no valid sequence is stepped over alone and gives `replacement`.
char32_t next(std::string_view text, std::size_t& at);

void append(std::string& text, char32_t code);

// The number of characters.
std::size_t length(std::string_view text);

// The offset of the first byte that is not part of a valid sequence.
std::optional<std::size_t> first_invalid(std::string_view text);

// Cells on a terminal: 2 for Chinese, 0 for a combining mark.
std::size_t width(char32_t code);
std::size_t width(std::string_view text);

bool is_letter(char32_t code);
bool is_upper(char32_t code);
bool is_lower(char32_t code);
bool is_digit(char32_t code);
bool is_mark(char32_t code);  // combines with the character before it
bool is_symbol(char32_t code);
bool is_punctuation(char32_t code);
bool is_space(char32_t code);
bool is_control(char32_t code);

char32_t to_lower(char32_t code);
char32_t to_upper(char32_t code);

}  // namespace entail::utf8
