// Writes the rows of an .output relation, sorted.
#pragma once

#include <functional>
#include <string_view>

#include "engine/forward/evaluate/sorted_rows.hpp"
#include "parser/datalog/facts_reader.hpp"

namespace entail::datalog {

// Called for one piece of text at a time, in order, from any of the database's threads.
using Write = std::function<void(std::string_view)>;

// Warns if a symbol holds the delimiter or a line break, and so would not read back.
void write_facts(const Program& program, const Transfer& output, forward::Database& database,
                 const forward::Ranking& ranking, const forward::Relation& relation,
                 const Write& write, const Warn& warn);

}  // namespace entail::datalog
