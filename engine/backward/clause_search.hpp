// Running through a ClauseTable with backtracking: to call it, and for clause/2 and retract/1.
#pragma once

#include "engine/backward/clause_table.hpp"
#include "engine/backward/machine.hpp"

namespace entail {

enum class ClauseAction : std::uint8_t { call, inspect, retract };

// For a built-in: unifies `head` and `body`, and `reference` unless it is none(), with each clause
// in turn.
Outcome search_clauses(Machine& m, Predicate& predicate, ClauseAction action, Cell head, Cell body,
                       Cell reference = Cell::none());

// Erases the clauses whose heads unify with `head`, or only the first such fact. Returns how many.
enum class Erasing : std::uint8_t { all_clauses, first_fact };
std::size_t erase_matching(Machine& m, Predicate& predicate, Cell head, Erasing erasing);

// Tells the predicate's observers, and the tables being filled, that it is about to be read.
// False means that an error was raised.
bool announce_read(Machine& m, Predicate& predicate, ClauseAction action);

// The position stays valid until tidy_clauses.
void erase_clause(Machine& m, Predicate& predicate, Position at);
// Reclaims erased clauses, if there are enough of them.
void tidy_clauses(Machine& m, Predicate& predicate);

// The head of a clause with these arguments.
Cell make_head(Heap& heap, Functor functor, std::span<const Cell> arguments);

}  // namespace entail
