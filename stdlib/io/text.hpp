// Terms as text: atoms, strings, numbers, and lists of codes or characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/term/errors.hpp"
#include "parser/prolog/syntax.hpp"

namespace entail::io {

using prolog::make_text;
using prolog::TextType;

enum class Accept : std::uint8_t {
  atomic,      // an atom, a string or a number
  any,         // those or a list, with [] as the empty text
  any_or_nil,  // the same, with [] as the text "[]"
};

// The UTF-8 of a term. It borrows from an atom or a string, so it must not outlive the built-in.
class Text {
 public:
  Text(std::string_view borrowed, std::size_t length) : borrowed_(borrowed), length_(length) {}
  explicit Text(std::string owned)
      : owned_(std::move(owned)), length_(count_characters(owned_)) {}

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

// Appends an atom, a string or a number as write/1 shows it. False for any other term.
bool append_atomic(const Heap& heap, std::string& out, Cell term);

// The code of a one-character atom.
std::optional<char32_t> character_of(const Heap& heap, Cell term);
Cell make_character(Heap& heap, char32_t code);
// The value of an integer that is a character code.
std::optional<char32_t> code_of(Cell term);

}  // namespace entail::io
