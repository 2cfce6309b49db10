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
  structure,  // its name and arity
  box,        // its header; the words follow
  variable,
};

constexpr int kind_bits = 3;
constexpr std::size_t longest_node = 9;

// The five bits hold a tiny number, the top of a two-byte one, or the length of any other.
constexpr std::uint64_t tiny_numbers = 16;
constexpr std::uint64_t first_length = 24;
constexpr std::uint64_t two_byte_numbers = (first_length - tiny_numbers) << 8;

// A term that makes the buffer this large is checked for cycles.
constexpr std::size_t suspicious_size = 1 << 16;

inline char* put(char* out, Kind kind, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  const auto start = [&](std::uint64_t field) {
    *out = static_cast<char>(field << kind_bits | kind);
  };
  if (bits < tiny_numbers) {
    start(bits);
    return out + 1;
  }
  static_assert(std::endian::native == std::endian::little);
  std::memcpy(out + 1, &number, sizeof number);
  if (bits < two_byte_numbers) {
    start(tiny_numbers + (bits >> 8));
    return out + 2;
  }
  const std::uint64_t extra = std::bit_width(number < 0 ? ~bits : bits) / 8;
  start(first_length + extra);
  return out + 2 + extra;
}

// The number of the node at `in`, which it steps past.
inline std::int64_t get(const char*& in) {
  const std::uint64_t field = static_cast<std::uint8_t>(*in++) >> kind_bits;
  if (field < tiny_numbers) return static_cast<std::int64_t>(field);
  if (field < first_length) {
    return static_cast<std::int64_t>((field - tiny_numbers) << 8 |
                                     static_cast<std::uint8_t>(*in++));
  }
  const char* const lowest = in;
  in += field - first_length + 1;
  const char* next = in - 1;
  std::int64_t number = static_cast<std::int8_t>(*next);
  while (next != lowest) number = number << 8 | static_cast<std::uint8_t>(*--next);
  return number;
}

}  // namespace

inline std::int64_t TermCodec::number_of(Functor name) {
  const auto [entry, is_new] = numbers_.try_emplace(name.bits(), names_.size());
  if (is_new) names_.push_back(name);
  return entry->second;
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
        out = put(out, atom_item, number_of(head.functor()));
      } else {
        out = put(out, item, 0);
        pending_.push_back(std::exchange(next, head));
      }
      continue;
    }
    if (next.is_small()) {
      out = put(out, integer, next.small_value());
    } else if (next.is_atom()) {
      out = put(out, lone_atom, number_of(next.functor()));
    } else if (next.is_structure()) {
      const Functor functor = next.functor();
      out = put(out, structure, number_of(functor));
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
    const auto name = [&] { return names_[static_cast<std::size_t>(number)]; };
    if (kind == integer_item || kind == atom_item || kind == item) {
      *hole =
          heap_.make_cons(kind == atom_item ? Cell(name().name()) : Cell::small(number), atom::nil);
      Cell* const pair = hole->address();
      if (kind == item) holes_.push_back(pair + 1);
      hole = kind == item ? pair : pair + 1;
      continue;
    }
    if (kind == integer) {
      *hole = Cell::small(number);
    } else if (kind == lone_atom) {
      *hole = name().name();
    } else if (kind == structure) {
      const std::size_t arity = name().arity();
      Cell* const cells = heap_.allocate(arity + 1);
      cells[0] = Cell::header(name());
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
  for (const Functor name : names_) table.mark(name.name());
}

}  // namespace entail::search
