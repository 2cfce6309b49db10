// A place in a stream, as Prolog sees it.
#pragma once

#include "engine/term/heap.hpp"
#include "stdlib/io/stream.hpp"

namespace entail::io {

inline Cell position_term(Heap& heap, const Position& position, std::int64_t byte) {
  return heap.make_compound("$stream_position",
                            {Cell::small(position.characters), Cell::small(position.line),
                             Cell::small(position.column), Cell::small(byte)});
}

}  // namespace entail::io
