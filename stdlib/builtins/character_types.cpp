// Classifying characters, by Unicode and whatever the locale.

#include <algorithm>

#include "parser/prolog/characters.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;
using prolog::CharClass;

// The argument of a type, 0 for a type without one, or nothing if the character is not of it.
using Value = std::optional<std::int64_t>;

enum class Argument : std::uint8_t { none, number, character };

struct CharacterType {
  std::string_view name;
  Argument argument;
  Value (*value_for)(char32_t);
  char32_t last = max_code;  // no later character has this type
};

constexpr char32_t last_ascii = 0x7F;

Value when(bool holds, std::int64_t value = 0) { return holds ? Value(value) : std::nullopt; }
bool is_alnum(char32_t code) { return utf8::is_letter(code) || utf8::is_digit(code); }
bool is_graph(char32_t code) { return !utf8::is_space(code) && !utf8::is_control(code); }
bool is_among(char32_t code, std::u32string_view members) { return members.contains(code); }

Value digit_below(char32_t code, int base) {
  const int weight = code <= last_ascii ? prolog::digit_value(static_cast<char>(code)) : base;
  return when(weight < base, weight);
}

constexpr CharacterType types[] = {
    {"alnum", Argument::none, [](char32_t c) { return when(is_alnum(c)); }},
    {"alpha", Argument::none, [](char32_t c) { return when(utf8::is_letter(c)); }},
    {"csym", Argument::none, [](char32_t c) { return when(is_alnum(c) || c == '_'); }},
    {"csymf", Argument::none, [](char32_t c) { return when(utf8::is_letter(c) || c == '_'); }},
    {"prolog_var_start", Argument::none,
     [](char32_t c) { return when(prolog::class_of(c) == CharClass::capital); }},
    {"prolog_atom_start", Argument::none,
     [](char32_t c) { return when(prolog::class_of(c) == CharClass::small); }},
    {"prolog_identifier_continue", Argument::none,
     [](char32_t c) { return when(is_alphanumeric(prolog::class_of(c))); }},
    {"prolog_symbol", Argument::none,
     [](char32_t c) { return when(prolog::class_of(c) == CharClass::symbol); }},
    {"decimal", Argument::none, [](char32_t c) { return when(utf8::is_digit(c)); }},
    {"ascii", Argument::none, [](char32_t c) { return when(c <= last_ascii); }, last_ascii},
    {"white", Argument::none, [](char32_t c) { return when(c == ' ' || c == '\t'); }, ' '},
    {"cntrl", Argument::none, [](char32_t c) { return when(utf8::is_control(c)); }},
    {"digit", Argument::none, [](char32_t c) { return digit_below(c, 10); }, '9'},
    {"space", Argument::none, [](char32_t c) { return when(utf8::is_space(c)); }},
    {"print", Argument::none, [](char32_t c) { return when(!utf8::is_control(c)); }},
    {"graph", Argument::none, [](char32_t c) { return when(is_graph(c)); }},
    {"lower", Argument::none, [](char32_t c) { return when(utf8::is_lower(c)); }},
    {"upper", Argument::none, [](char32_t c) { return when(utf8::is_upper(c)); }},
    {"punct", Argument::none,
     [](char32_t c) { return when(utf8::is_punctuation(c) || utf8::is_symbol(c)); }},
    {"end_of_file", Argument::none, [](char32_t) { return when(false); }, 0},
    {"end_of_line", Argument::none, [](char32_t c) { return when(c >= '\n' && c <= '\r'); }, '\r'},
    {"newline", Argument::none, [](char32_t c) { return when(c == '\n'); }, '\n'},
    {"period", Argument::none, [](char32_t c) { return when(is_among(c, U".?!")); }, last_ascii},
    {"quote", Argument::none, [](char32_t c) { return when(is_among(c, U"'\"`")); }, last_ascii},
    {"paren", Argument::none, [](char32_t c) { return when(is_among(c, U"()[]{}")); }, last_ascii},
    {"lower", Argument::character,
     [](char32_t c) { return when(utf8::is_lower(c), utf8::to_upper(c)); }},
    {"upper", Argument::character,
     [](char32_t c) { return when(utf8::is_upper(c), utf8::to_lower(c)); }},
    {"to_lower", Argument::character, [](char32_t c) { return Value(utf8::to_upper(c)); }},
    {"to_upper", Argument::character, [](char32_t c) { return Value(utf8::to_lower(c)); }},
    {"digit", Argument::number, [](char32_t c) { return digit_below(c, 10); }, '9'},
    {"xdigit", Argument::number, [](char32_t c) { return digit_below(c, 16); }, 'f'},
    {"code", Argument::number, [](char32_t c) { return Value(c); }},
    {"width", Argument::number,
     [](char32_t c) {
       return when(!utf8::is_control(c), static_cast<std::int64_t>(utf8::width(c)));
     }},
};

// Both predicates take a character in any of its forms.
std::optional<char32_t> any_character(const Heap& heap, Cell term) {
  if (!term.is_string()) return term.is_small() ? code_of(term) : character_of(heap, term);
  std::size_t at = 0;
  return term.string_length() == 1 ? std::optional(utf8::next(term.string_text(), at))
                                   : std::nullopt;
}

const CharacterType* type_named(const Heap& heap, Cell type) {
  if (!type.is_callable() || type.functor().arity() > 1) return nullptr;
  const std::string_view name = heap.text(type.functor().name());
  const auto* const found = std::ranges::find_if(types, [&](const CharacterType& known) {
    return known.name == name && (known.argument == Argument::none) == type.is_atom();
  });
  return found == std::end(types) ? nullptr : found;
}

template <TextType Form>
class Classifier {
 public:
  //! char_type(?Char, ?Type) is nondet.
  // Char is of Type: alnum, alpha, csym, csymf, ascii, white, cntrl, digit, space, print, graph,
  // lower, upper, punct, end_of_file, end_of_line, newline, period, quote, paren, prolog_var_start,
  // prolog_atom_start, prolog_identifier_continue, prolog_symbol, lower(Upper), upper(Lower),
  // to_lower(Upper), to_upper(Lower), digit(Weight), xdigit(Weight), code(Code) or width(Cells).

  //! code_type(?Code, ?Type) is nondet.
  // As char_type/2, but it makes character codes.
  static Outcome classify(Machine& m, Args args) {
    const Cell character = args[0];
    const Cell type = args[1];
    if (character.is_variable() && type.is_variable()) return instantiation_error(m);
    const CharacterType* const known = type_named(m, type);
    if (known == nullptr && !type.is_variable()) return domain_error(m, "char_type", type);
    const bool wants_end = known != nullptr && known->name == "end_of_file";
    if (character == Cell::small(-1) ||
        (character.is_atom() && m.text(character.atom()) == "end_of_file")) {
      return m.unify(type, m.make_atom("end_of_file"));
    }
    if (character.is_variable()) {
      if (wants_end) return m.unify(character, Form == TextType::codes ? Cell::small(-1) : type);
      if (known->argument == Argument::character && !type.argument(0).is_variable())
        return other_case(m, character, *known, type.argument(0));
      return characters_from(m, std::array{character, type, Cell::small(0)});
    }
    const std::optional<char32_t> code = any_character(m, character);
    if (!code) return type_error(m, "character", character);
    if (known == nullptr)
      return types_from(m, std::array{Cell::small(*code), type, Cell::small(0)});
    const Value value = known->value_for(*code);
    return value && fits(m, *known, type, *value) && bind_argument(m, *known, type, *value);
  }

 private:
  static Cell make(Machine& m, Argument argument, std::int64_t value) {
    const bool as_atom = argument == Argument::character && Form == TextType::chars;
    return as_atom ? make_character(m, static_cast<char32_t>(value)) : Cell::small(value);
  }

  static bool fits(Machine& m, const CharacterType& known, Cell type, std::int64_t value) {
    if (known.argument == Argument::none || type.argument(0).is_variable()) return true;
    if (known.argument == Argument::number) return type.argument(0) == Cell::small(value);
    return any_character(m, type.argument(0)) == value;
  }

  static bool bind_argument(Machine& m, const CharacterType& known, Cell type, std::int64_t value) {
    return known.argument == Argument::none || !type.argument(0).is_variable() ||
           m.unify(type.argument(0), make(m, known.argument, value));
  }

  // to_lower and to_upper give any character a partner; lower and upper only a cased one.
  static Outcome other_case(Machine& m, Cell character, const CharacterType& known, Cell given) {
    const std::optional<char32_t> other = any_character(m, given);
    if (!other) return type_error(m, "character", given);
    const char32_t code =
        known.name.ends_with("lower") ? utf8::to_lower(*other) : utf8::to_upper(*other);
    return (known.name.starts_with("to_") || known.value_for(code) == *other) &&
           m.unify(character, make(m, Argument::character, code));
  }

  // The state is the character, the type, and the first code to try.
  static Outcome characters_from(Machine& m, Args state) {
    const Cell character = state[0];
    const Cell type = state[1];
    const CharacterType& known = *type_named(m, type);
    const auto next = [&](char32_t code, char32_t last) {
      for (; code <= last; ++code) {
        const Value value = utf8::is_valid(code) ? known.value_for(code) : std::nullopt;
        const bool is_spare =
            known.name == "xdigit" && utf8::is_upper(code) && type.argument(0).is_small();
        if (value && !is_spare && fits(m, known, type, *value)) break;
      }
      return code;
    };
    const char32_t last = known.last;
    const char32_t code = next(static_cast<char32_t>(state[2].small_value()), last);
    if (code > last) return false;
    const char32_t following = last <= last_ascii ? next(code + 1, last) : code + 1;
    if (following <= last) m.retry_with(characters_from, {character, type, Cell::small(following)});
    return bind_argument(m, known, type, *known.value_for(code)) &&
           m.unify(character, make(m, Argument::character, code));
  }

  // The state is the code, the type, and the first row of the table to try.
  static Outcome types_from(Machine& m, Args state) {
    const Cell type = state[1];
    for (auto row = static_cast<std::size_t>(state[2].small_value()); row < std::size(types);
         ++row) {
      const CharacterType& known = types[row];
      const Value value = known.value_for(static_cast<char32_t>(state[0].small_value()));
      if (!value) continue;
      m.retry_with(types_from, {state[0], type, make_count(row + 1)});
      if (known.argument == Argument::none) return m.unify(type, m.make_atom(known.name));
      return m.unify(type, m.make_compound(known.name, {make(m, known.argument, *value)}));
    }
    return false;
  }
};

constexpr BuiltinRow rows[] = {
    {"char_type", 2, Classifier<TextType::chars>::classify},
    {"code_type", 2, Classifier<TextType::codes>::classify},
};

}  // namespace

void install_character_types(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
