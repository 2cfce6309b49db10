#include "stdlib/io/text.hpp"

#include <cstring>

#include "engine/term/list.hpp"
#include "parser/prolog/literals.hpp"
#include "parser/source/utf8.hpp"

namespace entail::io {
namespace {

// The first item decides whether it is a list of codes or of characters.
std::optional<Text> text_of_list(const Heap& heap, Cell list) {
  const ListShape shape = shape_of(list);
  if (!shape.is_proper()) return std::nullopt;
  // Room for a byte each is made at once, which serves until the first item that is not ASCII.
  std::string text(shape.length, '\0');
  const bool codes = list.head().is_small();
  std::size_t filled = 0;
  for (char* const bytes = text.data(); list.is_cons(); list = list.tail()) {
    const Cell item = list.head();
    if (codes && item.is_small() && item.small_value() >> 7 == 0) {
      bytes[filled++] = static_cast<char>(item.small_value());
    } else if (!codes && item.is_atom() && heap.text(item.atom()).size() == 1) {
      bytes[filled++] = heap.text(item.atom()).front();
    } else {
      text.resize(filled);
      break;
    }
  }
  for (const Cell item : ListItems(list)) {
    const std::optional<char32_t> code = codes ? code_of(item) : character_of(heap, item);
    if (!code) return std::nullopt;
    append_code(text, *code);
  }
  return Text(std::move(text), shape.length);
}

}  // namespace

std::optional<Text> text_of(const Heap& heap, Cell term, Accept accept) {
  if (term == atom::nil && accept == Accept::any) return Text(std::string_view(""), 0);
  if (term.is_atom()) return Text(heap.text(term.atom()), heap.atoms().length(term.atom()));
  if (term.is_string()) return Text(term.string_text(), term.string_length());
  if (term.is_cons() && accept != Accept::atomic) return text_of_list(heap, term);
  std::string digits;
  if (!append_atomic(heap, digits, term)) return std::nullopt;
  return Text(std::move(digits));
}

std::optional<Text> need_text(Heap& heap, Cell term, Accept accept) {
  std::optional<Text> text = text_of(heap, term, accept);
  if (text) return text;
  if (!term.is_cons() || accept == Accept::atomic) {
    return expected(heap, accept == Accept::atomic ? "atom" : "text", term);
  }
  const bool codes = !term.head().is_atom();
  return character_list_error(heap, term, codes ? TextType::codes : TextType::chars);
}

Raised character_list_error(Heap& heap, Cell list, TextType type) {
  if (!need_list(heap, list)) return raised;
  for (const Cell item : ListItems(list)) {
    if (item.is_variable()) return instantiation_error(heap);
  }
  for (const Cell item : ListItems(list)) {
    if (type == TextType::chars) {
      if (!character_of(heap, item)) return type_error(heap, "character", item);
    } else if (!code_of(item)) {
      if (!heap.iso && !item.is_integer()) return type_error(heap, "character_code", item);
      return representation_error(heap, "character_code");
    }
  }
  return type_error(heap, "list", list);
}

bool append_atomic(const Heap& heap, std::string& out, Cell term) {
  if (term.is_atom()) {
    out += heap.text(term.atom());
  } else if (term.is_string()) {
    out += term.string_text();
  } else if (term.is_number()) {
    prolog::append_number(out, term);
  }
  return term.is_atomic();
}

std::optional<char32_t> character_of(const Heap& heap, Cell term) {
  if (!term.is_atom() || heap.atoms().length(term.atom()) != 1) return std::nullopt;
  const std::string_view text = heap.text(term.atom());
  std::size_t at = 0;
  return text.size() == 1 ? static_cast<unsigned char>(text[0]) : utf8::next(text, at);
}

Cell make_character(Heap& heap, char32_t code) {
  std::string text;
  append_code(text, code);
  return heap.make_atom(text);
}

std::optional<char32_t> code_of(Cell term) {
  if (!term.is_small() || term.small_value() < 0 || term.small_value() > max_code) {
    return std::nullopt;
  }
  const auto code = static_cast<char32_t>(term.small_value());
  if (code >= 0x80 && !utf8::is_valid(code)) return std::nullopt;
  return code;
}

std::size_t byte_offset(std::string_view text, std::size_t characters) {
  constexpr std::uint64_t low_bits = 0x0101010101010101;
  std::size_t at = 0;
  // Eight bytes at a time, counting those that are no continuation.
  for (std::uint64_t word = 0; characters >= sizeof word && at + sizeof word <= text.size();
       at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    characters -= ((~word >> 7 | word >> 6) & low_bits) * low_bits >> 56;
  }
  while (at != 0 && at < text.size() && utf8::is_continuation(text[at])) ++at;
  for (; characters > 0 && at < text.size(); --characters) {
    for (++at; at < text.size() && utf8::is_continuation(text[at]);) ++at;
  }
  return at;
}

void repair_utf8(std::string& text) {
  if (!utf8::first_invalid(text)) return;
  std::string repaired;
  for (std::size_t at = 0; at < text.size();) utf8::append(repaired, utf8::next(text, at));
  text = std::move(repaired);
}

Outcome unify_text(Heap& heap, Cell term, TextType type, std::string_view text) {
  if (term.is_variable() || heap.iso) return heap.unify(term, make_text(heap, type, text));
  const std::optional<Text> given = text_of(heap, term, Accept::any_or_nil);
  if (given && term != atom::nil) return given->view() == text;
  return heap.unify(term, make_text(heap, type, text));
}

std::optional<Sink> Sink::from(Heap& heap, Cell term) {
  if (!term.is_structure()) return std::nullopt;
  const std::optional<TextType> type = prolog::text_type_named(heap.text(term.functor().name()));
  const std::size_t arity = term.functor().arity();
  if (!type || arity == 0 || arity > (*type <= TextType::chars ? 2 : 1)) return std::nullopt;
  return Sink{*type, term.argument(0), arity == 2 ? term.argument(1) : atom::nil};
}

}  // namespace entail::io
