#include "stdlib/facade/term_text.hpp"

#include <ostream>

#include "entail/error.hpp"
#include "parser/prolog/characters.hpp"
#include "parser/prolog/writer.hpp"
#include "stdlib/facade/term_bridge.hpp"

namespace entail {
namespace {

// Nothing collects the atoms of a workspace, so it is replaced when they take this much.
constexpr std::size_t most_atom_bytes = 1 << 20;

}  // namespace

// The writer works on cells, so each term is copied to a heap.
struct TermPrinter::Workspace {
  explicit Workspace(std::size_t bytes) : heap(bytes), syntax(heap), writer(heap) {}

  std::string write(const Term& term) {
    heap.restore(empty);
    TermBridge bridge(heap);
    const Cell cell = bridge.to_cell(term);
    std::vector<prolog::VariableName> names;
    for (const NamedCell& variable : bridge.variables()) {
      names.push_back({variable.cell, variable.name});
    }
    std::string text;
    writer.write(text, cell, syntax.operators,
                 {.quoted = true, .number_vars = true, .variable_names = names});
    return text;
  }

  Heap heap;
  prolog::Syntax syntax;
  prolog::Writer writer;
  HeapMark empty = heap.mark();
};

TermPrinter::TermPrinter() = default;
TermPrinter::~TermPrinter() = default;

std::string TermPrinter::text(const Term& term) {
  if (term.kind() == Term::Kind::integer) return term.digits();
  if (term.kind() == Term::Kind::atom && !prolog::needs_quotes(term.name())) return term.name();
  require_writable(term);
  if (!workspace_ || workspace_->heap.atoms().bytes() > most_atom_bytes) {
    workspace_ = std::make_unique<Workspace>(1 << 16);
  }
  while (true) {
    try {
      return workspace_->write(term);
    } catch (const HeapOverflow&) {
      const std::size_t bytes = workspace_->heap.capacity_cells() * sizeof(Cell);
      workspace_ = std::make_unique<Workspace>(16 * bytes);
    }
  }
}

void require_writable(const Term& term) {
  if (term.written_size() > max_written_size) {
    throw Error("the text of this term would be longer than the limit of 1 GiB");
  }
}

std::string Term::to_string() const { return TermPrinter().text(*this); }

std::ostream& operator<<(std::ostream& stream, const Term& term) {
  return stream << term.to_string();
}

}  // namespace entail
