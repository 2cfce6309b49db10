// The clause compiler's entry points.
#pragma once

#include <memory>

#include "engine/backward/assembler.hpp"
#include "engine/backward/clause_table.hpp"

namespace entail::compiler {

// The predicates that the clauses pass goals and lambdas to, and that are not loaded. Loading them
// first lets those be compiled.
std::vector<Functor> unloaded_closure_takers(Machine& m, const Predicate& predicate);

// Emits the clauses of a static predicate with the code that selects among them. Returns false,
// having emitted nothing, if they are better searched as a table. `own_start` is where a call of
// the predicate to itself may jump, if anywhere.
bool compile_predicate(Machine& m, const Predicate& predicate, Assembler& out, Label own_start);

// The code of one clause in a table, or null if it is too large to compile.
std::unique_ptr<Code> compile_clause(Machine& m, Predicate& predicate, Position position);

}  // namespace entail::compiler
