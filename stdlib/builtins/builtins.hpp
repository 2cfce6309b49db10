// The built-in predicates, grouped by subject. Each file defines install_SUBJECT(Machine&), which
// hands its table to Database::define; builtins.cpp lists them.
#pragma once

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"

namespace entail {

// Turns a bare machine into a Prolog system. Libraries written in Prolog load on first use.
void install_builtins(Machine& machine);

}  // namespace entail
