#include "engine/backward/tabling.hpp"
namespace entail {
void declare_tabled(Machine&, Predicate&, std::vector<TableMode>) {}
void abolish_tables(Machine&, const Predicate*) {}
Outcome call_tabled(Machine&, Args) { return false; }
void note_table_reads(Machine&, Predicate&) {}
void invalidate_tables(Machine&, Predicate&) {}
void invalidate_all_tables(Machine&, const Predicate&) {}
void abandon_tables_above(Machine&, const ChoicePoint*) {}
}  // namespace entail
