// Reading and writing terms.

#include "stdlib/io/term_io.hpp"

#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/position.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/allowance.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

using namespace io;
using prolog::WriteOptions;

struct WriteRequest {
  WriteOptions options;
  const prolog::OperatorTable* operators;
  std::vector<prolog::VariableName> names;
  bool portray = false;
  bool newline = false;

  Verdict read_names(Machine& m, Cell list) {
    const ListShape shape = shape_of(list);
    if (!shape.is_proper() && !shape.is_partial()) return Verdict::invalid;
    bool unbound = shape.is_partial();
    names.clear();
    for (const Cell pair : ListItems(list)) {
      const Cell name = pair.is(atom::equals, 2) ? pair.argument(0) : pair;
      unbound |= name.is_variable();
      if (name.is_variable()) continue;
      if (name == pair || !name.is_atom()) return Verdict::invalid;
      if (pair.argument(1).is_variable()) names.push_back({pair.argument(1), m.text(name.atom())});
    }
    if (unbound) instantiation_error(m);
    return unbound ? Verdict::raised : Verdict::accepted;
  }

  Verdict read(Machine& m, std::string_view name, Cell value) {
    if (name == "quoted") return read_flag(value, options.quoted);
    if (name == "ignore_ops") return read_flag(value, options.ignore_ops);
    if (name == "numbervars") return read_flag(value, options.number_vars);
    if (name == "variable_names") return read_names(m, value);
    if (name == "portray" || name == "portray_clause") return read_flag(value, portray);
    if (name == "dotlists") return read_flag(value, options.dot_lists);
    if (name == "brace_terms") return read_flag(value, options.brace_terms);
    if (name == "fullstop") return read_flag(value, options.full_stop);
    if (name == "nl") return read_flag(value, newline);
    const bool is_count = value.is_small() && value.small_value() >= 0;
    if (name == "max_depth" && is_count) {
      options.max_depth = static_cast<std::size_t>(value.small_value());
    } else if (name == "priority" && is_count && value.small_value() <= prolog::max_priority) {
      options.priority = static_cast<int>(value.small_value());
    } else if (name == "spacing" &&
               (atom_text(m, value) == "standard" || atom_text(m, value) == "next_argument")) {
      options.spacing = atom_text(m, value) != "standard";
    } else if (name == "module" && value.is_atom()) {
      operators = &term_io(m).syntax(m.database().module(value.atom())).operators;
    } else {
      return name == "max_depth" || name == "priority" || name == "spacing" || name == "module"
                 ? Verdict::invalid
                 : Verdict::unknown;
    }
    return Verdict::accepted;
  }

  bool read_all(Machine& m, Cell list) {
    return for_each_option(m, list, "write_option",
                           [&](std::string_view name, Cell value) { return read(m, name, value); });
  }

  // False means that an error was raised. A hook may close any stream, so it writes to text only.
  bool write(Machine& m, std::string& out, Cell term, Stream* draining = nullptr) {
    options.variable_names = names;
    if (portray) use_portray(m, options, out);
    options.drain = [&m, &out, draining] {
      if (draining != nullptr && finish(m, *draining).was_raised()) return false;
      const bool fits = out.size() <= std::min(max_text_bytes, m.service<Allowance>().bytes);
      if (!fits) resource_error(m, "memory", "the text is too long");
      return fits && !m.interrupted();
    };
    if (!term_io(m).writer.write(out, term, *operators, options)) return false;
    if (newline && options.full_stop && out.ends_with(' ')) out.pop_back();
    if (newline) out += '\n';
    return true;
  }
};

WriteRequest request_for(Machine& m, const WriteOptions& options) {
  return {options, term_io(m).user_operators};
}

Outcome write_to(Machine& m, Cell target, Cell term, WriteRequest& request) {
  Stream* stream = need_output(m, target);
  if (stream == nullptr) return raised;
  if (!request.portray)
    return request.write(m, stream->buffer(), term, stream) ? finish(m, *stream) : raised;
  std::string text;
  if (!request.write(m, text, term) || (stream = need_output(m, target)) == nullptr) return raised;
  stream->buffer() += text;
  return finish(m, *stream);
}

//! write(@Term) is det.
//! write(+Stream, @Term) is det.
//! writeln(@Term) is det.
//! writeln(+Stream, @Term) is det.
// Writes Term with operators and without quotes. writeln also ends the line.
template <bool Newline>
Outcome write(Machine& m, Args args) {
  Stream* stream = need_output(m, leading_stream(args, 2));
  if (stream == nullptr) return raised;
  if (!append_atomic(m, stream->buffer(), args.back()) &&
      !request_for(m, {.number_vars = true}).write(m, stream->buffer(), args.back(), stream)) {
    return raised;
  }
  if (Newline) stream->buffer() += '\n';
  return finish(m, *stream);
}

//! writeq(@Term) is det.
//! writeq(+Stream, @Term) is det.
//! print(@Term) is det.
//! print(+Stream, @Term) is det.
// Writes Term so that read/1 can read it back. print first tries portray/1, if it is defined.
template <bool Portray>
Outcome writeq(Machine& m, Args args) {
  WriteRequest request = request_for(m, {.quoted = true, .number_vars = true});
  request.portray = Portray;
  return write_to(m, leading_stream(args, 2), args.back(), request);
}

std::string letter_name(std::size_t number) {
  const char letter = static_cast<char>('A' + number % 26);
  return number < 26 ? std::string(1, letter) : letter + std::to_string(number / 26);
}

//! write_canonical(@Term) is det.
//! write_canonical(+Stream, @Term) is det.
// Writes Term with quotes and without operators.
Outcome write_canonical(Machine& m, Args args) {
  WriteRequest request = request_for(m, {.quoted = true, .ignore_ops = true});
  std::vector<std::string> letters;
  if (!m.iso) {
    const std::vector<Cell> variables = variables_of(args.back());
    const std::vector<Cell> singletons = singletons_of(m, args.back());
    letters.reserve(variables.size());
    auto singleton = singletons.begin();
    for (const Cell variable : variables) {
      const bool alone = singleton != singletons.end() && *singleton == variable;
      if (alone) ++singleton;
      request.names.push_back({variable, alone
                                             ? std::string_view("_")
                                             : letters.emplace_back(letter_name(letters.size()))});
    }
  }
  return write_to(m, leading_stream(args, 2), args.back(), request);
}

//! write_term(@Term, +Options) is det.
//! write_term(+Stream, @Term, +Options) is det.
// The options are quoted, ignore_ops, numbervars, portray, dotlists, brace_terms, fullstop and nl,
// each with a boolean; variable_names(Pairs), max_depth(N), priority(P), module(M) and
// spacing(next_argument).
Outcome write_term(Machine& m, Args args) {
  if (args.size() == 3 && args[0].is_variable()) return instantiation_error(m);
  WriteRequest request = request_for(m, {});
  if (!request.read_all(m, args.back())) return raised;
  if (m.iso && request.options.ignore_ops) request.options.dot_lists = true;
  return write_to(m, leading_stream(args, 3), args[args.size() - 2], request);
}

struct ReadRequest {
  explicit ReadRequest(Machine& m) : module(term_io(m).source_module) {}

  Module* module;
  std::optional<TextType> double_quotes;
  std::string_view on_error = "error";
  Cell variables = Cell::none();
  Cell names = Cell::none();
  Cell singletons = Cell::none();
  Cell position = Cell::none();

  Verdict read(Machine& m, std::string_view name, Cell value) {
    Cell* const output = name == "variable_names"  ? &names
                         : name == "variables"     ? &variables
                         : name == "singletons"    ? &singletons
                         : name == "term_position" ? &position
                                                   : nullptr;
    if (output != nullptr) {
      *output = value;
      return Verdict::accepted;
    }
    if (name != "module" && name != "double_quotes" && name != "syntax_errors")
      return Verdict::unknown;
    if (!value.is_atom()) return Verdict::invalid;
    if (name == "module") module = &m.database().module(value.atom());
    if (name == "syntax_errors") on_error = atom_text(m, value);
    if (name == "double_quotes") double_quotes = prolog::text_type_named(atom_text(m, value));
    return name != "double_quotes" || double_quotes ? Verdict::accepted : Verdict::invalid;
  }

  bool read_all(Machine& m, Cell list) {
    return for_each_option(m, list, "read_option",
                           [&](std::string_view name, Cell value) { return read(m, name, value); });
  }

  // Calls `parse` with the syntax that was asked for.
  std::optional<Cell> parse_with(Machine& m, auto parse) const {
    const prolog::Syntax& usual = term_io(m).syntax(*module);
    if (!double_quotes) return parse(usual);
    prolog::Syntax special(&usual);
    special.double_quotes = *double_quotes;
    return parse(special);
  }

  bool deliver(Machine& m, Cell target, Cell term) const {
    return (names.is_none() || m.unify(names, variable_names(m))) &&
           (singletons.is_none() || m.unify(singletons, variable_names(m, Which::singletons))) &&
           (variables.is_none() || m.unify(variables, m.make_list(variables_of(term)))) &&
           m.unify(target, term);
  }
};

Outcome read_from(Machine& m, Cell source, Cell target, const ReadRequest& request) {
  for (;;) {
    Stream* stream = need_input(m, source);
    if (stream == nullptr) return raised;
    io::Position start;
    std::int64_t start_byte = 0;
    const bool wants_position = !request.position.is_none();
    const std::optional<Cell> term = request.parse_with(m, [&](const prolog::Syntax& syntax) {
      return read_term(m, *stream, syntax, wants_position ? &start : nullptr,
                       wants_position ? &start_byte : nullptr);
    });
    if (term) {
      return request.deliver(m, target, *term) &&
             (!wants_position || m.unify(request.position, position_term(m, start, start_byte)));
    }
    const std::optional<Diagnostic> diagnostic = diagnose_syntax_error(m, m.ball);
    if (!diagnostic || request.on_error == "error") return raised;
    if (request.on_error != "quiet") m.service<Messages>().report(*diagnostic);
    if (request.on_error != "dec10") return false;
  }
}

//! read(-Term) is det.
//! read(+Stream, -Term) is det.
// Reads a term that ends in a full stop. At the end of the stream, Term is end_of_file.
Outcome read(Machine& m, Args args) {
  return read_from(m, leading_stream(args, 2), args.back(), ReadRequest(m));
}

//! read_term(-Term, +Options) is det.
//! read_term(+Stream, -Term, +Options) is det.
// The options are variables(Vs), variable_names(Pairs), singletons(Pairs), term_position(P),
// module(M), double_quotes(Type) and syntax_errors(error|fail|quiet|dec10).
Outcome read_with_options(Machine& m, Args args) {
  if (args.size() == 3 && args[0].is_variable()) return instantiation_error(m);
  ReadRequest request(m);
  if (!request.read_all(m, args.back())) return raised;
  return read_from(m, leading_stream(args, 3), args[args.size() - 2], request);
}

Outcome parse_text(Machine& m, Cell source, Cell target, const ReadRequest& request) {
  const std::optional<Text> text = need_text(m, source, Accept::any_or_nil);
  if (!text) return raised;
  const std::optional<Cell> term = request.parse_with(m, [&](const prolog::Syntax& syntax) {
    return parse_term(m, text->view(), syntax, Rest::ignored);
  });
  return term ? Outcome(request.deliver(m, target, *term)) : raised;
}

//! read_term_from_atom(+Text, -Term, +Options) is det.
// As read_term/2, from text that needs no full stop.
Outcome read_term_from_atom(Machine& m, Args args) {
  ReadRequest request(m);
  return request.read_all(m, args[2]) ? parse_text(m, args[0], args[1], request) : raised;
}

//! atom_to_term(+Text, -Term, -Names) is det.
// Reads Term from Text. Names is a list of Name = Variable.
Outcome atom_to_term(Machine& m, Args args) {
  ReadRequest request(m);
  request.names = args[2];
  return parse_text(m, args[0], args[1], request);
}

//! term_to_atom(?Term, ?Atom) is det.
//! term_string(?Term, ?String) is det.
//! term_string(?Term, ?String, +Options) is det.
// Reads Term from the text if that is given, and otherwise writes it with quotes.
template <TextType Type>
Outcome term_text(Machine& m, Args args) {
  const Cell options = args.size() == 3 ? args[2] : atom::nil;
  if (!args[1].is_variable()) return read_term_from_atom(m, std::array{args[1], args[0], options});
  WriteRequest request = request_for(m, {.quoted = true});
  std::string text;
  if (!request.read_all(m, options) || !request.write(m, text, args[0])) return raised;
  return m.unify(args[1], make_text(m, Type, text));
}

constexpr BuiltinRow rows[] = {
    {"write", 1, write<false>, Trait::iso},
    {"write", 2, write<false>, Trait::iso},
    {"writeln", 1, write<true>},
    {"writeln", 2, write<true>},
    {"writeq", 1, writeq<false>, Trait::iso},
    {"writeq", 2, writeq<false>, Trait::iso},
    {"print", 1, writeq<true>},
    {"print", 2, writeq<true>},
    {"write_canonical", 1, write_canonical, Trait::iso},
    {"write_canonical", 2, write_canonical, Trait::iso},
    {"write_term", 2, write_term, Trait::iso},
    {"write_term", 3, write_term, Trait::iso},
    {"read", 1, read, Trait::iso},
    {"read", 2, read, Trait::iso},
    {"read_term", 2, read_with_options, Trait::iso},
    {"read_term", 3, read_with_options, Trait::iso},
    {"read_term_from_atom", 3, read_term_from_atom},
    {"atom_to_term", 3, atom_to_term},
    {"term_to_atom", 2, term_text<TextType::atom>},
    {"term_string", 2, term_text<TextType::string>},
    {"term_string", 3, term_text<TextType::string>},
};

}  // namespace

void install_term_io(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
