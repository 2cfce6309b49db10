#include "parser/prolog/syntax.hpp"

#include "engine/term/list.hpp"
#include "parser/prolog/names.hpp"
#include "parser/source/utf8.hpp"

namespace entail::prolog {
namespace {

constexpr Names<TextType, 4> type_names{"codes", "chars", "atom", "string"};

}  // namespace

std::string_view name_of(TextType type) { return type_names[type]; }

std::optional<TextType> text_type_named(std::string_view name) { return type_names.find(name); }

Cell make_text(Heap& heap, TextType type, std::string_view text, Cell tail) {
  if (type == TextType::atom) return heap.make_atom(text);
  if (type == TextType::string) return heap.make_string(text);
  ListBuilder list(heap);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    char32_t code = static_cast<unsigned char>(text[at]);
    if (code < 0x80) {
      ++at;
    } else {
      code = utf8::next(text, at);
    }
    list.add(type == TextType::codes ? Cell::small(code)
                                     : heap.make_atom(text.substr(start, at - start)));
  }
  return list.finish(tail);
}

Syntax::Syntax(Heap& heap)
    : double_quotes(heap.iso ? TextType::codes : TextType::string), back_quotes(TextType::codes) {
  operators.define_standard(heap.atoms(), heap.iso);
}

Syntax::Syntax(const Syntax* parent)
    : operators(&parent->operators),
      double_quotes(parent->double_quotes),
      back_quotes(parent->back_quotes) {}

}  // namespace entail::prolog
