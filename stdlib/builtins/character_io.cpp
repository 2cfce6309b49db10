// Reading and writing characters, bytes and lines.

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;

enum class Unit : std::uint8_t { character, code, byte };

constexpr Content content_of(Unit unit) {
  return unit == Unit::byte ? Content::bytes : Content::text;
}

bool is_byte(Cell term, int lowest) {
  return term.is_small() && term.small_value() >= lowest && term.small_value() <= 255;
}

// Whether reading could give `term`. False means that an error was raised.
bool check_readable(Machine& m, Cell term, Unit unit) {
  if (term.is_variable()) return true;
  if (unit == Unit::character) {
    if (term == atom::end_of_file || character_of(m, term)) return true;
    type_error(m, "in_character", term);
  } else if (unit == Unit::byte) {
    if (is_byte(term, end_of_input)) return true;
    type_error(m, "in_byte", term);
  } else if (!term.is_integer()) {
    type_error(m, "integer", term);
  } else if (term == Cell::small(end_of_input) || code_of(term)) {
    return true;
  } else {
    representation_error(m, "in_character_code");
  }
  return false;
}

//! get_char(-Char) is det.
//! get_char(+Stream, -Char) is det.
//! peek_char(-Char) is det.
//! peek_char(+Stream, -Char) is det.
//! get_code(-Code) is det.
//! get_code(+Stream, -Code) is det.
//! get0(-Code) is det.
//! get0(+Stream, -Code) is det.
//! peek_code(-Code) is det.
//! peek_code(+Stream, -Code) is det.
//! get_byte(-Byte) is det.
//! get_byte(+Stream, -Byte) is det.
//! peek_byte(-Byte) is det.
//! peek_byte(+Stream, -Byte) is det.
// Reads the next item, or with peek only looks at it. At the end a character is end_of_file, and a
// code or a byte is -1.
template <Unit Item, bool Peek>
Outcome get(Machine& m, Args args) {
  if (args.size() == 2 && args[0].is_variable()) return instantiation_error(m);
  if (!check_readable(m, args.back(), Item)) return raised;
  Stream* stream = need_input(m, leading_stream(args, 2), content_of(Item));
  if (stream == nullptr) return raised;
  const bool raw = Item == Unit::byte && stream->encoding() == Encoding::utf8;
  const int code = raw    ? (Peek ? stream->peek_byte() : stream->get_byte())
                   : Peek ? stream->peek_code()
                          : stream->get_code();
  if (code == end_of_input && !accept_end(m, *stream, Peek)) return raised;
  if (Item != Unit::character) return m.unify(args.back(), Cell::small(code));
  return m.unify(args.back(), code == end_of_input
                                  ? atom::end_of_file
                                  : make_character(m, static_cast<char32_t>(code)));
}

//! get(-Code) is det.
//! get(+Stream, -Code) is det.
// Reads the next code that is not layout, or -1.
Outcome get_visible(Machine& m, Args args) {
  Stream* stream = need_input(m, leading_stream(args, 2));
  if (stream == nullptr) return raised;
  int code = 0;
  while (code >= 0 && code <= ' ') code = stream->get_code();
  if (code == end_of_input && !accept_end(m, *stream)) return raised;
  return m.unify(args.back(), Cell::small(code));
}

// A character, a code, or an expression such as "a".
std::optional<char32_t> need_loose_character(Machine& m, Cell term) {
  if (const std::optional<char32_t> code = character_of(m, term)) return code;
  const std::optional<Cell> value = m.evaluate(term);
  if (!value) return raised;
  if (const std::optional<char32_t> code = code_of(*value)) return code;
  return type_error(m, "character", term);
}

//! skip(+Char) is det.
//! skip(+Stream, +Char) is det.
// Reads up to and including Char.
Outcome skip(Machine& m, Args args) {
  const std::optional<char32_t> wanted = need_loose_character(m, args.back());
  Stream* stream = wanted ? need_input(m, leading_stream(args, 2)) : nullptr;
  if (stream == nullptr) return raised;
  for (int code = stream->get_code(); code != static_cast<int>(*wanted);
       code = stream->get_code()) {
    if (code == end_of_input) return accept_end(m, *stream) ? Outcome(true) : raised;
  }
  return true;
}

Outcome emit(Machine& m, Cell target, char32_t code, std::size_t count = 1) {
  Stream* stream = need_output(m, target);
  if (stream == nullptr) return raised;
  if (count > max_text_bytes) return resource_error(m, "memory");
  while (count-- > 0) append_code(stream->buffer(), code);
  return finish(m, *stream);
}

//! put_char(+Char) is det.
//! put_char(+Stream, +Char) is det.
// Writes a character.
Outcome put_char(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  const std::optional<char32_t> code = character_of(m, args.back());
  return code ? emit(m, leading_stream(args, 2), *code) : expected(m, "character", args.back());
}

//! put_code(+Code) is det.
//! put_code(+Stream, +Code) is det.
// Writes the character with this code.
Outcome put_code(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  if (!need_integer(m, args.back()) || need_output(m, leading_stream(args, 2)) == nullptr)
    return raised;
  const std::optional<char32_t> code = code_of(args.back());
  return code ? emit(m, leading_stream(args, 2), *code) : representation_error(m, "character_code");
}

//! put(+Char) is det.
//! put(+Stream, +Char) is det.
// Writes a character, given as one or as a code.
Outcome put(Machine& m, Args args) {
  const std::optional<char32_t> code = need_loose_character(m, args.back());
  return code ? emit(m, leading_stream(args, 2), *code) : raised;
}

//! put_byte(+Byte) is det.
//! put_byte(+Stream, +Byte) is det.
// Writes a byte.
Outcome put_byte(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  if (!is_byte(args.back(), 0)) return expected(m, "byte", args.back());
  Stream* stream = need_output(m, leading_stream(args, 2), Content::bytes);
  if (stream == nullptr) return raised;
  if (stream->encoding() == Encoding::utf8 && stream->device() != nullptr) {
    stream->buffer() += static_cast<char>(args.back().small_value());
  } else {
    append_code(stream->buffer(), static_cast<char32_t>(args.back().small_value()));
  }
  return finish(m, *stream);
}

//! nl is det.
//! nl(+Stream) is det.
// Ends the line.
Outcome nl(Machine& m, Args args) { return emit(m, leading_stream(args, 1), '\n'); }

//! tab(+Count) is det.
//! tab(+Stream, +Count) is det.
// Writes Count spaces. Count may be an expression.
Outcome tab(Machine& m, Args args) {
  const std::optional<Cell> value = m.evaluate(args.back());
  const std::optional<std::int64_t> count = value ? need_integer(m, *value) : std::nullopt;
  if (!count) return raised;
  return emit(m, leading_stream(args, 2), ' ',
              static_cast<std::size_t>(std::max<std::int64_t>(*count, 0)));
}

// Takes the input up to the next line end, which it includes, or with `whole` all of it.
// Empty if an error was raised.
std::optional<std::string> take(Machine& m, Stream& stream, bool whole) {
  std::string text;
  while (!stream.available().empty() || stream.fill()) {
    const std::size_t end = whole ? std::string_view::npos : stream.available().find('\n');
    const std::string_view piece =
        stream.available().substr(0, end == std::string_view::npos ? end : end + 1);
    text += piece;
    stream.consume(piece.size());
    if (end != std::string_view::npos) break;
    if (text.size() > max_text_bytes) return resource_error(m, "memory", "the text is too long");
    if (m.interrupted()) return raised;
  }
  if ((whole || !text.ends_with('\n')) && !accept_end(m, stream, !text.empty())) return raised;
  repair_utf8(text);
  return text;
}

//! read_line_to_string(+Stream, -Line) is det.
//! read_line_to_codes(+Stream, -Line) is det.
// Reads a line without its line end. At the end of the stream, Line is end_of_file.
template <TextType Type>
Outcome read_line(Machine& m, Args args) {
  Stream* stream = need_input(m, args[0]);
  std::optional<std::string> line = stream != nullptr ? take(m, *stream, false) : std::nullopt;
  if (!line) return raised;
  if (line->empty()) return m.unify(args[1], atom::end_of_file);
  if (line->ends_with('\n')) line->pop_back();
  if (line->ends_with('\r')) line->pop_back();
  return m.unify(args[1], make_text(m, Type, *line));
}

//! read_line_to_codes(+Stream, -Codes, ?Tail) is det.
//! read_stream_to_codes(+Stream, -Codes) is det.
//! read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
// Reads a line with its line end, or all that is left, as a list that ends in Tail.
template <bool Whole>
Outcome read_codes(Machine& m, Args args) {
  Stream* stream = need_input(m, args[0]);
  const std::optional<std::string> text =
      stream != nullptr ? take(m, *stream, Whole) : std::nullopt;
  if (!text) return raised;
  const Cell tail = args.size() == 3 ? args[2] : atom::nil;
  return m.unify(args[1], make_text(m, TextType::codes, *text, tail)) &&
         (Whole || text->ends_with('\n') || m.unify(tail, atom::nil));
}

//! read_string(+Stream, ?Length, -String) is det.
// Reads up to Length characters or, if Length is unbound, all that is left.
Outcome read_string(Machine& m, Args args) {
  Stream* stream = need_input(m, args[0]);
  if (stream == nullptr) return raised;
  if (args[1].is_variable()) {
    const std::optional<std::string> text = take(m, *stream, true);
    if (!text) return raised;
    return m.unify(args[1], make_count(count_characters(*text))) &&
           m.unify(args[2], m.make_string(*text));
  }
  const auto length = need_count(m, args[1]);
  if (!length) return raised;
  std::string text;
  for (std::size_t count = 0;
       count < std::min(*length, max_text_bytes) && stream->peek_byte() != end_of_input; ++count) {
    append_code(text, static_cast<char32_t>(stream->get_code()));
  }
  return accept_end(m, *stream, true) ? Outcome(m.unify(args[2], m.make_string(text))) : raised;
}

//! read_string(+Stream, +Separators, +Padding, -Separator, -String) is det.
// Reads up to one of the characters in Separators, whose code is Separator, or to the end, where it
// is -1. The characters in Padding are stripped from both ends of String.
Outcome read_string_until(Machine& m, Args args) {
  Stream* stream = need_input(m, args[0]);
  const std::optional<Text> separators = stream != nullptr ? need_text(m, args[1]) : std::nullopt;
  const std::optional<Text> padding = separators ? need_text(m, args[2]) : std::nullopt;
  if (!padding) return raised;
  std::string text;
  std::size_t unpadded = 0;
  int code = stream->get_code();
  for (; code != end_of_input; code = stream->get_code()) {
    std::string character;
    append_code(character, static_cast<char32_t>(code));
    const bool pads = padding->view().contains(character);
    if (pads && text.empty()) continue;
    if (separators->view().contains(character)) break;
    text += character;
    if (!pads) unpadded = text.size();
    if (text.size() > max_text_bytes) return resource_error(m, "memory", "the text is too long");
  }
  if (code == end_of_input && !accept_end(m, *stream)) return raised;
  return m.unify(args[3], Cell::small(code)) &&
         m.unify(args[4], m.make_string(text.substr(0, unpadded)));
}

constexpr BuiltinRow rows[] = {
    {"get_char", 1, get<Unit::character, false>, Trait::iso},
    {"get_char", 2, get<Unit::character, false>, Trait::iso},
    {"peek_char", 1, get<Unit::character, true>, Trait::iso},
    {"peek_char", 2, get<Unit::character, true>, Trait::iso},
    {"get_code", 1, get<Unit::code, false>, Trait::iso},
    {"get_code", 2, get<Unit::code, false>, Trait::iso},
    {"get0", 1, get<Unit::code, false>},
    {"get0", 2, get<Unit::code, false>},
    {"peek_code", 1, get<Unit::code, true>, Trait::iso},
    {"peek_code", 2, get<Unit::code, true>, Trait::iso},
    {"get_byte", 1, get<Unit::byte, false>, Trait::iso},
    {"get_byte", 2, get<Unit::byte, false>, Trait::iso},
    {"peek_byte", 1, get<Unit::byte, true>, Trait::iso},
    {"peek_byte", 2, get<Unit::byte, true>, Trait::iso},
    {"get", 1, get_visible},
    {"get", 2, get_visible},
    {"skip", 1, skip},
    {"skip", 2, skip},
    {"put_char", 1, put_char, Trait::iso},
    {"put_char", 2, put_char, Trait::iso},
    {"put_code", 1, put_code, Trait::iso},
    {"put_code", 2, put_code, Trait::iso},
    {"put", 1, put},
    {"put", 2, put},
    {"put_byte", 1, put_byte, Trait::iso},
    {"put_byte", 2, put_byte, Trait::iso},
    {"nl", 0, nl, Trait::iso},
    {"nl", 1, nl, Trait::iso},
    {"tab", 1, tab},
    {"tab", 2, tab},
    {"read_line_to_string", 2, read_line<TextType::string>},
    {"read_line_to_codes", 2, read_line<TextType::codes>},
    {"read_line_to_codes", 3, read_codes<false>},
    {"read_stream_to_codes", 2, read_codes<true>},
    {"read_stream_to_codes", 3, read_codes<true>},
    {"read_string", 3, read_string},
    {"read_string", 5, read_string_until},
};

}  // namespace

void install_character_io(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
