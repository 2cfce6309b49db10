#include "parser/source/source.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "engine/term/huge_pages.hpp"
#include "parser/source/descriptor.hpp"
#include "parser/source/lines.hpp"
#include "parser/source/utf8.hpp"

namespace entail {
namespace {

// How many characters of a long line are shown on each side of the fault.
constexpr std::size_t excerpt_reach = 70;
constexpr std::size_t tab_width = 4;

void require_text(const std::string& name, std::string_view start) {
  const auto refuse = [&](const char* reason) {
    throw FileError("cannot read " + name + ": " + reason, std::errc::illegal_byte_sequence);
  };
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    refuse("it is encoded as UTF-16; save it as UTF-8");
  }
  if (start.substr(0, 64).contains('\0')) {
    refuse("it is binary or UTF-16, not UTF-8 text");
  }
}

std::string read_all(int descriptor, const std::string& name) {
  const auto require_room = [&](std::size_t bytes) {
    if (bytes <= max_source_bytes) return;
    throw FileError("cannot read " + name + ": it is larger than the limit of 4 GiB",
                    std::errc::file_too_large);
  };
  std::string text;
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    require_room(static_cast<std::size_t>(status.st_size));
    text.reserve(static_cast<std::size_t>(status.st_size));
    prefer_huge_pages(std::as_writable_bytes(std::span(text.data(), text.capacity())));
  }
  std::array<char, 1 << 16> block;
  while (true) {
    const ssize_t size = ::read(descriptor, block.data(), block.size());
    if (size == 0) return text;
    if (size < 0) throw FileError("read", name, errno);
    text.append(block.data(), static_cast<std::size_t>(size));
    require_text(name, text);
    require_room(text.size());
  }
}

// Appends `text` so that a terminal shows it on one line and takes no command from it.
void append_printable(std::string& excerpt, std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = utf8::next(text, at);
    if (code == '\t') {
      excerpt.append(tab_width - utf8::width(excerpt) % tab_width, ' ');
    } else {
      utf8::append(excerpt, utf8::is_control(code) ? utf8::replacement : code);
    }
  }
}

}  // namespace

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
  if (text_.starts_with(utf8::byte_order_mark)) text_.erase(0, utf8::byte_order_mark.size());
}

Source Source::read(const std::string& path) {
  if (path == "-") return {"<stdin>", read_all(STDIN_FILENO, "standard input")};
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw FileError("read", path, errno);
  return {path, read_all(file.number(), path)};
}

std::size_t Source::line_at(std::size_t offset) const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (std::size_t at = 0; at < text_.size(); ++at) {
      if (completes_line(text_, at)) line_starts_.push_back(at + 1);
    }
  }
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                  line_starts_.begin());
}

SourcePosition Source::position_at(std::size_t offset) const {
  const std::size_t line = line_at(offset);
  const std::size_t start = line_starts_[line - 1];
  return {line, utf8::length(text().substr(start, offset - start)) + 1};
}

Diagnostic Source::diagnose(std::size_t offset, std::string message, Severity severity) const {
  // What is missing at the end of the input is missing after its last visible character.
  if (offset >= text_.size()) offset = text_.find_last_not_of(" \t\r\n") + 1;
  Diagnostic diagnostic{std::move(message), severity, name_, position_at(offset)};
  quote_line(diagnostic, text_, offset);
  return diagnostic;
}

void Source::fail(std::size_t offset, std::string message) const {
  throw Error(diagnose(offset, std::move(message)));
}

void Source::require_file_access(std::size_t offset) const {
  if (is_confined_) fail(offset, "in a sandbox, one file may not open another");
}

void quote_line(Diagnostic& diagnostic, std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  if (offset > 0 && text.substr(offset - 1).starts_with("\r\n")) --offset;
  std::size_t first = offset;
  std::size_t last = offset;
  const auto more_before = [&] { return first > 0 && !ends_line(text[first - 1]); };
  const auto more_after = [&] { return last < text.size() && !ends_line(text[last]); };
  for (std::size_t shown = 0; shown < excerpt_reach && more_before(); ++shown) {
    const std::size_t farthest = first - std::min<std::size_t>(first, 4);
    --first;
    while (first > farthest && more_before() && utf8::is_continuation(text[first])) --first;
  }
  for (std::size_t shown = 0; shown < excerpt_reach && more_after(); ++shown) {
    utf8::next(text, last);
  }

  diagnostic.excerpt = more_before() ? "..." : "";
  append_printable(diagnostic.excerpt, text.substr(first, offset - first));
  diagnostic.caret = utf8::width(diagnostic.excerpt);
  append_printable(diagnostic.excerpt, text.substr(offset, last - offset));
  if (more_after()) diagnostic.excerpt += "...";
}

}  // namespace entail
