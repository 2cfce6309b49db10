#include "engine/prover/formula/names.hpp"

#include <gmp.h>

#include <algorithm>
#include <string>

namespace entail::prover {
namespace {

std::string_view without_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

std::string canonical_fraction(const std::string& text) {
  mpq_t value;
  mpq_init(value);
  mpq_set_str(value, text.c_str(), 10);
  mpq_canonicalize(value);
  std::string lowest(text.size() + 3, '\0');
  mpq_get_str(lowest.data(), 10, value);
  mpq_clear(value);
  lowest.resize(lowest.find('\0'));
  return lowest.contains('/') ? lowest : lowest + "/1";
}

std::string canonical_real(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = std::min(text.find('.'), mark);
  std::string all(text.substr(0, mark));
  std::erase(all, '.');
  std::string digits(without_zeros(all));
  if (digits.empty()) return "0.0";
  // The number is 0.digits times ten to this power.
  long power = static_cast<long>(point) - static_cast<long>(all.size() - digits.size());
  if (mark < text.size()) power += std::stol(std::string(text.substr(mark + 1)));
  digits.resize(digits.find_last_not_of('0') + 1);
  constexpr long most_padding = 20;
  if (std::abs(power) > most_padding) return "0." + digits + "E" + std::to_string(power);
  const auto places = static_cast<std::size_t>(std::abs(power));
  if (power <= 0) return "0." + std::string(places, '0') + digits;
  if (digits.size() <= places) digits.resize(places + 1, '0');
  return digits.insert(places, ".");
}

std::string canonical_number(std::string_view token) {
  const bool negative = token[0] == '-';
  if (negative || token[0] == '+') token.remove_prefix(1);
  std::string number;
  if (token.contains('/')) {
    number = canonical_fraction(std::string(token));
  } else if (token.find_first_of(".eE") != std::string_view::npos) {
    number = canonical_real(token);
  } else {
    number = without_zeros(token).empty() ? "0" : without_zeros(token);
  }
  const bool zero = number == "0" || number == "0.0" || number == "0/1";
  return negative && !zero ? "-" + number : number;
}

}  // namespace

SymbolId named_symbol(Signature& signature, std::string_view name, std::uint32_t arity,
                      SymbolKind kind) {
  if (name.find_first_of("='\"$-0123456789") != 0) return signature.intern(name, arity, kind);
  return signature.intern("'" + std::string(name), arity, kind);
}

std::string_view given_name(const Symbol& symbol) {
  return std::string_view(symbol.name).substr(symbol.name.find_first_of("'\"") == 0 ? 1 : 0);
}

SymbolId number_symbol(Signature& signature, std::string_view numeral) {
  return signature.intern(canonical_number(numeral), 0, SymbolKind::function,
                          SymbolOrigin::distinct);
}

SymbolId string_symbol(Signature& signature, std::string_view text) {
  return signature.intern('"' + std::string(text), 0, SymbolKind::function, SymbolOrigin::distinct);
}

}  // namespace entail::prover
