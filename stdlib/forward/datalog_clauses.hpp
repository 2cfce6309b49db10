// Consults a Datalog program: its rules become the clauses of forward predicates, so every way of
// reasoning can use them, and the rest of its relations become dynamic facts.
#pragma once

#include <string>

#include "engine/backward/machine.hpp"

namespace entail::forward {

// As part of the load in progress.
Outcome consult_datalog(Machine& m, Module& module, const std::string& path);

}  // namespace entail::forward
