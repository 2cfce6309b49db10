// Between ground terms on the heap and the values of the production system.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/forward/production/value.hpp"
#include "engine/search/interner.hpp"
#include "engine/term/heap.hpp"

namespace entail::production {

// Keeps every atom that it has seen.
class ValueCodec final : public AtomHolder {
 public:
  ValueCodec(Heap& heap, Structures& structures)
      : AtomHolder(heap.atoms()), heap_(heap), structures_(structures) {}

  // Empty if the term is not ground, or is cyclic.
  std::optional<Value> value_of(Cell term);
  Cell term_of(Value value);
  Cell term_of(Atom name, std::span<const Value> arguments);

  void mark_atoms(AtomTable& table) const override;

 private:
  enum class BoxId : std::uint32_t {};

  Value atomic_value(Cell term);
  Cell atomic_term(Value value);

  Heap& heap_;
  Structures& structures_;
  std::vector<bool> atoms_;
  search::Interner<BoxId> boxes_;  // floats, strings and big integers
};

}  // namespace entail::production
