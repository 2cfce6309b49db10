// A heap with a syntax, to state tests as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/term/inspect.hpp"
#include "parser/prolog/reader.hpp"
#include "parser/prolog/writer.hpp"

namespace entail::prolog {

enum class Dialect : bool { extended, iso };

class Notation {
 public:
  explicit Notation(Dialect dialect = Dialect::extended)
      : syntax((heap.iso = dialect == Dialect::iso, heap)) {}

  void op(int priority, OperatorType type, std::string_view name) {
    syntax.operators.define(heap.atoms(), heap.intern(name),
                            {static_cast<std::uint16_t>(priority), type});
  }

  Cell term(std::string_view text) { return reader.read(text, syntax, Input::fragment).value; }

  // Reads `text` and writes it with `options`; an error gives the name of the fault.
  std::string echo(std::string_view text,
                   WriteOptions options = {.quoted = true, .number_vars = true}) {
    const Reading reading = reader.read(text, syntax, Input::fragment);
    if (reading.status != Reading::term) return std::string(name_of(reading.fault));
    std::vector<VariableName> names;
    for (const NamedVariable& named : reader.variables()) {
      names.push_back({named.variable, named.name});
    }
    options.variable_names = names;
    return to_text(heap, reading.value, syntax.operators, options);
  }

  std::string canonical(std::string_view text) {
    return echo(text, {.quoted = true, .ignore_ops = true});
  }

  Heap heap;
  Syntax syntax;
  Reader reader{heap};
};

// What must hold for any text: each read moves on within it, the scanner finds the same end for a
// good clause, and what was read can be written and read back.
inline bool reads_soundly(Notation& notation, std::string_view text) {
  while (!text.empty()) {
    const Reading reading = notation.reader.read(text, notation.syntax, Input::fragment);
    if (reading.end == 0 || reading.end > text.size() || reading.fault_at > text.size())
      return false;
    if (reading.status == Reading::term) {
      const ClauseScan scan = scan_clause(text, notation.heap.iso);
      if (scan.status == ClauseScan::complete && scan.offset != reading.end) return false;
      const std::string written =
          to_text(notation.heap, reading.value, notation.syntax.operators, {.quoted = true});
      if (!is_variant(notation.heap, notation.term(written), reading.value)) return false;
    }
    text.remove_prefix(reading.end);
  }
  return true;
}

}  // namespace entail::prolog
