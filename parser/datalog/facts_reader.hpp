// Reads the rows of an .input relation.
#pragma once

#include <functional>

#include "engine/forward/store/database.hpp"
#include "parser/datalog/program.hpp"

namespace entail::datalog {

using Warn = std::function<void(const Diagnostic&)>;

// Uses all of the database's threads. Throws Error for the first malformed row, and Exhausted.
void read_facts(const Source& source, const Program& program, const Transfer& input,
                forward::Database& database, forward::Relation& relation, const Warn& warn);

// The file of a transfer, whose name is relative to `folder` unless it is absolute.
std::string path_of(const Transfer& transfer, const std::string& folder);

}  // namespace entail::datalog
