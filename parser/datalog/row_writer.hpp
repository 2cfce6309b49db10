// Writes a relation as lines of text, sorted, using all of the database's threads.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/forward/evaluate/sorted_rows.hpp"

namespace entail::datalog {

// Called for one piece of text at a time, in order, from any of the threads.
using Write = std::function<void(std::string_view)>;

struct RowFormat {
  std::size_t arity = 0;
  std::string opening;
  std::string separator;
  std::string closing;

  // For any value but a small natural number. The result may point into `scratch`.
  std::function<std::string_view(forward::Value, std::size_t column, std::string& scratch)> spell;
};

void write_rows(forward::Database& database, const forward::Ranking& ranking,
                const forward::Relation& relation, const RowFormat& format, const Write& write);

}  // namespace entail::datalog
