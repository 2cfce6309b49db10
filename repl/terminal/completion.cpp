#include "repl/terminal/completion.hpp"

#include <glob.h>

#include <algorithm>
#include <cctype>
#include <optional>

namespace entail::repl {
namespace {

bool is_word_byte(unsigned char byte) { return std::isalnum(byte) || byte == '_' || byte >= 0x80; }

// Where the text of a quotation that is still open starts.
std::optional<std::size_t> open_quotation(std::string_view line) {
  std::optional<std::size_t> start;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (start) {
      if (line[at] == line[*start - 1]) start.reset();
      if (line[at] == '\\') ++at;
    } else if (line.substr(at).starts_with("0'")) {
      at += 2;
    } else if (line[at] == '\'' || line[at] == '"') {
      start = at + 1;
    }
  }
  return start;
}

// Folders end in a slash.
std::vector<std::string> files_starting(std::string_view prefix) {
  std::string pattern;
  for (const char byte : prefix) {
    if (std::string_view("*?[\\").contains(byte)) pattern += '\\';
    pattern += byte;
  }
  glob_t found{};
  glob((pattern + "*").c_str(), GLOB_MARK, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

// Inside [...] or consult(...) a file is named without quotes, and so without its ending.
std::vector<std::string> programs_starting(std::string_view prefix) {
  std::vector<std::string> programs;
  for (const std::string& path : files_starting(prefix)) {
    if (path.ends_with(".pl")) programs.push_back(path.substr(0, path.size() - 3));
  }
  return programs;
}

Completion extend(std::string_view word, std::vector<std::string> choices) {
  std::ranges::sort(choices);
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  if (choices.empty()) return {};
  const std::string& first = choices.front();
  auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(first, choices.back()).in1 - first.begin());
  while (shared > word.size() && (first[shared] & 0xC0) == 0x80) --shared;  // whole characters
  std::string insertion = shared > word.size() ? first.substr(0, shared).substr(word.size()) : "";
  return {std::move(insertion), std::move(choices)};
}

}  // namespace

Completion complete(std::string_view line, const NameSource& names) {
  if (const std::optional<std::size_t> start = open_quotation(line)) {
    const std::string_view path = line.substr(*start);
    Completion completion = extend(path, files_starting(path));
    if (completion.choices.size() == 1 && !completion.choices[0].ends_with('/')) {
      completion.insertion += line[*start - 1];
    }
    return completion;
  }
  std::size_t start = line.size();
  while (start > 0 && is_word_byte(static_cast<unsigned char>(line[start - 1]))) --start;
  const std::string word(line.substr(start));
  const std::string_view lead = line.substr(0, start);
  if (lead == "[" || lead.ends_with("consult(")) return extend(word, programs_starting(word));
  return word.empty() ? Completion() : extend(word, names(word));
}

}  // namespace entail::repl
