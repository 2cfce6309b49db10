// Opening, choosing and inspecting streams.

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/position.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;

constexpr std::array<std::string_view, 4> mode_names{"read", "write", "append", "update"};
constexpr std::array<std::string_view, 3> eof_action_names{"eof_code", "error", "reset"};
constexpr std::array<std::string_view, 3> buffering_names{"full", "line", "false"};
constexpr std::array<std::string_view, 2> type_names{"text", "binary"};

// Sets `choice` to the position of `value` among `names`.
template <typename Choice>
Verdict read_choice(const Heap& heap, Cell value, std::span<const std::string_view> names,
                    std::optional<Choice>& choice) {
  const auto found = std::ranges::find(names, atom_text(heap, value));
  if (found == names.end()) return Verdict::invalid;
  choice = static_cast<Choice>(found - names.begin());
  return Verdict::accepted;
}

// What open/4 and set_stream/2 may ask for.
struct Settings {
  std::optional<bool> binary;
  std::optional<EofAction> eof_action;
  std::optional<Buffering> buffering;
  std::optional<Encoding> encoding;
  std::vector<Atom> aliases;
  bool reposition = false;
  bool byte_order_mark = false;

  Verdict read(const Heap& heap, std::string_view name, Cell value) {
    if (name == "type") return read_choice(heap, value, type_names, binary);
    if (name == "eof_action") return read_choice(heap, value, eof_action_names, eof_action);
    if (name == "reposition") return read_flag(value, reposition);
    if (name == "bom") return read_flag(value, byte_order_mark);
    if (name == "buffer") return read_choice(heap, value, buffering_names, buffering);
    if (name == "encoding") encoding = encoding_named(atom_text(heap, value));
    if (name == "encoding") return encoding ? Verdict::accepted : Verdict::invalid;
    if (name != "alias") return Verdict::unknown;
    if (value.is_atom()) aliases.push_back(value.atom());
    return value.is_atom() ? Verdict::accepted : Verdict::invalid;
  }

  void apply(Machine& m, Stream& stream) const {
    if (binary && *binary != std::exchange(stream.binary, *binary))
      stream.set_encoding(*binary ? Encoding::octet : Encoding::utf8);
    if (encoding) stream.set_encoding(*encoding);
    stream.eof_action = eof_action.value_or(stream.eof_action);
    stream.buffering = buffering.value_or(stream.buffering);
    for (const Atom alias : aliases) streams(m).set_alias(alias, stream);
  }
};

//! open(+File, +Mode, -Stream) is det.
//! open(+File, +Mode, -Stream, +Options) is det.
// Opens File to read, write, append or update. The options are type(text|binary), alias(Atom),
// eof_action(eof_code|error|reset), reposition(Bool), encoding(Name), bom(Bool) and
// buffer(full|line|false). Text is UTF-8 unless the options or a byte order mark say otherwise.
Outcome open(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  if (!need_atom(m, args[1])) return raised;
  Settings settings;
  const auto read = [&](std::string_view name, Cell value) {
    return settings.read(m, name, value);
  };
  if (args.size() == 4 && !for_each_option(m, args[3], "stream_option", read)) return raised;
  const bool names_alias = args[2].is_atom() && !m.iso;
  if (!args[2].is_variable() && !names_alias) return uninstantiation_error(m, args[2]);
  if (!args[0].is_atom() && !args[0].is_string()) return domain_error(m, "source_sink", args[0]);
  std::optional<Mode> mode;
  if (read_choice(m, args[1], mode_names, mode) != Verdict::accepted)
    return domain_error(m, "io_mode", args[1]);
  if (names_alias) settings.aliases.push_back(args[2].atom());
  for (const Atom alias : settings.aliases) {
    if (streams(m).find(alias) != nullptr)
      return permission_error(m, "open", "source_sink", m.make_compound("alias", {alias}));
  }

  Stream* stream =
      open_file(m, text_of(m, args[0])->string(), args[0], *mode, settings.binary.value_or(false));
  if (stream == nullptr) return raised;
  if (settings.reposition && !stream->repositionable) {
    streams(m).close(*stream);
    return permission_error(m, "open", "source_sink", m.make_compound("reposition", {atom::true_}));
  }
  settings.apply(m, *stream);
  if (settings.byte_order_mark && *mode == Mode::write && !stream->binary) stream->write("\uFEFF");
  return names_alias || m.unify(args[2], stream_term(m, *stream));
}

//! open_string(+Text, -Stream) is det.
// Stream reads Text.
Outcome open_string(Machine& m, Args args) {
  const std::optional<Text> text = need_text(m, args[0]);
  if (!text) return raised;
  return m.unify(args[1], stream_term(m, streams(m).add(std::make_unique<Stream>(text->string()))));
}

//! open_null_stream(-Stream) is det.
// Stream discards what is written to it.
Outcome open_null_stream(Machine& m, Args args) {
  return m.unify(args[0], stream_term(m, streams(m).add(std::make_unique<Stream>(
                                             Mode::write, std::make_unique<Device>()))));
}

Outcome close_stream(Machine& m, Stream& stream, bool force) {
  const Cell term = stream_term(m, stream);
  const int error = streams(m).close(stream);
  return error == 0 || force ? Outcome(true) : file_error(m, error, "close", "stream", term);
}

//! close(+Stream) is det.
//! close(+Stream, +Options) is det.
// Closes Stream. A failure to write is an error, unless Options has force(true).
Outcome close(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  bool force = false;
  const auto read = [&](std::string_view name, Cell value) {
    return name == "force" ? read_flag(value, force) : Verdict::unknown;
  };
  if (args.size() == 2 && !for_each_option(m, args[1], "close_option", read)) return raised;
  Stream* stream = need_stream(m, args[0]);
  return stream == nullptr ? raised : close_stream(m, *stream, force);
}

//! set_stream(+Stream, +Setting) is det.
// Changes one of the options that open/4 takes.
Outcome set_stream(Machine& m, Args args) {
  Stream* stream = need_stream(m, args[0]);
  Settings settings;
  const auto read = [&](std::string_view name, Cell value) {
    return settings.read(m, name, value);
  };
  if (stream == nullptr || !for_each_option(m, m.make_list({args[1]}), "stream_property", read))
    return raised;
  settings.apply(m, *stream);
  return true;
}

//! current_input(-Stream) is det.
//! current_output(-Stream) is det.
// The stream that is used when none is named.
template <Role Which>
Outcome current_stream(Machine& m, Args args) {
  Stream& current = streams(m)[Which];
  if (args[0].is_variable()) return m.unify(args[0], stream_term(m, current));
  const Stream* named = args[0].is_atom() && m.iso ? nullptr : find_stream(m, args[0]);
  return named == nullptr ? domain_error(m, "stream", args[0]) : Outcome(named == &current);
}

Stream* need_role(Machine& m, Cell term, Role role) {
  return role == Role::input ? need_input(m, term, Content::any)
                             : need_output(m, term, Content::any);
}

//! set_input(+Stream) is det.
//! set_output(+Stream) is det.
// Makes Stream the one that is used when none is named.
template <Role Which>
Outcome choose_stream(Machine& m, Args args) {
  Stream* stream = need_role(m, args[0], Which);
  if (stream == nullptr) return raised;
  streams(m).assign(Which, *stream);
  return true;
}

//! flush_output is det.
//! flush_output(+Stream) is det.
// Writes out what is buffered.
Outcome flush_output(Machine& m, Args args) {
  Stream* stream = need_output(m, leading_stream(args, 1), Content::any);
  if (stream == nullptr) return raised;
  stream->flush();
  return finish(m, *stream);
}

//! at_end_of_stream is semidet.
//! at_end_of_stream(+Stream) is semidet.
// There is nothing more to read.
Outcome at_end_of_stream(Machine& m, Args args) {
  Stream* stream = need_input(m, leading_stream(args, 1), Content::any);
  if (stream == nullptr) return raised;
  if (stream->peek_byte() != end_of_input) return false;
  return accept_end(m, *stream, true) ? Outcome(true) : raised;
}

// Finding out never waits for a terminal or a pipe.
std::string_view end_state(Stream& stream) {
  if (stream.past_end) return "past";
  const bool can_look = stream.repositionable || stream.device() == nullptr || stream.reached_end();
  return can_look && stream.peek_byte() == end_of_input ? "at" : "not";
}

constexpr std::array<std::string_view, 17> property_names{
    "input",      "output",     "mode",          "alias",    "file_name",     "type",
    "reposition", "eof_action", "end_of_stream", "position", "encoding",      "buffer",
    "bom",        "tty",        "file_no",       "newline",  "close_on_abort"};

void add_properties(Machine& m, Stream& stream, std::vector<Cell>& pairs) {
  const auto add_term = [&](Cell property) {
    pairs.push_back(m.make_cons(stream_term(m, stream), property));
  };
  const auto add = [&](std::string_view name, Cell value) {
    add_term(m.make_compound(name, {value}));
  };
  const auto named = [&](const auto& names, auto choice) {
    return m.make_atom(names[static_cast<std::size_t>(choice)]);
  };
  if (!stream.file_name.empty()) add("file_name", m.make_atom(stream.file_name));
  add("mode", named(mode_names, stream.mode));
  add_term(m.make_atom(stream.is_input() ? "input" : "output"));
  for (const Atom alias : streams(m).aliases_of(stream)) add("alias", alias);
  add("position", position_term(m, stream.position(), stream.byte_offset()));
  if (stream.is_input()) add("end_of_stream", m.make_atom(end_state(stream)));
  add("eof_action", named(eof_action_names, stream.eof_action));
  add("reposition", make_boolean(stream.repositionable));
  add("type", named(type_names, stream.binary));
  if (m.iso) return;
  add("encoding", m.make_atom(name_of(stream.encoding())));
  if (!stream.is_input()) add("buffer", named(buffering_names, stream.buffering));
  if (stream.has_byte_order_mark) add("bom", atom::true_);
  if (stream.device() == nullptr) return;
  if (stream.device()->is_terminal()) add("tty", atom::true_);
  if (const std::optional<int> descriptor = stream.device()->descriptor())
    add("file_no", Cell::small(*descriptor));
}

//! stream_property(?Stream, ?Property) is nondet.
// Property is file_name(F), mode(M), input, output, alias(A), position(P), end_of_stream(E),
// eof_action(A), reposition(B), type(T), encoding(E), buffer(B), bom(true), tty(true) or
// file_no(N).
Outcome stream_property(Machine& m, Args args) {
  std::vector<Stream*> open = streams(m).all();
  if (!args[0].is_variable()) {
    if (!is_stream_term(args[0]) && (m.iso || !args[0].is_atom()))
      return domain_error(m, "stream", args[0]);
    open = {need_stream(m, args[0])};
    if (open[0] == nullptr) return raised;
  }
  if (!args[1].is_variable()) {
    const auto* known = args[1].is_callable()
                            ? std::ranges::find(property_names, m.text(args[1].functor().name()))
                            : property_names.end();
    if (known == property_names.end() ||
        args[1].functor().arity() != (known - property_names.begin() < 2 ? 0 : 1)) {
      return domain_error(m, "stream_property", args[1]);
    }
  }
  std::vector<Cell> pairs;
  for (Stream* stream : open) add_properties(m, *stream, pairs);
  return unify_with_each(m, m.make_cons(args[0].is_atom() ? m.new_variable() : args[0], args[1]),
                         m.make_list(pairs));
}

//! is_stream(@Term) is semidet.
// Term is an open stream, or an alias of one.
Outcome is_stream(Machine& m, Args args) { return find_stream(m, args[0]) != nullptr; }

constexpr std::array<std::string_view, 4> position_fields{"char_count", "line_count",
                                                          "line_position", "byte_count"};

bool is_position(Machine& m, Cell term) {
  return term.is(m.intern("$stream_position"), position_fields.size()) &&
         std::ranges::all_of(term.arguments(), [](Cell field) { return deref(field).is_small(); });
}

//! set_stream_position(+Stream, +Position) is det.
// Goes back to a position that stream_property/2 gave.
Outcome set_stream_position(Machine& m, Args args) {
  if (args[0].is_variable() || args[1].is_variable()) return instantiation_error(m);
  Stream* stream = need_stream(m, args[0]);
  if (stream == nullptr) return raised;
  if (!is_position(m, args[1])) return domain_error(m, "stream_position", args[1]);
  const auto field = [&](std::size_t index) { return args[1].argument(index).small_value(); };
  if (!stream->seek(field(3), SEEK_SET))
    return permission_error(m, "reposition", "stream", args[0]);
  stream->position() = {field(0), field(1), field(2)};
  return true;
}

//! seek(+Stream, +Offset, +Method, -Location) is det.
// Moves Offset bytes from bof, current or eof.
Outcome seek(Machine& m, Args args) {
  Stream* stream = need_stream(m, args[0]);
  const auto offset = stream != nullptr ? need_integer(m, args[1]) : std::nullopt;
  if (!offset || !need_atom(m, args[2])) return raised;
  static_assert(SEEK_SET == 0 && SEEK_CUR == 1 && SEEK_END == 2);
  std::optional<int> whence;
  if (read_choice(m, args[2], std::array<std::string_view, 3>{"bof", "current", "eof"}, whence) !=
      Verdict::accepted) {
    return domain_error(m, "seek_method", args[2]);
  }
  if (!args[1].is_small() || !stream->seek(*offset, *whence))
    return permission_error(m, "reposition", "stream", args[0]);
  return m.unify(args[3], m.make_integer(stream->byte_offset()));
}

//! stream_position_data(?Field, +Position, -Value) is nondet.
// Field is char_count, line_count, line_position or byte_count.
Outcome stream_position_data(Machine& m, Args args) {
  if (!is_position(m, args[1])) return expected(m, "stream_position", args[1]);
  std::vector<Cell> pairs;
  for (const std::string_view field : position_fields)
    pairs.push_back(m.make_cons(m.make_atom(field), args[1].argument(pairs.size())));
  return unify_with_each(m, m.make_cons(args[0], args[2]), m.make_list(pairs));
}

//! character_count(+Stream, -Count) is det.
//! line_count(+Stream, -Line) is det.
//! line_position(+Stream, -Column) is det.
//! byte_count(+Stream, -Count) is det.
// How far Stream has come. Lines count from 1, and the others from 0.
template <std::size_t Field>
Outcome position_field(Machine& m, Args args) {
  Stream* stream = need_stream(m, args[0]);
  if (stream == nullptr) return raised;
  return m.unify(args[1],
                 position_term(m, stream->position(), stream->byte_offset()).argument(Field));
}

//! with_output_to(+Sink, :Goal) is semidet.
// Runs Goal once. Sink is atom(A), string(S), codes(Cs) or chars(Cs), and gets what it writes.
Outcome with_output_to(Machine& m, Args args) {
  const std::optional<Sink> sink = Sink::from(m, args[0]);
  if (!sink)
    return args[0].is_variable() ? instantiation_error(m) : domain_error(m, "output_sink", args[0]);
  std::string text;
  const Outcome outcome = capture_output(m, m.context(), args[1], text);
  return outcome.succeeded() ? sink->deliver(m, text) : outcome;
}

//! prompt(-Old, +New) is det.
// Sets what is shown when the program reads from a terminal.
Outcome prompt(Machine& m, Args args) {
  if (!m.unify(args[0], m.make_atom(streams(m).prompt))) return false;
  const std::optional<Text> text = need_text(m, deref(args[1]));
  if (text) streams(m).prompt = text->string();
  return text ? Outcome(true) : raised;
}

//! prompt1(+Prompt) is det.
// Sets the prompt for the next line only.
Outcome prompt1(Machine& m, Args args) {
  const std::optional<Text> text = need_text(m, args[0]);
  if (text) streams(m).next_prompt = text->string();
  return text ? Outcome(true) : raised;
}

// The streams that see/1 and tell/1 replaced, innermost last.
struct Edinburgh : Service {
  explicit Edinburgh(Machine&) {}

  std::array<std::vector<StreamId>, 2> replaced;
  std::vector<StreamId>& operator[](Role role) { return replaced[role == Role::input ? 0 : 1]; }
};

constexpr Role user_role(Role role) {
  return role == Role::input ? Role::user_input : Role::user_output;
}

//! see(+Source) is det.
//! tell(+Sink) is det.
//! append(+Sink) is det.
// Makes a file, a stream or `user` the current input or output. A file that is open already is
// taken up where it was left.
template <Role Which, Mode How>
Outcome redirect(Machine& m, Args args) {
  Streams& table = streams(m);
  Stream* stream = args[0] == atom::user ? &table[user_role(Which)] : nullptr;
  if (stream == nullptr && find_stream(m, args[0]) != nullptr &&
      (stream = need_role(m, args[0], Which)) == nullptr)
    return raised;
  if (stream == nullptr) {
    const std::optional<Text> path = need_text(m, args[0], Accept::atomic);
    if (!path) return raised;
    for (Stream* open : table.all()) {
      if (!open->file_name.empty() && open->file_name == path->view() &&
          open->is_input() == (Which == Role::input))
        stream = open;
    }
    if (stream == nullptr) {
      if ((stream = open_file(m, path->string(), args[0], How)) == nullptr) return raised;
      m.service<Edinburgh>()[Which].push_back(table[Which].id);
    }
  }
  table.assign(Which, *stream);
  return true;
}

//! seeing(-Source) is det.
//! telling(-Sink) is det.
// The current input or output, which is `user` for the console.
template <Role Which>
Outcome redirected(Machine& m, Args args) {
  Streams& table = streams(m);
  return m.unify(args[0], &table[Which] == &table[user_role(Which)] ? atom::user
                                                                    : stream_term(m, table[Which]));
}

//! seen is det.
//! told is det.
// Closes the current input or output, and goes back to the one before it.
template <Role Which>
Outcome end_redirection(Machine& m, Args) {
  Streams& table = streams(m);
  if (&table[Which] == &table[user_role(Which)]) return true;
  const Outcome closed = close_stream(m, table[Which], false);
  std::vector<StreamId>& replaced = m.service<Edinburgh>()[Which];
  if (replaced.empty()) return closed;
  if (Stream* previous = table.find(replaced.back())) table.assign(Which, *previous);
  replaced.pop_back();
  return closed;
}

constexpr BuiltinRow rows[] = {
    {"open", 3, open, Trait::iso_host},
    {"open", 4, open, Trait::iso_host},
    {"open_string", 2, open_string},
    {"open_null_stream", 1, open_null_stream},
    {"close", 1, close, Trait::iso},
    {"close", 2, close, Trait::iso},
    {"set_stream", 2, set_stream},
    {"current_input", 1, current_stream<Role::input>, Trait::iso},
    {"current_output", 1, current_stream<Role::output>, Trait::iso},
    {"set_input", 1, choose_stream<Role::input>, Trait::iso},
    {"set_output", 1, choose_stream<Role::output>, Trait::iso},
    {"flush_output", 0, flush_output, Trait::iso},
    {"flush_output", 1, flush_output, Trait::iso},
    {"at_end_of_stream", 0, at_end_of_stream, Trait::iso},
    {"at_end_of_stream", 1, at_end_of_stream, Trait::iso},
    {"stream_property", 2, stream_property, Trait::iso},
    {"is_stream", 1, is_stream},
    {"set_stream_position", 2, set_stream_position, Trait::iso},
    {"seek", 4, seek},
    {"stream_position_data", 3, stream_position_data},
    {"character_count", 2, position_field<0>},
    {"line_count", 2, position_field<1>},
    {"line_position", 2, position_field<2>},
    {"byte_count", 2, position_field<3>},
    {"with_output_to", 2, with_output_to},
    {"prompt", 2, prompt},
    {"prompt1", 1, prompt1},
    {"see", 1, redirect<Role::input, Mode::read>, Trait::host},
    {"tell", 1, redirect<Role::output, Mode::write>, Trait::host},
    {"append", 1, redirect<Role::output, Mode::append>, Trait::host},
    {"seeing", 1, redirected<Role::input>},
    {"telling", 1, redirected<Role::output>},
    {"seen", 0, end_redirection<Role::input>},
    {"told", 0, end_redirection<Role::output>},
};

}  // namespace

void install_streams(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
