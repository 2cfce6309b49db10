#include "stdlib/io/term_io.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/term/list.hpp"
#include "engine/term/unfolding.hpp"
#include "parser/prolog/lexer.hpp"
#include "parser/prolog/slips.hpp"
#include "parser/source/lines.hpp"
#include "parser/source/source.hpp"
#include "parser/source/utf8.hpp"
#include "stdlib/io/text.hpp"

namespace entail::io {
namespace {

using prolog::Input;
using prolog::Reading;

// `start` is the place of the first byte of `text`.
Raised raise_syntax_error(Heap& heap, prolog::Fault fault, std::string_view file,
                          std::string_view text, std::size_t at, Position start = {}) {
  std::int64_t line = start.line;
  std::int64_t column = start.column + 1;
  for (std::size_t before = 0; before < at; ++before) {
    const bool is_last = completes_line(text, before);
    line += is_last;
    column = is_last ? 1 : column + !utf8::is_continuation(text[before]);
  }
  Diagnostic quoted;
  quote_line(quoted, text, at);
  const Cell position =
      heap.make_compound("position", {heap.make_atom(file), Cell::small(line), Cell::small(column),
                                      heap.make_atom(quoted.excerpt),
                                      Cell::small(static_cast<std::int64_t>(quoted.caret))});
  const Cell formal = heap.make_compound("syntax_error", {heap.make_atom(name_of(fault))});
  return throw_ball(heap, heap.make_compound(atom::error, {formal, position}));
}

// Reads on until a whole clause is at hand, or nothing more will come.
void fill_clause(Stream& stream, bool iso) {
  for (std::size_t settled = 0; stream.fill();) {
    const auto scan = prolog::scan_clause(stream.available().substr(settled), iso, Input::partial);
    if (scan.status == prolog::ClauseScan::complete) return;
    settled += scan.offset;
  }
}

Input input_of(const Stream& stream) {
  return stream.reached_end() || stream.device() == nullptr ? Input::whole : Input::partial;
}

// Applies char_conversion/2 to the first clause of `text`, outside quoted items.
std::string convert_clause(const TermIo& io, std::string_view text, bool iso) {
  std::string converted;
  const char* copied = text.data();
  for (prolog::Lexer lexer(text, iso, Input::whole);; lexer.advance()) {
    const prolog::Token& token = lexer.token();
    if (token.ends_clause()) return converted.append(copied, std::min(token.end + 1, text.end()));
    if (token.is_quoted() || token.kind == prolog::TokenKind::character_code) continue;
    converted.append(copied, token.begin);
    copied = token.end;
    for (std::size_t at = 0; at < token.text().size();) {
      const char32_t code = utf8::next(token.text(), at);
      const auto found = io.conversions.find(code);
      utf8::append(converted, found == io.conversions.end() ? code : found->second);
    }
  }
}

// Conversion maps characters one to one, which is how offsets are mapped back.
Reading read_converted(Machine& m, std::string_view text, const prolog::Syntax& syntax,
                       Input input) {
  TermIo& io = term_io(m);
  io.converted_clause = convert_clause(io, text, m.iso);
  const std::string_view converted = io.converted_clause;
  Reading reading = io.reader.read(converted, syntax, input);
  if (reading.status == Reading::unfinished &&
      prolog::scan_clause(text, m.iso, input).status == prolog::ClauseScan::complete) {
    reading = io.reader.read(converted, syntax, Input::whole);
  }
  for (std::size_t* offset : {&reading.start, &reading.end, &reading.fault_at}) {
    *offset = byte_offset(text, count_characters(converted.substr(0, *offset)));
  }
  return reading;
}

}  // namespace

TermIo::TermIo(Machine& machine)
    : source_module(&machine.database().user()),
      reader(machine),
      writer(machine),
      machine_(machine) {
  user_operators = &syntax(*source_module).operators;
}

prolog::Syntax& TermIo::syntax(Module& module) {
  std::unique_ptr<prolog::Syntax>& entry = syntaxes_[&module];
  if (entry) return *entry;
  machine_.hold_bytes(sizeof(prolog::Syntax));
  if (module.parent == nullptr) return *(entry = std::make_unique<prolog::Syntax>(machine_));
  entry = std::make_unique<prolog::Syntax>(&syntax(*module.parent));
  Module* root = module.parent;
  while (root->parent != nullptr) root = root->parent;
  entry->double_quotes = syntax(*root).double_quotes;
  entry->back_quotes = syntax(*root).back_quotes;
  return *entry;
}

std::optional<Cell> read_term(Machine& m, Stream& stream, const prolog::Syntax& syntax,
                              Position* start, std::int64_t* start_byte) {
  TermIo& io = term_io(m);
  const auto attempt = [&] {
    if (io.converts_characters && !io.conversions.empty()) {
      return read_converted(m, stream.available(), syntax, input_of(stream));
    }
    return io.reader.read(stream.available(), syntax, input_of(stream));
  };
  // Most clauses are in the buffer already, and are read without being scanned first.
  Reading reading = attempt();
  while (reading.status == Reading::unfinished) {
    fill_clause(stream, m.iso);
    if (stream.error != 0) return stream_error(m, stream);
    reading = attempt();
  }
  stream.consume(reading.start);
  if (start != nullptr) *start = stream.position();
  if (start_byte != nullptr) *start_byte = stream.byte_offset();
  if (reading.status == Reading::error) {
    const std::string_view text = stream.available_with_line();
    const std::size_t lead = text.size() - stream.available().size();
    Position over_lead;  // of a very long line, only the end is at hand
    over_lead.advance(text.substr(0, lead));
    const Position& here = stream.position();
    raise_syntax_error(
        m, reading.fault, stream.file_name, text, lead + reading.fault_at - reading.start,
        {.line = here.line, .column = std::max<std::int64_t>(here.column - over_lead.column, 0)});
  }
  stream.consume(reading.end - reading.start);
  if (reading.status == Reading::error) return raised;
  if (reading.status == Reading::nothing && !accept_end(m, stream)) return raised;
  return reading.value;
}

std::optional<Cell> parse_term(Machine& m, std::string_view text) {
  return parse_term(m, text, term_io(m).syntax(*term_io(m).source_module));
}

std::optional<Cell> parse_term(Machine& m, std::string_view text, const prolog::Syntax& syntax,
                               Rest rest) {
  const Reading reading = term_io(m).reader.read(text, syntax, Input::fragment);
  if (reading.status == Reading::error) {
    return raise_syntax_error(m, reading.fault, "", text, reading.fault_at);
  }
  if (rest == Rest::refused &&
      prolog::scan_clause(text.substr(reading.end), m.iso).status != prolog::ClauseScan::blank) {
    return raise_syntax_error(m, prolog::Fault::end_of_clause_expected, "", text, reading.end);
  }
  return reading.value;
}

Cell variable_names(Machine& m, Which which) {
  ListBuilder list(m);
  for (const prolog::NamedVariable& named : term_io(m).reader.variables()) {
    if (which == Which::singletons && named.occurrences > 1) continue;
    list.add(m.make_compound(atom::equals, {m.make_atom(named.name), named.variable}));
  }
  return list.finish();
}

std::optional<Diagnostic> diagnose_syntax_error(const Heap& heap, Cell ball) {
  const auto is = [&](Cell term, std::string_view name, std::size_t arity) {
    return term.is_structure() && term.functor().arity() == arity &&
           heap.text(term.functor().name()) == name;
  };
  const auto text = [&](Cell term) {
    std::string found;
    append_atomic(heap, found, term);
    return found;
  };
  const auto count = [](Cell term) {
    return term.is_small() ? std::clamp<std::size_t>(term.small_value(), 0, 0xFFFF'FFFF) : 0;
  };
  ball = deref(ball);
  if (!ball.is(atom::error, 2) || !is(ball.argument(0), "syntax_error", 1)) return std::nullopt;
  const Cell name = ball.argument(0).argument(0);
  if (!name.is_atomic()) return std::nullopt;
  Diagnostic diagnostic{"syntax error: "};
  if (const Cell place = ball.argument(1); is(place, "position", 5)) {
    diagnostic.file = text(place.argument(0));
    if (!diagnostic.file.empty()) {
      diagnostic.position = {count(place.argument(1)), count(place.argument(2))};
    }
    diagnostic.excerpt = text(place.argument(3));
    diagnostic.caret = std::min(count(place.argument(4)), diagnostic.excerpt.size());
  }
  const std::string fault = text(name);
  diagnostic.message += prolog::describe_slip(fault, diagnostic.excerpt, diagnostic.caret)
                            .value_or(prolog::describe_fault(fault));
  return diagnostic;
}

void use_portray(Machine& m, prolog::WriteOptions& options, std::string& out) {
  Module& user = m.database().user();
  const Atom name = m.intern("portray");
  const Predicate* hook = m.database().visible(user, {name, 1});
  if (hook == nullptr || Database::clause_count(*hook) == 0) return;
  options.portray = [&m, &user, &out, name](Cell term) {
    // The hook must not bind the term that is being written.
    const auto negate = [&](Cell goal) { return m.make_compound(atom::not_provable, {goal}); };
    const Outcome outcome =
        capture_output(m, user, negate(negate(m.make_compound(name, {term}))), out);
    if (outcome.was_raised()) return prolog::Portrayal::stop;
    return outcome.succeeded() ? prolog::Portrayal::written : prolog::Portrayal::declined;
  };
}

std::string term_to_text(Machine& m, Cell term, const prolog::WriteOptions& options) {
  constexpr std::size_t suspicious_bytes = 1 << 16;
  constexpr std::size_t most_subterms = 1 << 24;
  const bool abbreviates = options.max_depth != 0;
  std::string text;
  bool is_checked = false;
  prolog::WriteOptions bounded = options;
  bounded.drain = [&] {
    if (text.size() < suspicious_bytes || std::exchange(is_checked, true)) return true;
    return !unfolds_hugely(m, term, abbreviates ? largest_unfolding : most_subterms);
  };
  TermIo& io = term_io(m);
  if (io.writer.write(text, term, *io.user_operators, bounded) || !is_checked) return text;
  if (abbreviates) return text + " ...";
  throw std::length_error("a term with shared parts is too large to write");
}

}  // namespace entail::io
