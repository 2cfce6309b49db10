#include <ostream>

#include "entail/term.hpp"
#include "parser/prolog/writer.hpp"
#include "stdlib/facade/term_bridge.hpp"

namespace entail {
namespace {

std::string write_on_heap(const Term& term, std::size_t heap_bytes) {
  Heap heap(heap_bytes);
  TermBridge bridge(heap);
  const Cell cell = bridge.to_cell(term);
  std::vector<prolog::VariableName> names;
  for (const NamedCell& variable : bridge.variables())
    names.push_back({variable.cell, variable.name});
  return prolog::to_text(heap, cell, prolog::Syntax(heap).operators,
                         {.quoted = true, .number_vars = true, .variable_names = names});
}

}  // namespace

std::string Term::to_string() const {
  if (kind() == Kind::integer) return digits();
  for (std::size_t heap_bytes = 1 << 16;; heap_bytes *= 16) {
    try {
      return write_on_heap(*this, heap_bytes);
    } catch (const HeapOverflow&) {
      continue;
    }
  }
}

std::ostream& operator<<(std::ostream& stream, const Term& term) {
  return stream << term.to_string();
}

}  // namespace entail
