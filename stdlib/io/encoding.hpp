// Conversion between UTF-8 and the other encodings of text streams.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace entail::io {

enum class Encoding : std::uint8_t { utf8, octet, ascii, iso_latin_1, utf16be, utf16le };

std::string_view name_of(Encoding encoding);
std::optional<Encoding> encoding_named(std::string_view name);

// Appends `bytes` to `text` as UTF-8, and returns how many it took: a character that is cut short
// is left.
std::size_t decode(Encoding encoding, std::string_view bytes, std::string& text);

// Appends `text` to `bytes`. A character that the encoding lacks is written as an escape, \x3A9\.
void encode(Encoding encoding, std::string_view text, std::string& bytes);

}  // namespace entail::io
