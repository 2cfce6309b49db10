// Numbers as spreadsheets write them: 1234.5, 1,234.5 or, with a decimal comma, 1.234,5.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace entail::table {

enum class Decimal : char { point = '.', comma = ',' };

// Ordered so that a column's type is the highest of its cells'.
enum class CellType : std::uint8_t { integer, floating, text };

// A leading zero or a plus sign makes it text, as in a postcode or a telephone number.
CellType type_of(std::string_view cell, Decimal decimal);

// A number in plain notation. The view is of `cell` or of `storage`.
std::string_view plain_numeral(std::string_view cell, Decimal decimal, std::string& storage);

}  // namespace entail::table
