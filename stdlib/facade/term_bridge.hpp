// Carries terms between the public Term and a heap.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "engine/backward/machine.hpp"
#include "entail/term.hpp"

namespace entail {

struct NamedCell {
  std::string name;
  Cell cell;
};

// All the terms that cross one bridge agree on the names of variables. It holds cells, so no
// collection may move them while it lives. Shared subterms stay shared in both directions.
class TermBridge {
 public:
  explicit TermBridge(Heap& heap) : heap_(heap) {}
  // This one makes no more of Terms than the running query is allowed, and then throws GaveUp.
  explicit TermBridge(Machine& machine);

  // Of several names for one variable, the first is used.
  void name(const NamedCell& variable);
  // Those that to_cell() has met or name() was given, in order.
  [[nodiscard]] const std::vector<NamedCell>& variables() const { return variables_; }

  // Throws Error for text that is not UTF-8.
  Cell to_cell(const Term& term);
  // A cyclic term becomes @(Skeleton, [Variable = Value, ...]).
  Term to_term(Cell cell);

 private:
  Cell leaf_cell(const Term& term);
  Term leaf_term(Cell cell);
  std::string unused_name();
  std::string copy_for_node(std::string_view text);

  Heap& heap_;
  std::vector<NamedCell> variables_;
  boost::unordered_flat_map<std::string, Cell> cells_by_name_;
  boost::unordered_flat_map<const Cell*, std::string> names_by_cell_;
  std::size_t names_made_ = 0;
  std::size_t bytes_left_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace entail
