// Joining and splitting text.

#include <algorithm>
#include <utility>

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;

// Atoms are not on the heap, so its limit would not stop text that doubles again and again.
bool is_too_long(Machine& m, std::size_t bytes) {
  constexpr std::size_t always_fits = 1 << 16;
  if (bytes <= always_fits || bytes <= std::min<std::size_t>(m.stack_limit(), INT32_MAX))
    return false;
  resource_error(m, "memory", "the text would be larger than the stack limit");
  return true;
}

// The state is the two parts, the whole as an atom or a string, their type, and where to cut it.
Outcome next_split(Machine& m, Args state) {
  const Cell front = state[0];
  const Cell back = state[1];
  const auto type = static_cast<TextType>(state[3].small_value());
  const std::string_view whole = text_of(m, state[2], Accept::atomic)->view();
  const auto cut = static_cast<std::size_t>(state[4].small_value());
  if (cut < whole.size()) {
    m.retry_with(next_split, {front, back, state[2], state[3],
                              make_count(cut + byte_offset(whole.substr(cut), 1))});
  }
  return m.unify(front, make_text(m, type, whole.substr(0, cut))) &&
         m.unify(back, make_text(m, type, whole.substr(cut)));
}

Outcome concatenate(Machine& m, Args args, TextType type, Accept accept) {
  std::optional<Text> texts[3];
  if (args[2].is_variable() && (args[0].is_variable() || args[1].is_variable()))
    return instantiation_error(m);
  for (std::size_t i = 0; i < 3; ++i) {
    if (!args[i].is_variable() && !(texts[i] = need_text(m, args[i], accept))) return raised;
  }
  const auto& [front, back, whole] = texts;
  if (front && back) {
    if (is_too_long(m, front->view().size() + back->view().size())) return raised;
    std::string joined;
    joined.reserve(front->view().size() + back->view().size());
    joined.append(front->view()).append(back->view());
    return whole ? whole->view() == joined : m.unify(args[2], make_text(m, type, joined));
  }
  const std::string_view all = whole->view();
  if (front)
    return all.starts_with(front->view()) &&
           m.unify(args[1], make_text(m, type, all.substr(front->view().size())));
  if (back)
    return all.ends_with(back->view()) &&
           m.unify(args[0], make_text(m, type, all.substr(0, all.size() - back->view().size())));
  const Cell held = args[2].is_string() || (args[2].is_atom() && args[2] != atom::nil)
                        ? args[2]
                        : m.make_string(all);
  const Cell state[] = {args[0], args[1], held, Cell::small(static_cast<int>(type)),
                        Cell::small(0)};
  return next_split(m, state);
}

//! atom_concat(?Front, ?Back, ?Whole) is nondet.
// The atom Whole is Front followed by Back. Given only Whole, it gives each way to cut it.
Outcome atom_concat(Machine& m, Args args) {
  const bool is_underspecified =
      args[2].is_variable() && (args[0].is_variable() || args[1].is_variable());
  for (const Cell argument : args) {
    if (m.iso && !is_underspecified && !argument.is_variable() && !argument.is_atom())
      return type_error(m, "atom", argument);
  }
  return concatenate(m, args, TextType::atom, Accept::atomic);
}

//! string_concat(?Front, ?Back, ?Whole) is nondet.
// As atom_concat/3, but it makes strings.
Outcome string_concat(Machine& m, Args args) {
  return concatenate(m, args, TextType::string, Accept::atomic);
}

//! text_concat(?Front, ?Back, ?Whole) is nondet.
// As atom_concat/3 for any text. It makes a string if one is given, or else a list if one is.
Outcome text_concat(Machine& m, Args args) {
  TextType type = TextType::atom;
  for (const Cell argument : args) {
    if (argument.is_cons()) type = argument.head().is_small() ? TextType::codes : TextType::chars;
  }
  if (std::ranges::any_of(args, &Cell::is_string)) type = TextType::string;
  return concatenate(m, args, type, Accept::any);
}

//! atomic_concat(+Front, +Back, -Atom) is det.
// Atom is Front followed by Back.
Outcome atomic_concat(Machine& m, Args args) {
  if (args[0].is_variable() || args[1].is_variable()) return instantiation_error(m);
  return concatenate(m, args, TextType::atom, Accept::atomic);
}

Outcome split_at(Machine& m, Cell list, std::string_view separator, Cell whole) {
  if (whole.is_variable()) return instantiation_error(m);
  if (separator.empty()) return domain_error(m, "non_empty_atom", m.make_atom(""));
  const auto text = need_text(m, whole, Accept::atomic);
  if (!text) return raised;
  // An item that is given, such as the number 1, need only have the right text.
  Cell rest = list;
  for (std::size_t start = 0; start <= text->view().size();) {
    const std::size_t end = std::min(text->view().find(separator, start), text->view().size());
    const std::string_view part = text->view().substr(start, end - start);
    start = end + separator.size();
    if (rest.is_variable() && !m.unify(rest, m.make_general(list_functor))) return false;
    rest = deref(rest);
    if (!rest.is_cons() || !unify_text(m, rest.head(), TextType::atom, part).succeeded())
      return false;
    rest = rest.tail();
  }
  return m.unify(rest, atom::nil);
}

// Without a separator, the list must be complete.
Outcome join(Machine& m, Cell list, std::optional<std::string_view> separator, Cell whole,
             TextType type) {
  if (!need_list_or_partial(m, list)) return raised;
  std::string joined;
  Cell rest = list;
  for (; rest.is_cons() && !rest.head().is_variable(); rest = rest.tail()) {
    if (separator && rest != list) joined += *separator;
    if (!append_atomic(m, joined, rest.head())) return type_error(m, "text", rest.head());
    if (is_too_long(m, joined.size())) return raised;
  }
  if (rest == atom::nil) return unify_text(m, whole, type, joined);
  return separator ? split_at(m, list, *separator, whole) : instantiation_error(m);
}

//! atomic_list_concat(+List, -Atom) is det.
//! atomic_list_concat(?List, +Separator, ?Atom) is det.
// Atom is the atoms, strings and numbers of List, one after another with Separator between them.
// If List is not complete, Atom is split at each Separator instead.
Outcome atomic_list_concat(Machine& m, Args args) {
  if (args.size() == 2) return join(m, args[0], std::nullopt, args[1], TextType::atom);
  const auto separator = need_text(m, args[1], Accept::atomic);
  return separator ? join(m, args[0], separator->view(), args[2], TextType::atom) : raised;
}

//! atomics_to_string(+List, -String) is det.
// As atomic_list_concat/2, but it makes a string.
Outcome atomics_to_string(Machine& m, Args args) {
  return join(m, args[0], std::nullopt, args[1], TextType::string);
}

// UTF-8 lets one character be sought among others as a plain sequence of bytes.
class CharacterSet {
 public:
  explicit CharacterSet(std::string_view members) : members_(members) {
    for (const char byte : members) has_byte_[static_cast<unsigned char>(byte)] = true;
  }

  // The size of the character at `at` if it is a member, and otherwise 0.
  [[nodiscard]] std::size_t match(std::string_view text, std::size_t at) const {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (!has_byte_[byte] || utf8::is_continuation(text[at])) return 0;
    if (byte < 0x80) return 1;
    const std::string_view character = text.substr(at, byte_offset(text.substr(at), 1));
    return members_.contains(character) ? character.size() : 0;
  }

  [[nodiscard]] std::string_view strip_front(std::string_view text) const {
    while (!text.empty() && match(text, 0) > 0) text.remove_prefix(match(text, 0));
    return text;
  }

  [[nodiscard]] std::string_view strip(std::string_view text) const {
    text = strip_front(text);
    while (!text.empty()) {
      std::size_t last = text.size() - 1;
      while (last > 0 && utf8::is_continuation(text[last])) --last;
      if (match(text, last) == 0) break;
      text = text.substr(0, last);
    }
    return text;
  }

 private:
  std::string_view members_;
  bool has_byte_[256] = {};
};

//! split_string(+Text, +Separators, +Padding, -Strings) is det.
// Strings are the parts of Text between any of the characters in Separators, without those in
// Padding at either end. A run of separators that are also padding counts as one.
Outcome split_string(Machine& m, Args args) {
  std::optional<Text> texts[3];
  for (std::size_t i = 0; i < 3; ++i) {
    if (!(texts[i] = need_text(m, args[i]))) return raised;
  }
  const CharacterSet separators(texts[1]->view());
  const CharacterSet padding(texts[2]->view());
  ListBuilder parts(m);
  for (std::string_view rest = padding.strip(texts[0]->view());;) {
    std::size_t end = 0;
    while (end < rest.size() && separators.match(rest, end) == 0) ++end;
    parts.add(m.make_string(padding.strip(rest.substr(0, end))));
    if (end == rest.size()) return m.unify(args[3], parts.finish());
    rest = padding.match(rest, end) > 0 ? padding.strip_front(rest.substr(end))
                                        : rest.substr(end + separators.match(rest, end));
  }
}

//! normalize_space(+Output, +Text) is det.
// Writes Text without white space at either end, and with one space for each run of it inside.
// Output is a stream, atom(A), string(S), codes(Codes) or chars(Chars).
Outcome normalize_space(Machine& m, Args args) {
  const auto text = need_text(m, args[1]);
  if (!text) return raised;
  std::string words;
  bool spaced = false;
  for (std::size_t at = 0; at < text->view().size();) {
    const char32_t code = utf8::next(text->view(), at);
    const bool was_spaced = std::exchange(spaced, utf8::is_space(code));
    if (spaced) continue;
    if (was_spaced && !words.empty()) words += ' ';
    append_code(words, code);
  }
  if (const std::optional<Sink> sink = Sink::from(m, args[0])) return sink->deliver(m, words);
  return m.call(m.database().system(), m.make_compound("write", {args[0], m.make_string(words)}));
}

constexpr BuiltinRow rows[] = {
    {"atom_concat", 3, atom_concat, Trait::iso},
    {"string_concat", 3, string_concat},
    {"text_concat", 3, text_concat},
    {"atomic_concat", 3, atomic_concat},
    {"atomic_list_concat", 2, atomic_list_concat},
    {"atomic_list_concat", 3, atomic_list_concat},
    {"atomics_to_string", 2, atomics_to_string},
    {"split_string", 4, split_string},
    {"normalize_space", 2, normalize_space},
};

}  // namespace

void install_text_joining(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
