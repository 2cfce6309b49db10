// What a Prolog goal in a rule's conditions can read, found by walking the clauses that it calls.
#pragma once

#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"

namespace entail::production {

struct Reach {
  std::vector<Predicate*> predicates;  // the program's own, dynamic or not
  bool is_unbounded = false;           // it makes a call that cannot be followed
};

// Throws Ball if a library does not load.
Reach reach_of(Machine& m, Module& module, Cell goal);

}  // namespace entail::production
