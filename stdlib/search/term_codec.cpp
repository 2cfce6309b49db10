#include "stdlib/search/term_codec.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/term/inspect.hpp"

namespace entail::search {
namespace {

enum Kind : std::uint8_t {
  integer,
  integer_item,  // a list cell with its head
  lone_atom,
  atom_item,
  item,       // a list cell, whose head follows
  structure,  // its name; the arity follows as an integer
  box,        // its header; the words follow
  variable,
};

constexpr int kind_bits = 3;
constexpr std::uint64_t inline_numbers = 24;
constexpr std::size_t longest_node = 18;

// A term that makes the buffer this large is checked for cycles.
constexpr std::size_t suspicious_size = 1 << 16;

char* put(char* out, Kind kind, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  if (bits < inline_numbers) {
    *out = static_cast<char>(bits << kind_bits | kind);
    return out + 1;
  }
  const int extra = std::bit_width(number < 0 ? ~bits : bits) / 8;
  *out = static_cast<char>((inline_numbers + extra) << kind_bits | kind);
  static_assert(std::endian::native == std::endian::little);
  std::memcpy(out + 1, &number, sizeof number);
  return out + 2 + extra;
}

// The number of the node at `in`, which it steps past.
std::int64_t get(const char*& in) {
  const std::uint64_t field = static_cast<std::uint8_t>(*in++) >> kind_bits;
  if (field < inline_numbers) return static_cast<std::int64_t>(field);
  const char* const lowest = in;
  in += field - inline_numbers + 1;
  const char* next = in - 1;
  std::int64_t number = static_cast<std::int8_t>(*next);
  while (next != lowest) number = number << 8 | static_cast<std::uint8_t>(*--next);
  return number;
}

}  // namespace

inline std::int64_t TermCodec::number_of(Atom atom) {
  if (atom.index / 64 >= atoms_.size()) [[unlikely]] {
    atoms_.resize(atom.index / 64 + 1);
  }
  atoms_[atom.index / 64] |= std::uint64_t{1} << (atom.index % 64);
  return atom.index;
}

std::int64_t TermCodec::number_of_variable(Cell variable) {
  const std::int64_t number = std::ranges::find(variables_, variable) - variables_.begin();
  if (number == std::ssize(variables_)) variables_.push_back(variable);
  return number;
}

// False if `term` is cyclic.
bool TermCodec::make_room(std::size_t bytes, Cell term) {
  if (size_ > suspicious_size && !is_acyclic(term)) return false;
  if (size_ > heap_.capacity_cells()) throw HeapOverflow();
  buffer_.resize(2 * (size_ + bytes) + 256);
  return true;
}

TermCodec::Result TermCodec::append(Cell term) {
  pending_.clear();
  variables_.clear();
  char* out = buffer_.data() + size_;
  const char* end = buffer_.data() + buffer_.size();
  const auto has_room = [&](std::size_t bytes) {
    if (static_cast<std::size_t>(end - out) >= bytes) [[likely]] {
      return true;
    }
    size_ = static_cast<std::size_t>(out - buffer_.data());
    if (!make_room(bytes, term)) return false;
    out = buffer_.data() + size_;
    end = buffer_.data() + buffer_.size();
    return true;
  };

  for (Cell next = deref(term);;) {
    if (!has_room(longest_node)) return Result::cyclic;
    if (next.is_cons()) {
      const Cell head = next.head();
      next = next.tail();
      if (head.is_small()) {
        out = put(out, integer_item, head.small_value());
      } else if (head.is_atom()) {
        out = put(out, atom_item, number_of(head.atom()));
      } else {
        out = put(out, item, 0);
        pending_.push_back(std::exchange(next, head));
      }
      continue;
    }
    if (next.is_small()) {
      out = put(out, integer, next.small_value());
    } else if (next.is_atom()) {
      out = put(out, lone_atom, number_of(next.atom()));
    } else if (next.is_structure()) {
      const Functor functor = next.functor();
      out = put(put(out, structure, number_of(functor.name())), integer, functor.arity());
      for (std::size_t index = functor.arity(); index-- > 0;)
        pending_.push_back(next.argument(index));
    } else if (next.is_box()) {
      const std::span<const Cell> words = next.box_cells().subspan(1);
      if (!has_room(longest_node + words.size_bytes())) return Result::cyclic;
      out = put(out, box, static_cast<std::int64_t>(next.address()->bits()));
      out = std::copy_n(reinterpret_cast<const char*>(words.data()), words.size_bytes(), out);
    } else {
      out = put(out, variable, number_of_variable(next));
    }
    if (pending_.empty()) break;
    next = pending_.back();
    pending_.pop_back();
  }
  size_ = static_cast<std::size_t>(out - buffer_.data());
  return variables_.empty() ? Result::ground : Result::not_ground;
}

Cell TermCodec::take(std::string_view& bytes) {
  holes_.clear();
  variables_.clear();
  Cell term = Cell::none();
  const char* in = bytes.data();
  for (Cell* hole = &term;;) {
    const auto kind = static_cast<Kind>(*in & ((1 << kind_bits) - 1));
    const std::int64_t number = get(in);
    const Atom name{static_cast<std::uint32_t>(number)};
    if (kind == integer_item || kind == atom_item || kind == item) {
      *hole = heap_.make_cons(kind == atom_item ? Cell(name) : Cell::small(number), atom::nil);
      Cell* const pair = hole->address();
      if (kind == item) holes_.push_back(pair + 1);
      hole = kind == item ? pair : pair + 1;
      continue;
    }
    if (kind == integer) {
      *hole = Cell::small(number);
    } else if (kind == lone_atom) {
      *hole = name;
    } else if (kind == structure) {
      const auto arity = static_cast<std::size_t>(get(in));
      Cell* const cells = heap_.allocate(arity + 1);
      cells[0] = Cell::header(Functor(name, arity));
      *hole = Cell::pointer(Tag::structure, cells);
      for (std::size_t index = arity; index > 0; --index) holes_.push_back(cells + index);
    } else if (kind == box) {
      const Cell header = Cell::from_bits(static_cast<std::uint64_t>(number));
      Cell* const cells = heap_.allocate(header.box_words() + 1);
      cells[0] = header;
      std::memcpy(cells + 1, in, header.box_words() * sizeof(Cell));
      in += header.box_words() * sizeof(Cell);
      *hole = Cell::pointer(Tag::box, cells);
    } else {
      if (number == std::ssize(variables_)) variables_.push_back(heap_.new_variable());
      *hole = variables_[static_cast<std::size_t>(number)];
    }
    if (holes_.empty()) break;
    hole = holes_.back();
    holes_.pop_back();
  }
  bytes.remove_prefix(static_cast<std::size_t>(in - bytes.data()));
  return term;
}

void TermCodec::mark_atoms(AtomTable& table) const {
  for (std::uint32_t word = 0; word < atoms_.size(); ++word) {
    for (std::uint64_t bits = atoms_[word]; bits != 0; bits &= bits - 1) {
      table.mark(Atom{word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits))});
    }
  }
}

}  // namespace entail::search
