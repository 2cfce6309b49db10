// The toplevel and the debugger.

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/toplevel/answer_text.hpp"
#include "stdlib/toplevel/backtrace.hpp"
#include "stdlib/toplevel/console.hpp"

namespace entail {
namespace {

Terminal* terminal_of(Machine& m) { return m.service<Console>().terminal; }

Outcome has_terminal(Machine& m, Args) { return terminal_of(m) != nullptr; }

Outcome shows_colour(Machine& m, Args) { return terminal_of(m) && terminal_of(m)->shows_colour(); }

//! get_single_char(-Code) is det.
// Waits for one key, without echo. When input is piped, reads one character; its end gives -1.
Outcome get_single_char(Machine& m, Args args) {
  io::Streams& streams = io::streams(m);
  streams.standard(io::Role::user_output).flush();
  const int code = terminal_of(m) ? static_cast<unsigned char>(terminal_of(m)->read_key())
                                  : streams[io::Role::user_input].get_code();
  return m.unify(args[0], Cell::small(code));
}

// '$remember_query'(+Text)
Outcome remember_query(Machine& m, Args args) {
  const std::optional<io::Text> text = io::need_text(m, args[0]);
  if (!text) return raised;
  if (terminal_of(m)) terminal_of(m)->remember(text->string());
  return true;
}

// No further line could close the quote, so waiting for one would only swallow the next query.
bool has_open_quote(Machine& m, std::string_view text) {
  io::TermIo& io = io::term_io(m);
  const prolog::Reading reading =
      io.reader.read(std::string(text) + '\n', io.syntax(m.database().user()));
  return reading.status == prolog::Reading::error &&
         reading.fault == prolog::Fault::end_of_line_in_quoted;
}

// '$scan_query'(+Text, -Scan): blank, unfinished or complete(Query, Rest).
Outcome scan_query(Machine& m, Args args) {
  const std::optional<io::Text> input = io::need_text(m, args[0]);
  if (!input) return raised;
  const std::string_view text = input->view();
  auto [status, end] = prolog::scan_clause(text, m.iso);
  if (status == prolog::ClauseScan::blank) return m.unify(args[1], m.make_atom("blank"));
  if (status == prolog::ClauseScan::unfinished) {
    if (!has_open_quote(m, text)) return m.unify(args[1], m.make_atom("unfinished"));
    end = text.size();
  }
  const Cell query = m.make_string(text.substr(0, end));
  return m.unify(args[1], m.make_compound("complete", {query, m.make_string(text.substr(end))}));
}

// '$answer_text'(+Bindings, +MostBytes, -Text, -WasCut), for a list of Name = Value.
Outcome describe_answer(Machine& m, Args args) {
  const std::optional<std::size_t> most_bytes = need_count(m, args[1]);
  if (!most_bytes || !need_list(m, args[0])) return raised;
  std::vector<NamedCell> variables;
  for (const Cell binding : ListItems(args[0])) {
    if (!binding.is(atom::equals, 2) || !binding.argument(0).is_atom()) {
      return expected(m, "binding", binding);
    }
    variables.push_back({std::string(m.text(binding.argument(0).atom())), binding.argument(1)});
  }
  const Cell results = m.make_cons(args[2], args[3]);
  const std::optional<AnswerText> answer = answer_text(m, variables, {",\n", *most_bytes});
  if (!answer) return raised;
  return m.unify(results, m.make_cons(m.make_string(answer->text),
                                      answer->was_cut ? atom::true_ : atom::false_));
}

// '$report_uncaught'(+Ball)
Outcome report_uncaught(Machine& m, Args args) {
  m.service<Messages>().report(describe_uncaught(m, args[0]));
  return true;
}

// '$atoms_starting'(+Prefix, -Atoms)
Outcome atoms_starting(Machine& m, Args args) {
  const std::optional<Atom> prefix = need_atom(m, args[0]);
  if (!prefix) return raised;
  ListBuilder atoms(m);
  for (Atom atom{0}; atom.index < m.atoms().index_limit(); ++atom.index) {
    if (m.atoms().exists(atom) && m.text(atom).starts_with(m.text(*prefix))) atoms.add(atom);
  }
  return m.unify(args[1], atoms.finish());
}

// '$traceable'(+Module:Goal, -Home): the program has plain clauses for Goal, in the module Home.
Outcome traceable(Machine& m, Args args) {
  Cell goal = args[0];
  Module* module = m.strip_module(goal);
  if (!module) return raised;
  const Predicate* found =
      goal.is_callable() ? m.database().visible(*module, goal.functor()) : nullptr;
  return found && found->defined && !found->builtin && !found->library && !found->tabled &&
         m.unify(args[1], found->module.name);
}

constexpr BuiltinRow rows[] = {
    {"get_single_char", 1, get_single_char},
    {"$has_terminal", 0, has_terminal},
    {"$shows_colour", 0, shows_colour},
    {"$remember_query", 1, remember_query},
    {"$scan_query", 2, scan_query},
    {"$answer_text", 4, describe_answer},
    {"$report_uncaught", 1, report_uncaught},
    {"$atoms_starting", 2, atoms_starting},
    {"$traceable", 2, traceable},
};

}  // namespace

void install_toplevel(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
