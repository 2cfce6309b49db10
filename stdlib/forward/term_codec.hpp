// Ground terms between the machine's heap and the evaluator's values.
#pragma once

#include <vector>

#include "engine/forward/store/constants.hpp"
#include "engine/term/heap.hpp"

namespace entail::forward {

class TermCodec : AtomHolder {
 public:
  TermCodec(Heap& heap, Constants& constants)
      : AtomHolder(heap.atoms()), heap_(heap), constants_(constants) {}

  // Value::none if the term, which must be acyclic, holds a variable.
  Value encode(Cell term);
  Value encode(Atom atom);

  // The arguments of `head`. False if one of them holds a variable.
  bool encode_arguments(Cell head, std::vector<Value>& row);

  // These two throw RuleError for a symbol that is not UTF-8.
  Cell decode(Value value);

  // `name` applied to the row, or alone if that is empty.
  Cell decode(Atom name, Row row);

 private:
  void mark_atoms(AtomTable& table) const override;
  Value encode_atomic(Cell term);
  Atom decode_symbol(Value symbol);
  Cell decode_atomic(Value value);
  void associate(Atom atom, Value symbol);

  Heap& heap_;
  Constants& constants_;
  std::vector<Value> symbols_;  // by atom; Value::none where unknown
  std::vector<Cell> atoms_;     // by the number of the constant; Cell::none() where unknown
};

}  // namespace entail::forward
