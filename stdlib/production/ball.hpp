// A Prolog exception on its way through the production system, which knows nothing of the machine.
// The built-in that entered the system catches it and raises it again.
#pragma once

#include <memory>

#include "engine/term/errors.hpp"
#include "engine/term/stored_term.hpp"

namespace entail::production {

struct Ball {
  // Takes the ball that has just been raised.
  Ball(Heap& heap, Raised /*already*/) : term(std::make_shared<StoredTerm>(heap, heap.ball)) {}

  std::shared_ptr<StoredTerm> term;
};

}  // namespace entail::production
