#include "stdlib/loader/messages.hpp"

#include <utility>

#include "stdlib/io/term_io.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/consult.hpp"
#include "stdlib/loader/locate.hpp"

namespace entail {
namespace {

bool has_clauses(Machine& m, std::string_view module, std::string_view name, std::uint32_t arity) {
  Database& database = m.database();
  const Predicate* hook = database.find(database.module(m.intern(module)), {m.intern(name), arity});
  return hook != nullptr && Database::clause_count(*hook) > 0;
}

}  // namespace

Messages::Place::Place(Messages& messages, Atom file, std::uint32_t line)
    : messages_(messages),
      outer_(std::exchange(messages.place_, this)),
      load_(messages.m_.service<Loader>().current()),
      file_(file),
      line_(line) {}

void Messages::locate(Diagnostic& diagnostic) {
  const Consult* load = m_.service<Loader>().current();
  if (place_ != nullptr && place_->load_ == load) {
    diagnostic.file = m_.text(place_->file_);
    diagnostic.position = {place_->line_};
  } else if (load != nullptr) {
    diagnostic.file = m_.text(load->source_name());
    diagnostic.position = {load->origin().line};
  }
}

void Messages::report(Diagnostic diagnostic) {
  if (diagnostic.file.empty() && diagnostic.excerpt.empty()) locate(diagnostic);
  diagnostic.file = display_path(diagnostic.file);
  errors_ += diagnostic.severity == Severity::error;
  io::Streams& streams = io::streams(m_);
  streams[io::Role::user_output].flush();
  if (sink) return sink(diagnostic);
  io::Stream& out = streams[io::Role::user_error];
  out.write(diagnostic.to_string() + "\n");
  out.flush();
}

Outcome Messages::report_ball(Cell ball) {
  if (has_clauses(m_, "user", "message_hook", 3)) {
    const Cell goal = m_.make_compound("print_message", {atom::error, ball});
    if (!m_.solve_once(m_.database().system(), goal).was_raised()) return true;
    if (is_unwinding(m_.ball)) return raised;
  }
  report(describe_ball(m_, ball));
  return true;
}

Diagnostic describe_ball(Machine& m, Cell ball) {
  if (has_clauses(m, "prolog", "message", 3) || has_clauses(m, "prolog", "error_message", 3)) {
    const Cell text = m.new_variable();
    const Cell goal = m.make_compound("$custom_message", {ball, text});
    if (m.solve_once(m.database().system(), goal).succeeded()) {
      if (const std::optional<io::Text> words = io::text_of(m, deref(text))) {
        return {words->string()};
      }
    }
  }
  return describe_standard_ball(m, ball);
}

}  // namespace entail
