// A finite interpretation: a table for each symbol, over the elements 0 to size - 1.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/prover/core/signature.hpp"

namespace entail::prover {

// For a predicate, 0 is false and 1 is true.
using Element = std::uint32_t;

// An argument may tell apart only the first few elements. The later ones then behave like the last
// of those, which keeps the tables of symbols with many arguments small.
struct Table {
  std::vector<Element> extents;  // how many elements each argument tells apart
  std::vector<Element> values;   // by rows, with the last argument changing fastest

  Element operator()(std::span<const Element> arguments) const {
    std::size_t row = 0;
    for (std::size_t i = 0; i < extents.size(); ++i) {
      row = row * extents[i] + std::min(arguments[i], extents[i] - 1);
    }
    return values[row];
  }
};

// Steps to the next row of a table with these extents. After the last it returns false, with the
// first row in place.
inline bool next_row(std::span<Element> row, std::span<const Element> extents) {
  for (std::size_t i = row.size(); i-- > 0;) {
    if (++row[i] < extents[i]) return true;
    row[i] = 0;
  }
  return false;
}

struct Model {
  Element size = 1;
  std::vector<Table> tables;  // by symbol; that of equality has no meaning

  const Table& operator[](SymbolId symbol) const { return tables[index_of(symbol)]; }

  // Whether later elements behave like this one, at this argument of the symbol.
  [[nodiscard]] bool stands_for_rest(SymbolId symbol, std::size_t argument, Element element) const {
    return element + 1 == (*this)[symbol].extents[argument] && element + 1 < size;
  }
};

}  // namespace entail::prover
