// Finding the parts of a text. Positions count characters; a retry keeps its place in bytes too,
// so enumerating text that is not ASCII stays linear.

#include <algorithm>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;

// A place in a text.
struct Cursor {
  std::size_t characters = 0;
  std::size_t bytes = 0;
};

// One call of sub_atom/5 or sub_string/5. The whole, and the part if given, are atoms or strings.
template <TextType Type>
class Parts {
 public:
  Parts(Machine& m, Args args)
      : m_(m),
        whole_(args[0]),
        before_(args[1]),
        length_(args[2]),
        after_(args[3]),
        part_(args[4]),
        text_(*text_of(m, whole_, Accept::atomic)) {}

  Outcome start() {
    const std::size_t total = text_.length();
    std::optional<std::size_t> before = known(before_);
    std::optional<std::size_t> length = known(length_);
    const std::optional<std::size_t> after = known(after_);
    if (!part_.is_variable()) length = text_of(m_, part_, Accept::atomic)->length();
    if (before.value_or(0) + length.value_or(0) + after.value_or(0) > total) return false;
    if (!before && length && after) before = total - *length - *after;
    if (before && !length && after) length = total - *before - *after;
    if (before && length) return give(advance({}, *before), *length);
    if (part_.is_variable()) return enumerate(advance({}, before.value_or(0)), 0);
    const std::size_t found = text_.view().find(part());
    return found == std::string_view::npos ? false : give_occurrence({}, found);
  }

 private:
  static std::optional<std::size_t> known(Cell cell) {
    return cell.is_small() ? std::optional(static_cast<std::size_t>(cell.small_value()))
                           : std::nullopt;
  }

  [[nodiscard]] std::string_view part() const { return text_of(m_, part_, Accept::atomic)->view(); }

  [[nodiscard]] Cursor advance(Cursor from, std::size_t count) const {
    const std::size_t bytes =
        text_.is_ascii() ? count : byte_offset(text_.view().substr(from.bytes), count);
    return {from.characters + count, from.bytes + bytes};
  }

  bool give(Cursor start, std::size_t length) {
    const std::string_view piece =
        text_.view().substr(start.bytes, advance(start, length).bytes - start.bytes);
    return (part_.is_variable() || part() == piece) &&
           m_.unify(before_, make_count(start.characters)) &&
           m_.unify(length_, make_count(length)) &&
           m_.unify(after_, make_count(text_.length() - start.characters - length)) &&
           (!part_.is_variable() || m_.unify(part_, make_text(m_, Type, piece)));
  }

  template <Outcome (Parts::*Next)(Cursor, std::size_t)>
  void retry(Cursor cursor, std::size_t number) {
    const Builtin again = [](Machine& m, Args state) {
      return (Parts(m, state).*Next)({*known(state[5]), *known(state[6])}, *known(state[7]));
    };
    m_.retry_with(again, {whole_, before_, length_, after_, part_, make_count(cursor.characters),
                          make_count(cursor.bytes), make_count(number)});
  }

  // The part occurs at the byte `found`, which is not before `cursor`.
  Outcome give_occurrence(Cursor cursor, std::size_t found) {
    const std::string_view text = text_.view();
    const std::string_view skipped = text.substr(cursor.bytes, found - cursor.bytes);
    cursor = {cursor.characters + (text_.is_ascii() ? skipped.size() : count_characters(skipped)),
              found};
    if (found < text.size()) {
      const std::size_t next = text.find(part(), advance(cursor, 1).bytes);
      if (next != text.npos) retry<&Parts::give_occurrence>(cursor, next);
    }
    return give(cursor, text_of(m_, part_, Accept::atomic)->length());
  }

  // At most one of the three numbers is known. `length` counts only if neither of the last two is.
  Outcome enumerate(Cursor start, std::size_t length) {
    const std::size_t room = text_.length() - start.characters;
    const std::optional<std::size_t> fixed = length_.is_small() ? known(length_) : known(after_);
    if (fixed) {
      if (room > *fixed) retry<&Parts::enumerate>(advance(start, 1), 0);
      return give(start, length_.is_small() ? *fixed : room - *fixed);
    }
    if (length < room) {
      retry<&Parts::enumerate>(start, length + 1);
    } else if (room > 0 && !before_.is_small()) {
      retry<&Parts::enumerate>(advance(start, 1), 0);
    }
    return give(start, length);
  }

  Machine& m_;
  Cell whole_, before_, length_, after_, part_;
  Text text_;
};

//! sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is nondet.
// Part is an atom of Length characters of Atom, with Before characters before it and After after
// it.

//! sub_string(+Text, ?Before, ?Length, ?After, ?Part) is nondet.
// As sub_atom/5, but it makes strings.
template <TextType Type>
Outcome sub_text(Machine& m, Args args) {
  Cell state[] = {args[0], args[1], args[2], args[3], args[4]};
  if (state[0].is_variable()) return instantiation_error(m);
  for (Cell* const text : {&state[0], &state[4]}) {
    if (text->is_variable() || text->is_atom()) continue;
    if (m.iso && Type == TextType::atom) return type_error(m, "atom", *text);
    if (text->is_string()) continue;
    const auto given = need_text(m, *text, Type == TextType::atom ? Accept::atomic : Accept::any);
    if (!given) return raised;
    *text = m.make_string(given->view());
  }
  bool possible = true;
  for (const Cell number : args.subspan(1, 3)) {
    if (number.is_variable()) continue;
    if (!need_integer(m, number) || (m.iso && !need_count(m, number))) return raised;
    possible = possible && number.is_small() && number.small_value() >= 0;
  }
  return possible ? Parts<Type>(m, state).start() : false;
}

std::u32string folded(std::string_view text) {
  std::u32string codes;
  for (std::size_t at = 0; at < text.size();) codes += utf8::to_lower(utf8::next(text, at));
  return codes;
}

//! sub_atom_icasechk(+Text, ?Before, +Part) is semidet.
// Part occurs in Text after Before characters, whatever their case. Finds the first such place.
Outcome sub_atom_icasechk(Machine& m, Args args) {
  const auto text = need_text(m, args[0]);
  const auto part = text ? need_text(m, args[2]) : std::nullopt;
  const auto from = !part                   ? std::nullopt
                    : args[1].is_variable() ? std::optional<std::size_t>(0)
                                            : need_count(m, args[1]);
  if (!from) return raised;
  const std::size_t found = folded(text->view()).find(folded(part->view()), *from);
  return found != std::u32string::npos && m.unify(args[1], make_count(found));
}

//! string_code(+Index, +Text, -Code) is semidet.
// Code is that of the character at Index, counting from 1. Fails if there is none.
Outcome string_code(Machine& m, Args args) {
  const auto index = need_count(m, args[0]);
  const auto text = index ? need_text(m, args[1]) : std::nullopt;
  if (!text) return raised;
  if (*index == 0 || *index > text->length()) return false;
  std::size_t at = text->is_ascii() ? *index - 1 : byte_offset(text->view(), *index - 1);
  return m.unify(args[2], Cell::small(utf8::next(text->view(), at)));
}

constexpr BuiltinRow rows[] = {
    {"sub_atom", 5, sub_text<TextType::atom>, Trait::iso},
    {"sub_string", 5, sub_text<TextType::string>},
    {"sub_atom_icasechk", 3, sub_atom_icasechk},
    {"string_code", 3, string_code},
};

}  // namespace

void install_text_parts(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
