// Tabled evaluation: SLG resolution with local scheduling, suspending through continuations
// (Desouter, van Dooren and Schrijvers, "Tabling as a library with delimited control").
//
// A call with a new variant runs its clauses above a frame that records each answer and fails. A
// call to a table that is still being filled captures the frames up to that one, as a consumer.
// When the clauses are exhausted, the oldest table of a group that depends on nothing older feeds
// answers to consumers until there are no new ones, and the whole group is complete.
//
// A complete table remembers the dynamic predicates and the tables that it read, and is dropped
// when one of those changes.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/backward/frames.hpp"

namespace entail {

// What a table keeps of one argument.
struct TableMode {
  enum Kind : std::uint8_t { index, first, last, min, max, sum, lattice, partial_order };
  Kind kind = index;
  Atom module = atom::user;  // these two name the predicate for the last two kinds
  Atom name = atom::nil;
};

// `modes` is empty, or has one entry for each argument.
void declare_tabled(Machine& m, Predicate& predicate, std::vector<TableMode> modes);
bool has_table_modes(Machine& m, const Predicate& predicate);
// Drops the tables of one predicate, or with null of all. Those being filled go when complete.
void abolish_tables(Machine& m, const Predicate* predicate);

// For the rest of the machine.
Outcome call_tabled(Machine& m, Args arguments);
void note_table_reads(Machine& m, Predicate& predicate);
void invalidate_tables(Machine& m, Predicate& changed);
std::size_t bytes_in_tables(const Runtime& runtime);
// Any table may rest on a static predicate, since calls to those are not recorded.
void invalidate_all_tables(Machine& m, const Predicate& changed);
// An exception is leaving the evaluations that began above `choice`.
void abandon_tables_above(Machine& m, const ChoicePoint* choice);

}  // namespace entail
