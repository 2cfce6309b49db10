// What the library throws, and how it points at a place in the user's input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace entail {

enum class Severity : std::uint8_t { error, warning, note };

// Both count from 1; 0 means unknown. Columns count characters, not bytes.
struct SourcePosition {
  std::size_t line = 0;
  std::size_t column = 0;

  bool operator==(const SourcePosition&) const = default;
};

// A message about the user's input. Every part but the message may be missing.
struct Diagnostic {
  std::string message;
  Severity severity = Severity::error;
  std::string file;
  SourcePosition position;
  std::string excerpt;    // the line, made safe to print, and shortened if it is very long
  std::size_t caret = 0;  // terminal cells between the start of the excerpt and the fault

  // "file:line:column: error: message", then the excerpt and a caret. No final newline.
  [[nodiscard]] std::string to_string(bool colour = false) const;
};

// The base of everything that the library throws, apart from std::bad_alloc.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string message);
  explicit Error(Diagnostic diagnostic);

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

// A file could not be read or written.
class FileError : public Error {
 public:
  FileError(std::string message, std::errc cause) : Error(std::move(message)), cause_(cause) {}

  // "cannot VERB PATH: " and the system's words for the errno value `cause`.
  FileError(std::string_view verb, std::string_view path, int cause);

  [[nodiscard]] std::errc cause() const { return cause_; }

 private:
  std::errc cause_;
};

}  // namespace entail
