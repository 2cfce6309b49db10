// The text of one input. Readers work with byte offsets and ask for lines and columns only when
// they have something to report.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "entail/error.hpp"

namespace entail {

// Offsets into a file fit in 32 bits.
inline constexpr std::size_t max_source_bytes = 0xFFFF'FFFF;

// Belongs to one thread.
class Source {
 public:
  // Drops a byte order mark. Line ends stay as they are: see lines.hpp.
  Source(std::string name, std::string text);

  // Reads a file, or standard input for "-". Throws FileError with a one-line message.
  static Source read(const std::string& path);

  [[nodiscard]] const std::string& name() const { return name_; }

  // A NUL byte follows the text.
  [[nodiscard]] std::string_view text() const { return text_; }

  // Logarithmic, after a first call that indexes the lines.
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
  [[nodiscard]] SourcePosition position_at(std::size_t offset) const;

  [[nodiscard]] Diagnostic diagnose(std::size_t offset, std::string message,
                                    Severity severity = Severity::error) const;

  // Throws Error with the diagnostic for `offset`.
  [[noreturn]] void fail(std::size_t offset, std::string message) const;

  // A reader calls the second before it looks for a file that the text names at `offset`. After
  // the first, that throws Error.
  void confine() { is_confined_ = true; }
  void require_file_access(std::size_t offset) const;

 private:
  std::string name_;
  std::string text_;
  bool is_confined_ = false;
  mutable std::vector<std::size_t> line_starts_;
};

// For readers that see only part of their input, such as a stream: fills in the excerpt and the
// caret of `diagnostic` from the line of `text` that holds `offset`.
void quote_line(Diagnostic& diagnostic, std::string_view text, std::size_t offset);

}  // namespace entail
