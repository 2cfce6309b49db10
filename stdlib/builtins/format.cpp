// Formatted output.
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/formatter.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

//! format(+Format) is det.
//! format(+Format, :Arguments) is det.
//! format(+Output, +Format, :Arguments) is det.
// Writes Format with its directives filled in from the list Arguments, to the current output, a
// stream, or atom(A), string(S), codes(Cs) or chars(Cs). ~w writes, ~q quotes, ~p prints, ~a and ~s
// take text, ~d and ~D integers, ~Nf, ~Ne and ~Ng numbers, ~Nr a radix and ~c a code; ~W takes a
// term and its options, ~@ calls a goal and ~i skips an argument. ~n ends the line, ~N does so
// unless it is empty, and ~~ is a tilde. ~N| and ~N+ set a column, which is padded where ~t stands.
// N may be `c for a character, or * for the next argument.
Outcome format(Machine& m, Args args) {
  Module& module = m.context();
  const Cell output = io::leading_stream(args, 3);
  const Args rest = args.subspan(args.size() == 3 ? 1 : 0);
  const Cell arguments = rest.size() == 2 ? rest[1] : Cell(atom::nil);
  const std::optional<io::Text> pattern = io::need_text(m, rest[0]);
  if (!pattern) return raised;

  std::string text;
  if (output.is_compound() && !output.is(atom::stream, 1)) {
    const std::optional<io::Sink> sink = io::Sink::from(m, output);
    if (!sink) return type_error(m, "output", output);
    if (!io::format_text(m, module, pattern->view(), arguments, 0, text)) return raised;
    return sink->deliver(m, text);
  }
  io::Stream* stream = io::need_output(m, output);
  if (stream == nullptr) return raised;
  const io::StreamId id = stream->id;
  const bool done =
      io::format_text(m, module, pattern->view(), arguments, stream->position().column, text);
  stream = io::streams(m).find(id);  // a goal in the arguments may have closed it
  if (stream != nullptr) stream->buffer() += text;
  if (!done) return raised;
  return stream != nullptr ? io::finish(m, *stream) : Outcome(true);
}

constexpr BuiltinRow rows[] = {{"format", 1, format}, {"format", 2, format}, {"format", 3, format}};

}  // namespace

void install_format(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
