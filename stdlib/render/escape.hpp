// Users' text, written so that it stays text in each output format. Input is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace entail::render {

// A JSON string with its quotes. It is also safe inside an HTML <script> element.
std::string json_string(std::string_view text);

// A DOT string with its quotes, which Graphviz shows as it is. Newlines break the line.
std::string dot_string(std::string_view text);

// HTML or XML character data, also safe inside a quoted attribute.
std::string html_text(std::string_view text);

// A CSV field that holds text, quoted where it must be. Text that a spreadsheet would run as a
// formula gets a leading apostrophe, so write numbers without this function.
std::string csv_text(std::string_view text);

}  // namespace entail::render
