#include "stdlib/forward/term_codec.hpp"

#include <boost/container/small_vector.hpp>
#include <charconv>
#include <string>
#include <unordered_map>

#include "engine/forward/rules/program.hpp"
#include "engine/term/number.hpp"
#include "parser/source/utf8.hpp"

namespace entail::forward {

void TermCodec::mark_atoms(AtomTable& table) const {
  for (std::uint32_t index = 0; index < symbols_.size(); ++index) {
    if (symbols_[index] != Value::none) table.mark(Atom{index});
  }
}

void TermCodec::associate(Atom atom, Value symbol) {
  const std::size_t number = Constants::number_of(symbol);
  if (symbols_.size() <= atom.index) symbols_.resize(atom.index + 1, Value::none);
  if (atoms_.size() <= number) atoms_.resize(number + 1, Cell::none());
  symbols_[atom.index] = symbol;
  atoms_[number] = atom;
}

Value TermCodec::encode(Atom atom) {
  if (atom.index >= symbols_.size() || symbols_[atom.index] == Value::none) {
    associate(atom, constants_.symbol(heap_.text(atom)));
  }
  return symbols_[atom.index];
}

Value TermCodec::encode_atomic(Cell term) {
  if (term.is_atom()) return encode(term.atom());
  if (term.is_small()) return constants_.integer(term.small_value());
  if (term.is_variable()) return Value::none;
  if (term.is_float()) return constants_.real(term.float_value());
  if (term.is_string()) return constants_.text(Kind::string, term.string_text());
  if (const std::optional<std::int64_t> number = to_int64(term)) return constants_.integer(*number);
  std::string digits;
  append_integer(digits, term);
  std::uint64_t natural = 0;
  const bool fits =
      std::from_chars(digits.data(), digits.data() + digits.size(), natural).ec == std::errc();
  return fits ? constants_.natural(natural) : constants_.text(Kind::big_integer, digits);
}

Value TermCodec::encode(Cell term) {
  term = deref(term);
  if (!term.is_compound()) return encode_atomic(term);
  // Past this size, the term may be an exponential tree of shared parts.
  constexpr std::size_t largest_tree = 1 << 16;
  struct Open {
    Cell term;
    std::span<const Cell> arguments;
    std::size_t first;  // of its parts
  };
  boost::container::small_vector<Open, 8> open;
  boost::container::small_vector<Value, 32> parts;
  std::unordered_map<std::uint64_t, Value> made;
  for (std::size_t count = 0;; ++count) {
    if (!term.is_compound()) {
      parts.push_back(encode_atomic(term));
    } else if (count > largest_tree && made.contains(term.bits())) {
      parts.push_back(made[term.bits()]);
    } else {
      open.push_back({term, term.arguments(), parts.size()});
      parts.push_back(encode(term.functor().name()));
    }
    if (parts.back() == Value::none) return Value::none;
    while (parts.size() - open.back().first > open.back().arguments.size()) {
      const std::size_t first = open.back().first;
      const Value whole = constants_.compound({&parts[first], parts.size() - first});
      if (count > largest_tree) made.emplace(open.back().term.bits(), whole);
      open.pop_back();
      if (open.empty()) return whole;
      parts.resize(first);
      parts.push_back(whole);
    }
    term = deref(open.back().arguments[parts.size() - open.back().first - 1]);
  }
}

bool TermCodec::encode_arguments(Cell head, std::vector<Value>& row) {
  row.clear();
  for (const Cell argument : deref(head).arguments()) {
    if (row.emplace_back(encode(argument)) == Value::none) return false;
  }
  return true;
}

Atom TermCodec::decode_symbol(Value symbol) {
  const std::size_t number = Constants::number_of(symbol);
  if (number >= atoms_.size() || atoms_[number].is_none()) {
    const std::string_view text = constants_.text_of(symbol);
    if (utf8::first_invalid(text)) {
      throw RuleError(RuleError::Cause::fault, {},
                      "a symbol that is not UTF-8, or that substr cut inside a character, can be "
                      "no atom");
    }
    associate(heap_.intern(text), symbol);
  }
  return atoms_[number].atom();
}

Cell TermCodec::decode_atomic(Value value) {
  switch (constants_.kind(value)) {
    case Kind::integer: return heap_.make_integer(constants_.integer_of(value));
    case Kind::symbol: return decode_symbol(value);
    case Kind::real: return heap_.make_float(constants_.real_of(value));
    case Kind::string: return heap_.make_string(constants_.text_of(value));
    case Kind::natural:
      return parse_integer(
          heap_, std::to_string(static_cast<std::uint64_t>(constants_.integer_of(value))));
    default: {
      const std::string_view digits = constants_.text_of(value);
      const bool is_negative = digits.starts_with('-');
      return parse_integer(heap_, digits.substr(is_negative), 10, is_negative);
    }
  }
}

Cell TermCodec::decode(Value value) {
  if (constants_.kind(value) != Kind::compound) return decode_atomic(value);
  // A value shares its equal subterms, and as a tree may be exponentially larger.
  constexpr std::size_t largest_tree = 256;
  std::unordered_map<Value, Cell> made;
  Cell result = Cell::none();
  boost::container::small_vector<std::pair<Value, Cell*>, 16> pending{{value, &result}};
  for (std::size_t count = 0; !pending.empty(); ++count) {
    const auto [next, place] = pending.back();
    pending.pop_back();
    if (constants_.kind(next) != Kind::compound) {
      *place = decode_atomic(next);
    } else if (const auto shared = made.find(next); shared != made.end()) {
      *place = shared->second;
    } else {
      const Row parts = constants_.parts_of(next);
      *place = heap_.make_unfilled({decode_symbol(parts[0]), parts.size() - 1});
      if (count > largest_tree) made.emplace(next, *place);
      for (std::size_t i = parts.size(); --i > 0;)
        pending.emplace_back(parts[i], &place->arguments()[i - 1]);
    }
  }
  return result;
}

Cell TermCodec::decode(Atom name, Row row) {
  if (row.empty()) return name;
  const Cell term = heap_.make_unfilled({name, row.size()});
  for (std::size_t i = 0; i < row.size(); ++i) term.arguments()[i] = decode(row[i]);
  return term;
}

}  // namespace entail::forward
