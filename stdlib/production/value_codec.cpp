#include "stdlib/production/value_codec.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>

#include "engine/term/number.hpp"

namespace entail::production {

// An even symbol is an atom, and an odd one a box.
Value ValueCodec::atomic_value(Cell term) {
  if (term.is_atom()) {
    if (term.atom().index >= atoms_.size()) atoms_.resize(term.atom().index + 1);
    atoms_[term.atom().index] = true;
    return Value::symbol(2 * term.atom().index);
  }
  if (term.is_integer()) {
    const std::optional<std::int64_t> number = to_int64(term);
    if (number && Value::fits(*number)) return Value::integer(*number);
  }
  const std::span<const Cell> words = term.box_cells();
  const BoxId box =
      boxes_.intern({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
  return Value::symbol(2 * static_cast<std::uint32_t>(box) + 1);
}

Cell ValueCodec::atomic_term(Value value) {
  if (value.is_integer()) return heap_.make_integer(value.number());
  const auto index = static_cast<std::uint32_t>(value.number() / 2);
  if (value.number() % 2 == 0) return Atom{index};
  const search::Bytes bytes = boxes_[BoxId{index}];
  Cell* const words = heap_.allocate(bytes.size() / sizeof(Cell));
  std::memcpy(words, bytes.data(), bytes.size());
  return Cell::pointer(Tag::box, words);
}

std::optional<Value> ValueCodec::value_of(Cell term) {
  term = deref(term);
  if (term.is_atomic()) return atomic_value(term);
  // A compound term is met twice, and is unbound here until its arguments are done.
  boost::unordered_flat_map<std::uint64_t, Value> values;
  std::vector<std::pair<Cell, bool>> pending = {{term, false}};
  std::vector<Value> parts;
  while (!pending.empty()) {
    const auto [next, arguments_done] = pending.back();
    pending.pop_back();
    if (next.is_variable()) return std::nullopt;
    if (arguments_done) {
      parts = {atomic_value(next.functor().name())};
      for (const Cell argument : next.arguments()) {
        const Cell part = deref(argument);
        parts.push_back(part.is_atomic() ? atomic_value(part) : values[part.bits()]);
      }
      values[next.bits()] = structures_.intern(parts);
    } else if (const auto [entry, is_new] = values.try_emplace(next.bits()); is_new) {
      pending.emplace_back(next, true);
      for (const Cell argument : next.arguments()) {
        if (!deref(argument).is_atomic()) pending.emplace_back(deref(argument), false);
      }
    } else if (!entry->second.is_bound()) {
      return std::nullopt;
    }
  }
  return values[term.bits()];
}

Cell ValueCodec::term_of(Value value) {
  if (!value.is_structure()) return atomic_term(value);
  boost::unordered_flat_map<std::uint64_t, Cell> terms;
  Cell term = Cell::none();
  std::vector<std::pair<Value, Cell*>> holes = {{value, &term}};
  while (!holes.empty()) {
    const auto [next, hole] = holes.back();
    holes.pop_back();
    if (!next.is_structure()) {
      *hole = atomic_term(next);
      continue;
    }
    const auto [entry, is_new] = terms.try_emplace(next.bits());
    if (is_new) {
      const std::span<const Value> parts = structures_.parts_of(next);
      entry->second = heap_.make_unfilled(Functor(atomic_term(parts[0]).atom(), parts.size() - 1));
      for (std::size_t part = 1; Cell& argument : entry->second.arguments()) {
        holes.emplace_back(parts[part++], &argument);
      }
    }
    *hole = entry->second;
  }
  return term;
}

Cell ValueCodec::term_of(Atom name, std::span<const Value> arguments) {
  if (arguments.empty()) return name;
  const Cell term = heap_.make_unfilled(Functor(name, arguments.size()));
  for (std::size_t index = 0; Cell& argument : term.arguments())
    argument = term_of(arguments[index++]);
  return term;
}

void ValueCodec::mark_atoms(AtomTable& table) const {
  for (std::uint32_t index = 0; index < atoms_.size(); ++index) {
    if (atoms_[index]) table.mark(Atom{index});
  }
}

}  // namespace entail::production
