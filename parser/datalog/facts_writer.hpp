// Writes the rows of an .output relation, sorted.
#pragma once

#include "parser/datalog/facts_reader.hpp"
#include "parser/datalog/row_writer.hpp"

namespace entail::datalog {

// Warns if a symbol holds the delimiter or a line break, and so would not read back.
void write_facts(const Program& program, const Transfer& output, forward::Database& database,
                 const forward::Ranking& ranking, const forward::Relation& relation,
                 const Write& write, const Warn& warn);

}  // namespace entail::datalog
