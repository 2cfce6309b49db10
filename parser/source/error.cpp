#include "entail/error.hpp"

#include "engine/term/formatted.hpp"
#include "parser/source/utf8.hpp"

namespace entail {
namespace {

struct Label {
  std::string_view word;
  std::string_view colour;
};

Label label_of(Severity severity) {
  switch (severity) {
    case Severity::warning: return {"warning", "1;35"};
    case Severity::note: return {"note", "1;36"};
    case Severity::error: break;
  }
  return {"error", "1;31"};
}

std::string place_of(const Diagnostic& diagnostic) {
  std::string place = diagnostic.file;
  for (const std::size_t number : {diagnostic.position.line, diagnostic.position.column}) {
    if (number == 0) break;
    place += formatted("{}{}", place.empty() ? "" : ":", number);
  }
  return place;
}

std::string describe(int cause) {
  std::string reason = std::generic_category().message(cause);
  reason[0] = static_cast<char>(utf8::to_lower(static_cast<unsigned char>(reason[0])));
  return reason;
}

}  // namespace

std::string Diagnostic::to_string(bool colour) const {
  const auto paint = [colour](std::string_view code, const std::string& text) {
    return colour ? formatted("\x1b[{}m{}\x1b[0m", code, text) : text;
  };
  const Label label = label_of(severity);
  const std::string place = place_of(*this);
  std::string text = place.empty() ? "" : paint("1", place + ":") + " ";
  text += paint(label.colour, std::string(label.word) + ":") + " " + message;
  if (!excerpt.empty()) {
    text += formatted("\n    {}\n    {}{}", excerpt, std::string(caret, ' '), paint("1;32", "^"));
  }
  return text;
}

Error::Error(std::string message) : Error(Diagnostic{.message = std::move(message)}) {}

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.file.empty() && diagnostic.excerpt.empty()
                             ? diagnostic.message
                             : diagnostic.to_string()),
      diagnostic_(std::move(diagnostic)) {}

FileError::FileError(std::string_view verb, std::string_view path, int cause)
    : FileError(formatted("cannot {} {}: {}", verb, path, describe(cause)),
                static_cast<std::errc>(cause)) {}

}  // namespace entail
