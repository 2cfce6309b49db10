// What the tab key offers: names from the knowledge base, or file names where a file is wanted.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace entail::repl {

// The names that start with a prefix.
using NameSource = std::function<std::vector<std::string>(const std::string& prefix)>;

struct Completion {
  std::string insertion;  // what all the choices add to the word
  std::vector<std::string> choices;
};

// `line` is the text before the cursor.
Completion complete(std::string_view line, const NameSource& names);

}  // namespace entail::repl
