// A command is data: parsing, checking and --help all derive from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "entail/error.hpp"

namespace entail::repl {

// A program may also choose its own with halt/1.
enum class ExitStatus : int { success = 0, failure = 1, error = 2, interrupted = 130 };

// The command line itself is wrong.
class UsageError : public Error {
 public:
  using Error::Error;
};

struct Option {
  std::string_view names;  // "-j,--jobs"
  std::string_view value;  // "N"; "text|json" allows only those words; empty for a flag
  std::string_view help;
};

struct Example {
  std::string_view line;
  std::string_view meaning;
};

// What the user asked for. An option is looked up by the last of its names. Where it was given
// twice the later value holds, and a value of the wrong form throws UsageError.
struct Invocation {
  std::vector<std::string> operands;
  std::vector<std::string> program_arguments;
  std::map<std::string_view, std::vector<std::string>> options;

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const std::vector<std::string>& all(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name,
                                                   std::uint64_t least = 1) const;
  [[nodiscard]] std::optional<double> seconds(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> bytes(std::string_view name) const;  // 512M, 1.5g
};

struct Command {
  std::string_view name;  // empty for the command that runs when none is named
  std::string_view summary;
  std::string_view operands;  // "GOAL [FILE...]": brackets mean optional, dots any number
  std::vector<Option> options;
  std::vector<Example> examples;
  bool takes_program_arguments = false;  // after "--"; otherwise operands follow it

  // Any exception is reported and becomes ExitStatus::error.
  ExitStatus (*run)(const Invocation&) = nullptr;
};

}  // namespace entail::repl
