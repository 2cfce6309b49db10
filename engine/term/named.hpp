// Recognising a term by a name that is no predefined atom.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/term/heap.hpp"

namespace entail {

inline bool is_named(const Heap& heap, Cell term, std::string_view name, std::size_t arity) {
  return term.is_callable() && term.functor().arity() == arity &&
         heap.text(term.functor().name()) == name;
}

}  // namespace entail
