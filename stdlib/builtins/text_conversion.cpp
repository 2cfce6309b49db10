// Converting between atoms, strings, numbers, characters and lists of them.

#include "engine/term/list.hpp"
#include "parser/prolog/characters.hpp"
#include "parser/prolog/reader.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;

Outcome unify_length(Machine& m, const Text& text, Cell length) {
  if (!length.is_variable() && !need_count(m, length)) return raised;
  return m.unify(length, make_count(text.length()));
}

//! atom_length(+Atomic, -Length) is det.
// Length is the number of characters in Atomic.
Outcome atom_length(Machine& m, Args args) {
  if (m.iso && !args[0].is_atom()) return expected(m, "atom", args[0]);
  const auto text = need_text(m, args[0], args[0].is_cons() ? Accept::any : Accept::atomic);
  return text ? unify_length(m, *text, args[1]) : raised;
}

//! string_length(+Text, -Length) is det.
// Length is the number of characters in Text.
Outcome string_length(Machine& m, Args args) {
  const auto text = need_text(m, args[0]);
  return text ? unify_length(m, *text, args[1]) : raised;
}

// ISO wants a list of just that type. Otherwise any text will do.
std::optional<Text> list_text(const Machine& m, Cell list, TextType type) {
  const bool is_list = list == atom::nil || list.is_cons();
  if (!is_list && (m.iso || !list.is_string())) return std::nullopt;
  if (m.iso && list.is_cons() && list.head().is_small() != (type == TextType::codes))
    return std::nullopt;
  return text_of(m, list);
}

//! atom_chars(?Atomic, ?Chars) is det.
// Chars is the list of the characters of Atomic. From Chars it makes an atom, never a number.

//! atom_codes(?Atomic, ?Codes) is det.
// Codes is the list of the character codes of Atomic. From Codes it makes an atom.
template <TextType Type>
Outcome atom_and_list(Machine& m, Args args) {
  if (args[0].is_variable()) {
    const auto text = list_text(m, args[1], Type);
    if (!text) return character_list_error(m, args[1], Type);
    return m.unify(args[0], m.make_atom(text->view()));
  }
  if (m.iso && !args[0].is_atom()) return type_error(m, "atom", args[0]);
  const auto text = need_text(m, args[0], Accept::atomic);
  if (!text) return raised;
  if (args[1].is_atomic() && !args[1].is_string() && args[1] != atom::nil)
    return type_error(m, "list", args[1]);
  return unify_text(m, args[1], Type, text->view());
}

//! number_chars(?Number, ?Chars) is det.
// Chars is the list of the characters of Number. Layout may come first; anything else that is no
// number is a syntax error.

//! number_codes(?Number, ?Codes) is det.
// As number_chars/2, with character codes.
template <TextType Type>
Outcome number_and_list(Machine& m, Args args) {
  if (!args[0].is_variable() && !args[0].is_number()) return type_error(m, "number", args[0]);
  if (const auto text = list_text(m, args[1], Type)) {
    const std::optional<Cell> number = prolog::parse_number_after_layout(m, text->view());
    if (number) return m.unify(args[0], *number);
    return throw_error(m, m.make_compound("syntax_error", {m.make_atom("illegal_number")}));
  }
  if (args[0].is_variable()) return character_list_error(m, args[1], Type);
  if (!need_list_or_partial(m, args[1])) return raised;
  for (const Cell item : ListItems(args[1])) {
    if (!item.is_variable() && !list_text(m, m.make_list({item}), Type)) {
      return character_list_error(m, m.make_list({item}), Type);
    }
  }
  return m.unify(args[1], make_text(m, Type, text_of(m, args[0])->view()));
}

//! char_code(?Char, ?Code) is det.
// Code is the Unicode code point of the one-character atom Char.
Outcome char_code(Machine& m, Args args) {
  const std::optional<char32_t> character = character_of(m, args[0]);
  if (!character && !args[0].is_variable()) return type_error(m, "character", args[0]);
  if (character && args[1].is_variable()) return m.unify(args[1], Cell::small(*character));
  if (!need_integer(m, args[1])) return raised;
  const std::optional<char32_t> code = code_of(args[1]);
  if (!code) return representation_error(m, "character_code");
  return character ? character == code : m.unify(args[0], make_character(m, *code));
}

// Converts whichever of the two is bound, and the first if both are.
template <TextType First, TextType Second, Accept FirstAccepts = Accept::any>
Outcome convert(Machine& m, Args args) {
  const bool forward = !args[0].is_variable();
  const auto text = need_text(m, args[forward ? 0 : 1], forward ? FirstAccepts : Accept::any);
  return text ? unify_text(m, args[forward ? 1 : 0], forward ? Second : First, text->view())
              : raised;
}

//! atom_string(?Atomic, ?String) is det.
// String has the characters of Atomic. From String it makes an atom.

//! string_to_atom(?String, ?Atom) is det.
// Atom has the characters of String.

//! string_chars(?String, ?Chars) is det.
// Chars is the list of the characters of String.

//! string_codes(?String, ?Codes) is det.
// Codes is the list of the character codes of String.

//! text_to_string(+Text, -String) is det.
// String has the characters of an atom, a string, or a list of characters or codes.
Outcome text_to_string(Machine& m, Args args) {
  if (args[0].is_number()) return type_error(m, "text", args[0]);
  const auto text = need_text(m, args[0]);
  return text ? Outcome(m.unify(args[1], m.make_string(text->view()))) : raised;
}

//! atom_number(?Atom, ?Number) is semidet.
// Atom is the text of Number, with no layout around it. Fails if Atom is no number.
Outcome atom_number(Machine& m, Args args) {
  if (args[0].is_variable()) {
    if (!args[1].is_number()) return expected(m, "number", args[1]);
    return m.unify(args[0], m.make_atom(text_of(m, args[1])->view()));
  }
  if (!args[0].is_atom() && !args[0].is_string()) return type_error(m, "atom", args[0]);
  const std::optional<Cell> number =
      prolog::parse_number(m, text_of(m, args[0], Accept::atomic)->view());
  return number && m.unify(args[1], *number);
}

//! number_string(?Number, ?String) is semidet.
// String is the text of Number, and may have white space around it. Fails if it is no number.
Outcome number_string(Machine& m, Args args) {
  if (args[1].is_variable()) {
    if (!args[0].is_number()) return expected(m, "number", args[0]);
    return m.unify(args[1], m.make_string(text_of(m, args[0])->view()));
  }
  const auto text = need_text(m, args[1]);
  if (!text) return raised;
  std::string_view digits = text->view();
  // The space of 0' is part of the number.
  while (!digits.empty() && prolog::class_of_byte(digits.back()) == prolog::CharClass::layout &&
         !digits.ends_with("0' ")) {
    digits.remove_suffix(1);
  }
  const std::optional<Cell> number = prolog::parse_number_after_layout(m, digits);
  return number && m.unify(args[0], *number);
}

//! name(?Atomic, ?Codes) is det.
// Codes is the list of the character codes of Atomic. From Codes it makes a number if it can.
Outcome name(Machine& m, Args args) {
  if (!args[0].is_variable()) return atom_and_list<TextType::codes>(m, args);
  const auto text = need_text(m, args[1]);
  if (!text) return raised;
  const std::optional<Cell> number = prolog::parse_number(m, text->view());
  return m.unify(args[0], number ? *number : m.make_atom(text->view()));
}

//! upcase_atom(+Text, -Upper) is det.
// Upper is an atom of the characters of Text, in upper case.

//! downcase_atom(+Text, -Lower) is det.
// Lower is an atom of the characters of Text, in lower case.

//! string_upper(+Text, -Upper) is det.
// Upper is a string of the characters of Text, in upper case.

//! string_lower(+Text, -Lower) is det.
// Lower is a string of the characters of Text, in lower case.
template <TextType Type, char32_t (*Map)(char32_t)>
Outcome change_case(Machine& m, Args args) {
  const auto text =
      need_text(m, args[0], Type == TextType::atom ? Accept::any_or_nil : Accept::any);
  if (!text) return raised;
  std::string changed;
  changed.reserve(text->view().size());
  for (std::size_t at = 0; at < text->view().size();)
    append_code(changed, Map(utf8::next(text->view(), at)));
  return unify_text(m, args[1], Type, changed);
}

constexpr BuiltinRow rows[] = {
    {"atom_length", 2, atom_length, Trait::iso},
    {"atom_chars", 2, atom_and_list<TextType::chars>, Trait::iso},
    {"atom_codes", 2, atom_and_list<TextType::codes>, Trait::iso},
    {"number_chars", 2, number_and_list<TextType::chars>, Trait::iso},
    {"number_codes", 2, number_and_list<TextType::codes>, Trait::iso},
    {"char_code", 2, char_code, Trait::iso},
    {"string_length", 2, string_length},
    {"atom_string", 2, convert<TextType::atom, TextType::string, Accept::any_or_nil>},
    {"string_to_atom", 2, convert<TextType::string, TextType::atom>},
    {"string_chars", 2, convert<TextType::string, TextType::chars>},
    {"string_codes", 2, convert<TextType::string, TextType::codes>},
    {"text_to_string", 2, text_to_string},
    {"atom_number", 2, atom_number},
    {"number_string", 2, number_string},
    {"name", 2, name},
    {"upcase_atom", 2, change_case<TextType::atom, utf8::to_upper>},
    {"downcase_atom", 2, change_case<TextType::atom, utf8::to_lower>},
    {"string_upper", 2, change_case<TextType::string, utf8::to_upper>},
    {"string_lower", 2, change_case<TextType::string, utf8::to_lower>},
};

}  // namespace

void install_text_conversion(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
