#include "stdlib/toplevel/backtrace.hpp"

#include <algorithm>
#include <utility>

#include "engine/backward/raiser.hpp"
#include "engine/term/formatted.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

constexpr std::size_t frames_noted = 24;
constexpr std::size_t lines_shown = 6;

struct LatestBacktrace : Service {
  explicit LatestBacktrace(Machine&) {}

  std::vector<StackEntry> frames;
};

std::string describe_frame(Machine& m, const StackEntry& frame) {
  std::string line = "in " + io::term_to_text(m, m.database().make_indicator(*frame.predicate));
  if (frame.file == 0) return line;
  const std::string_view file = m.text(m.database().file_name(frame.file));
  return formatted("{} at {}:{}", line, file, frame.line);
}

}  // namespace

void record_backtraces(Machine& machine) {
  machine.hooks.thrown = [&machine, &latest = machine.service<LatestBacktrace>()](Cell ball) {
    latest.frames.clear();
    if (!deref(ball).is(atom::error, 2)) return;
    latest.frames = machine.backtrace(frames_noted);
    const Predicate* raiser = machine.service<Raiser>().predicate;
    if (raiser != nullptr && (latest.frames.empty() || latest.frames[0].predicate != raiser)) {
      latest.frames.insert(latest.frames.begin(), {raiser, 0, 0});
    }
  };
}

Diagnostic describe_uncaught(Machine& machine, Cell ball) {
  const std::vector frames = std::exchange(machine.service<LatestBacktrace>().frames, {});
  Diagnostic diagnostic = describe_ball(machine, ball);
  if (!diagnostic.excerpt.empty()) return diagnostic;

  std::vector<std::string> lines;
  for (const StackEntry& frame : frames) {
    if (!frame.predicate->library) lines.push_back(describe_frame(machine, frame));
  }
  std::size_t shown = 0;
  for (auto line = lines.begin(); line != lines.end() && shown < lines_shown; ++shown) {
    const auto other = std::find_if(line, lines.end(), [&](auto& text) { return text != *line; });
    diagnostic.message += formatted("\n    {}{}", *line, other - line > 1 ? ", recursively" : "");
    line = other;
  }
  return diagnostic;
}

}  // namespace entail
