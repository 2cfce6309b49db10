// What print_message/2 needs from C++.

#include "stdlib/loader/messages.hpp"

#include <array>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/locate.hpp"

namespace entail {
namespace {

Severity severity_of(Cell kind) {
  return kind == atom::error ? Severity::error : Severity::warning;
}

// '$report'(+Kind, +Text) and '$report'(+Kind, +Text, +File, +Line)
Outcome report(Machine& m, Args args) {
  const std::optional<io::Text> text = io::need_text(m, args[1]);
  if (!text) return raised;
  Diagnostic diagnostic{text->string(), severity_of(args[0])};
  if (args.size() == 4) {
    const std::optional<std::size_t> line = need_count(m, args[3]);
    if (!line) return raised;
    io::append_atomic(m, diagnostic.file, args[2]);
    diagnostic.position.line = *line;
  }
  m.service<Messages>().report(std::move(diagnostic));
  return true;
}

// '$report_ball'(+Kind, +Ball)
Outcome report_ball(Machine& m, Args args) {
  Diagnostic diagnostic = describe_standard_ball(m, args[1]);
  diagnostic.severity = severity_of(args[0]);
  m.service<Messages>().report(std::move(diagnostic));
  return true;
}

// '$ball_text'(+Ball, -String)
Outcome ball_text(Machine& m, Args args) {
  return m.unify(args[1], m.make_string(describe_standard_ball(m, args[0]).message));
}

// '$display_path'(+Path, -Shown)
Outcome shown_path(Machine& m, Args args) {
  const std::optional<Atom> path = need_atom(m, args[0]);
  return path ? Outcome(m.unify(args[1], m.make_atom(display_path(m.text(*path))))) : raised;
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"$report", 2, report},
    {"$report", 4, report},
    {"$report_ball", 2, report_ball},
    {"$display_path", 2, shown_path},
    {"$ball_text", 2, ball_text},
});

}  // namespace

void install_messages(Machine& m) { m.database().define(rows); }

}  // namespace entail
