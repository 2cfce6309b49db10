// Passes over the clauses of one saturation before its ordering is settled. Each keeps
// satisfiability, and derives what it adds by ordinary recorded steps.
#pragma once

#include <vector>

#include "engine/prover/saturation/workspace.hpp"

namespace entail::prover {

// Drops the clauses of predicates that occur with one sign only. If the strategy asks for it, also
// replaces the clauses of a predicate by their resolvents where that makes the set no larger.
void eliminate_predicates(Workspace& workspace, std::vector<Clause*>& clauses);

// Uses each equation f(X1, ..., Xn) = t that defines f to remove f, and then drops it.
void unfold_definitions(Workspace& workspace, std::vector<Clause*>& clauses);

// Names each ground subterm of the goal by a new constant, which draws rewriting towards the goal
// (Smallbone, "Twee: an equational theorem prover").
void flatten_goal(Workspace& workspace, std::vector<Clause*>& clauses);

// States that the distinct objects differ. If there are too many for that, it has the ordering keep
// them apart or, failing that, marks the run as incomplete.
void separate_distinct_objects(Workspace& workspace, std::vector<Clause*>& clauses);

}  // namespace entail::prover
