// Records and branches in files of facts: [1, [2, nil]] and $Node($Leaf, 3). They may be nested to
// any depth.
#pragma once

#include <string>
#include <string_view>

#include "parser/datalog/types.hpp"

namespace entail::datalog {

// What is wrong with a row. `at` points into its text.
struct Malformed {
  const char* at;
  std::string message;
};

// Reads a value from the front of `text`, and steps past it. Throws Malformed.
forward::Value read_structure(std::string_view& text, TypeId type, const Types& types,
                              forward::Constants& constants);

// Writes a value of any type. Symbols inside a structure are bare unless `quotes_symbols`.
void write_value(forward::Value value, TypeId type, const Types& types,
                 const forward::Constants& constants, bool quotes_symbols, std::string& out);

}  // namespace entail::datalog
