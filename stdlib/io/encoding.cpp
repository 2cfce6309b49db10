#include "stdlib/io/encoding.hpp"

#include "parser/prolog/literals.hpp"
#include "parser/prolog/names.hpp"
#include "parser/source/utf8.hpp"

namespace entail::io {
namespace {

constexpr prolog::Names<Encoding, 6> encoding_names{"utf8",        "octet",   "ascii",
                                                    "iso_latin_1", "utf16be", "utf16le"};

constexpr char32_t high_surrogate = 0xD800;
constexpr char32_t low_surrogate = 0xDC00;
constexpr char32_t first_supplementary = 0x10000;

bool is_wide(Encoding encoding) { return encoding >= Encoding::utf16be; }

std::size_t decode_utf16(bool big_endian, std::string_view bytes, std::string& text) {
  const auto unit = [&](std::size_t at) {
    return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + !big_endian]) << 8 |
                                 static_cast<unsigned char>(bytes[at + big_endian]));
  };
  std::size_t at = 0;
  for (; at + 2 <= bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == high_surrogate >> 10) {
      if (at + 4 > bytes.size()) break;
      if (unit(at + 2) >> 10 == low_surrogate >> 10) {
        at += 2;
        code = first_supplementary + ((code - high_surrogate) << 10 | (unit(at) - low_surrogate));
      }
    }
    utf8::append(text, utf8::is_valid(code) ? code : utf8::replacement);
  }
  return at;
}

void append_utf16(bool big_endian, char32_t code, std::string& bytes) {
  const auto append_unit = [&](char32_t unit) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  };
  if (code < first_supplementary) return append_unit(code);
  append_unit(high_surrogate + ((code - first_supplementary) >> 10));
  append_unit(low_surrogate + (code & 0x3FF));
}

}  // namespace

std::string_view name_of(Encoding encoding) { return encoding_names[encoding]; }

std::optional<Encoding> encoding_named(std::string_view name) {
  if (name == "text" || name == "default" || name == "utf-8" || name == "UTF-8") name = "utf8";
  if (name == "unicode_be") name = "utf16be";
  if (name == "unicode_le") name = "utf16le";
  return encoding_names.find(name);
}

std::size_t decode(Encoding encoding, std::string_view bytes, std::string& text) {
  if (is_wide(encoding)) return decode_utf16(encoding == Encoding::utf16be, bytes, text);
  if (encoding == Encoding::utf8) {
    text += bytes;
  } else {
    for (const unsigned char byte : bytes) utf8::append(text, byte);
  }
  return bytes.size();
}

void encode(Encoding encoding, std::string_view text, std::string& bytes) {
  if (encoding == Encoding::utf8) {
    bytes += text;
    return;
  }
  const char32_t highest = encoding == Encoding::ascii ? 0x7F : 0xFF;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = utf8::next(text, at);
    if (is_wide(encoding)) {
      append_utf16(encoding == Encoding::utf16be, code, bytes);
    } else if (code <= highest) {
      bytes += static_cast<char>(code);
    } else {
      prolog::append_escape(bytes, code, false);
    }
  }
}

}  // namespace entail::io
