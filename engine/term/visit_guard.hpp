// Makes a traversal end on cyclic terms, and stay polynomial on heavily shared ones, at almost no
// cost to the rest: it remembers only a sample of the visits, until one of them repeats.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/term/cell.hpp"

namespace entail {

class VisitGuard {
 public:
  // Call it on entering a compound term, or a pair of them. True means "seen before: skip it".
  bool repeats(Cell first, Cell second = Cell::none()) {
    return --countdown_ == 0 && sample(first, second);
  }

 private:
  struct Visits;
  struct Delete {
    void operator()(Visits* visits) const;
  };

  bool sample(Cell first, Cell second);

  std::uint32_t countdown_ = 2048;
  std::unique_ptr<Visits, Delete> visits_;
};

}  // namespace entail
