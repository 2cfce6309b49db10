#include "repl/script.hpp"

#include <sys/stat.h>

#include <array>
#include <cstdio>

namespace entail::repl {
namespace {

// Empty unless `path` is an executable file.
std::string first_line_of_executable(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "";
  if (!S_ISREG(status.st_mode) || (status.st_mode & S_IXUSR) == 0) return "";
  std::array<char, 256> line{};
  if (std::FILE* file = std::fopen(path.c_str(), "r")) {
    if (!std::fgets(line.data(), line.size(), file)) line.front() = '\0';
    std::fclose(file);
  }
  return line.data();
}

}  // namespace

void set_script_arguments_apart(std::vector<std::string>& words) {
  std::string options;
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const std::string line = first_line_of_executable(*word);
    if (line.starts_with("#!") && line.contains("entail" + options)) {
      if (word + 1 != words.end() && word[1] != "--") words.insert(word + 1, "--");
      return;
    }
    options += " " + *word;
  }
}

}  // namespace entail::repl
