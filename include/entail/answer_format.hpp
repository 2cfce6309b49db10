// Answers as data for other programs. Each function gives one line, without its end, or throws
// Error for a term past max_written_size.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "entail/answers.hpp"

namespace entail {

// An object keyed by variable, with a list "constraints" if there are any. Atoms and strings are
// strings, lists are arrays, f(a) is {"functor":"f","args":["a"]} and an unbound variable is
// {"var":"X"}. Infinity and NaN, which JSON lacks, are strings.
// `proof` is an explanation in JSON, to be included under that key.
std::string to_json(const Answer& answer, std::string_view proof = {});

// Atoms and strings are plain text, and other terms are written as by writeq/1. Text that a
// spreadsheet would run as a formula gets a leading apostrophe.
std::string to_csv(const Answer& answer);
std::string to_csv(const Answer& answer, TermPrinter& printer);  // faster for many rows
std::string csv_header(std::span<const std::string> variables);

}  // namespace entail
