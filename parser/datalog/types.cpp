#include "parser/datalog/types.hpp"

#include <charconv>

namespace entail::datalog {

using forward::Value;

std::string_view name_of(Primitive primitive) {
  constexpr std::string_view names[] = {"number", "unsigned", "float",
                                        "symbol", "record",   "algebraic type"};
  return names[static_cast<std::size_t>(primitive)];
}

bool Types::overlap(TypeId one, TypeId other) const {
  const auto lies_in = [&](TypeId inner, TypeId outer) {
    while (inner != outer && (*this)[inner].parent) inner = *(*this)[inner].parent;
    return inner == outer;
  };
  for (const TypeId left : (*this)[one].members) {
    for (const TypeId right : (*this)[other].members) {
      if (lies_in(left, right) || lies_in(right, left)) return true;
    }
  }
  return false;
}

Value read_number(std::string_view text, Primitive primitive, forward::Constants& constants) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('-')) return Value::none;
  const char* const end = text.data() + text.size();
  const auto is_whole = [&](std::from_chars_result result) {
    return result.ec == std::errc() && result.ptr == end;
  };
  if (primitive == Primitive::real) {
    double number = 0;
    if (!is_whole(std::from_chars(text.data(), end, number))) return Value::none;
    return constants.real(is_negative ? -number : number);
  }
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : 10;
  std::uint64_t size = 0;
  if (!is_whole(std::from_chars(text.data() + (base == 10 ? 0 : 2), end, size, base))) {
    return Value::none;
  }
  if (primitive == Primitive::natural) return is_negative ? Value::none : constants.natural(size);
  if (size > std::uint64_t{INT64_MAX} + is_negative) return Value::none;
  return constants.integer(static_cast<std::int64_t>(is_negative ? -size : size));
}

}  // namespace entail::datalog
