#include "repl/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace entail::repl {
namespace {

void check_output() {
  if (!std::ferror(stdout)) return;
  std::clearerr(stdout);
  throw FileError("write", "standard output", errno);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  check_output();
}

void flush_output() {
  std::fflush(stdout);
  check_output();
}

void print_message(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void report(const Diagnostic& diagnostic) {
  const char* origin = diagnostic.file.empty() ? "entail: " : "";
  print_message(origin + diagnostic.to_string(wants_colour(stderr)) + "\n");
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool wants_colour(std::FILE* stream) {
  return is_terminal(stream) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

}  // namespace entail::repl
