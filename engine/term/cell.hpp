// The machine's word: 64 bits, of which the low three are a tag.
//
// Every variable lives on the heap, and an unbound one refers to itself. A Cell taken from a term
// may be a bound variable, so pass it through deref() before asking what it is.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/term/atom.hpp"

namespace entail {

// The first five hold addresses. The two kinds of variable share their two low bits.
enum class Tag : std::uint8_t {
  reference,
  structure,   // a header and the arguments
  list,        // two cells and no header
  box,         // a header and raw words
  attributed,  // a variable, followed by its attributes: att(Module, Value, More) or []
  integer,
  atom,
  header,
};

enum class BoxKind : std::uint8_t { floating, string, big_positive, big_negative };

inline constexpr int tag_bits = 3;
inline constexpr std::uint64_t tag_mask = 7;
inline constexpr std::int64_t max_small = (std::int64_t{1} << 60) - 1;
inline constexpr std::int64_t min_small = -max_small - 1;
inline constexpr std::uint32_t max_arity = (1U << 28) - 1;

constexpr bool fits_small(std::int64_t value) { return value >= min_small && value <= max_small; }

// A name with an arity, laid out as the header of a structure.
class Functor {
 public:
  Functor() = default;
  constexpr Functor(Atom name, std::size_t arity)
      : bits_(std::uint64_t{name.index} << 32 | arity << 4 | tag_mask) {}
  static constexpr Functor from_bits(std::uint64_t bits) { return std::bit_cast<Functor>(bits); }

  [[nodiscard]] constexpr Atom name() const { return {static_cast<std::uint32_t>(bits_ >> 32)}; }
  [[nodiscard]] constexpr std::uint32_t arity() const {
    return static_cast<std::uint32_t>(bits_) >> 4;
  }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool operator==(const Functor&) const = default;

 private:
  std::uint64_t bits_;
};

inline constexpr Functor list_functor{atom::cons, 2};

class Cell {
 public:
  Cell() = default;
  constexpr Cell(Atom atom) : Cell(std::uint64_t{atom.index} << tag_bits, Tag::atom) {}

  static constexpr Cell from_bits(std::uint64_t bits) { return {bits, Tag::reference}; }
  // Not a term: "absent", for results and optional arguments.
  static constexpr Cell none() { return from_bits(0); }
  static constexpr Cell small(std::int64_t value) {
    assert(fits_small(value));
    return {static_cast<std::uint64_t>(value) << tag_bits, Tag::integer};
  }
  static Cell pointer(Tag tag, const Cell* target) {
    return {reinterpret_cast<std::uintptr_t>(target), tag};
  }
  static Cell reference(const Cell* target) { return pointer(Tag::reference, target); }
  static constexpr Cell header(Functor functor) { return from_bits(functor.bits()); }
  static constexpr Cell box_header(BoxKind kind, std::size_t words) {
    return {words << 8 | static_cast<std::uint64_t>(kind) << 4 | box_flag, Tag::header};
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr Tag tag() const { return static_cast<Tag>(bits_ & tag_mask); }
  constexpr bool operator==(const Cell&) const = default;

  [[nodiscard]] constexpr bool is_none() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool is_pointer() const { return tag() < Tag::integer; }
  [[nodiscard]] constexpr bool is_variable() const { return (bits_ & 3) == 0; }
  [[nodiscard]] constexpr bool is_attributed() const { return tag() == Tag::attributed; }
  [[nodiscard]] constexpr bool is_structure() const { return tag() == Tag::structure; }
  [[nodiscard]] constexpr bool is_cons() const { return tag() == Tag::list; }
  [[nodiscard]] constexpr bool is_compound() const { return is_structure() || is_cons(); }
  [[nodiscard]] constexpr bool is_atom() const { return tag() == Tag::atom; }
  [[nodiscard]] constexpr bool is_callable() const { return is_atom() || is_compound(); }
  [[nodiscard]] constexpr bool is_small() const { return tag() == Tag::integer; }
  [[nodiscard]] constexpr bool is_box() const { return tag() == Tag::box; }
  [[nodiscard]] constexpr bool is_atomic() const { return is_atom() || is_small() || is_box(); }
  [[nodiscard]] bool is_float() const { return is_box() && box_kind() == BoxKind::floating; }
  [[nodiscard]] bool is_string() const { return is_box() && box_kind() == BoxKind::string; }
  // An integer is big only if it does not fit a small one.
  [[nodiscard]] bool is_big() const { return is_box() && box_kind() >= BoxKind::big_positive; }
  [[nodiscard]] bool is_integer() const { return is_small() || is_big(); }
  [[nodiscard]] bool is_number() const { return is_small() || (is_box() && !is_string()); }
  // True for a structure (never a list cell) with this name and arity.
  [[nodiscard]] bool is(Functor functor) const {
    return is_structure() && *address() == header(functor);
  }
  [[nodiscard]] bool is(Atom name, std::size_t arity) const { return is(Functor(name, arity)); }

  [[nodiscard]] Cell* address() const { return reinterpret_cast<Cell*>(bits_ & ~tag_mask); }
  [[nodiscard]] constexpr Atom atom() const {
    return {static_cast<std::uint32_t>(bits_ >> tag_bits)};
  }
  [[nodiscard]] constexpr std::int64_t small_value() const {
    return static_cast<std::int64_t>(bits_) >> tag_bits;
  }
  [[nodiscard]] double float_value() const { return std::bit_cast<double>(address()[1]); }
  // A string's first word holds its length in bytes and in characters; UTF-8 follows.
  [[nodiscard]] std::string_view string_text() const {
    return {reinterpret_cast<const char*>(address() + 2),
            static_cast<std::uint32_t>(address()[1].bits_)};
  }
  [[nodiscard]] std::size_t string_length() const { return address()[1].bits_ >> 32; }

  // For a callable term; an atom has arity 0.
  [[nodiscard]] Functor functor() const {
    if (is_structure()) return Functor::from_bits(address()->bits_);
    return is_cons() ? list_functor : Functor(atom(), 0);
  }
  // Empty unless the term is compound. The arguments are not dereferenced.
  [[nodiscard]] std::span<Cell> arguments() const {
    if (is_structure()) return {address() + 1, Functor::from_bits(address()->bits_).arity()};
    return is_cons() ? std::span<Cell>(address(), 2) : std::span<Cell>();
  }
  // These four dereference their result. Arguments count from 0.
  [[nodiscard]] inline Cell argument(std::size_t index) const;
  [[nodiscard]] inline Cell head() const;
  [[nodiscard]] inline Cell tail() const;
  [[nodiscard]] inline Cell attributes() const;

  [[nodiscard]] BoxKind box_kind() const { return static_cast<BoxKind>(address()->bits_ >> 4 & 3); }
  // The header and the words after it.
  [[nodiscard]] std::span<const Cell> box_cells() const {
    return {address(), address()->box_words() + 1};
  }
  [[nodiscard]] constexpr bool is_box_header() const {
    return (bits_ & (tag_mask | box_flag)) == (tag_mask | box_flag);
  }
  [[nodiscard]] constexpr std::size_t box_words() const { return bits_ >> 8; }

 private:
  static constexpr std::uint64_t box_flag = 8;
  constexpr Cell(std::uint64_t payload, Tag tag)
      : bits_(payload | static_cast<std::uint8_t>(tag)) {}

  std::uint64_t bits_;
};

// Follows bindings to a value or to an unbound variable.
inline Cell deref(Cell cell) {
  while (cell.is_variable()) {
    const Cell next = *cell.address();
    if (next == cell) break;
    cell = next;
  }
  return cell;
}

Cell Cell::argument(std::size_t index) const { return deref(address()[index + is_structure()]); }
Cell Cell::head() const { return deref(address()[0]); }
Cell Cell::tail() const { return deref(address()[1]); }
Cell Cell::attributes() const { return deref(address()[1]); }

}  // namespace entail
