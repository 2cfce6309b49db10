// A heap with a syntax, to state tests as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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

}  // namespace entail::prolog
