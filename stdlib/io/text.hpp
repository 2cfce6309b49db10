// Terms as text: atoms, strings, numbers, and lists of codes or characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/backward/builtin.hpp"
#include "parser/prolog/syntax.hpp"
#include "parser/source/utf8.hpp"

namespace entail::io {

using prolog::make_text;
using prolog::TextType;

inline constexpr std::int64_t max_code = 0x10FFFF;

enum class Accept : std::uint8_t {
  atomic,      // an atom, a string or a number
  any,         // those or a list, with [] as the empty text
  any_or_nil,  // the same, with [] as the text "[]"
};

// The UTF-8 of a term. It borrows from an atom or a string, so it must not outlive the built-in.
class Text {
 public:
  Text(std::string_view borrowed, std::size_t length) : borrowed_(borrowed), length_(length) {}
  Text(std::string owned, std::size_t length) : owned_(std::move(owned)), length_(length) {}
  explicit Text(std::string owned) : owned_(std::move(owned)), length_(count_characters(owned_)) {}

  [[nodiscard]] std::string_view view() const { return owned_.empty() ? borrowed_ : owned_; }
  [[nodiscard]] std::string string() const { return std::string(view()); }
  // In characters.
  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] bool is_ascii() const { return length_ == view().size(); }

 private:
  std::string_view borrowed_;
  std::string owned_;
  std::size_t length_;
};

// `term` is dereferenced. The first raises nothing.
std::optional<Text> text_of(const Heap& heap, Cell term, Accept accept = Accept::any);
std::optional<Text> need_text(Heap& heap, Cell term, Accept accept = Accept::any);

// The error for a term that is not a list of codes, or of characters.
Raised character_list_error(Heap& heap, Cell list, TextType type);

// Unifies `term` with the text. Outside ISO mode, a term that is text already is compared as text.
Outcome unify_text(Heap& heap, Cell term, TextType type, std::string_view text);

// Appends an atom, a string or a number as write/1 shows it. False for any other term.
bool append_atomic(const Heap& heap, std::string& out, Cell term);

// The code of a one-character atom.
std::optional<char32_t> character_of(const Heap& heap, Cell term);
Cell make_character(Heap& heap, char32_t code);
// The value of an integer that is a character code.
std::optional<char32_t> code_of(Cell term);

inline void append_code(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
  } else {
    utf8::append(out, code);
  }
}

// Where the text goes on after that many characters.
std::size_t byte_offset(std::string_view text, std::size_t characters);

// Replaces each byte that is not UTF-8 with U+FFFD. Text from outside passes through here.
void repair_utf8(std::string& text);

// atom(A), string(S), codes(Cs), codes(Cs, Tail), chars(Cs) or chars(Cs, Tail).
struct Sink {
  TextType type;
  Cell result;
  Cell tail;

  static std::optional<Sink> from(Heap& heap, Cell term);
  bool deliver(Heap& heap, std::string_view text) const {
    return heap.unify(result, make_text(heap, type, text, tail));
  }
};

}  // namespace entail::io
