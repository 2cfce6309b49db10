#include "stdlib/io/stream.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "parser/source/lines.hpp"
#include "parser/source/utf8.hpp"

namespace entail::io {
namespace {

// How much of the current line is kept, to be shown with a syntax error.
constexpr std::size_t line_context_bytes = 512;

}  // namespace

void Position::advance(std::string_view text) {
  // Blocks of a fixed size are what the compiler vectorises.
  constexpr std::size_t block = 16;
  std::size_t at = 0;
  for (; at + block <= text.size(); at += block) {
    std::uint8_t starts = 0;
    std::uint8_t line_ends = 0;
    for (std::size_t index = 0; index < block; ++index) {
      starts += !utf8::is_continuation(text[at + index]);
      line_ends += text[at + index] == '\n';
    }
    characters += starts;
    line += line_ends;
  }
  for (const char byte : text.substr(at)) {
    characters += !utf8::is_continuation(byte);
    line += byte == '\n';
  }
  if (const std::size_t line_end = text.rfind('\n'); line_end != std::string_view::npos) {
    column = 0;
    text.remove_prefix(line_end + 1);
  }
  for (const char byte : text) {
    switch (byte) {
      case '\r': column = 0; break;
      case '\t': column = (column | 7) + 1; break;
      case '\b': column -= column > 0; break;
      default: column += !utf8::is_continuation(byte);
    }
  }
}

Stream::Stream(Mode mode, std::unique_ptr<Device> device)
    : mode(mode), device_(std::move(device)) {}

Stream::Stream(std::string text)
    : mode(Mode::read),
      repositionable(true),
      buffer_(std::move(text)),
      device_offset_(std::ssize(buffer_)) {}

std::unique_ptr<Device> Stream::replace_device(std::unique_ptr<Device> device) {
  flush();
  if (is_input()) {
    cursor_ = buffer_.size();
    undecoded_.clear();
    forget_end();
  } else if (buffering != Buffering::none) {
    const bool interactive = device && (device->is_terminal() || !device->descriptor());
    buffering = interactive ? Buffering::line : Buffering::full;
  }
  return std::exchange(device_, std::move(device));
}

std::string Stream::encoded(std::string_view text) const {
  std::string bytes;
  // ASCII input is taken as Latin-1, so that is what gives its bytes back.
  const bool widened = is_input() && encoding_ == Encoding::ascii;
  encode(widened ? Encoding::iso_latin_1 : encoding_, text, bytes);
  return bytes;
}

void Stream::set_encoding(Encoding encoding) {
  flush();
  if (is_input()) {
    undecoded_.insert(0, encoded(available()));
    buffer_.resize(cursor_);
    undecoded_.erase(0, decode(encoding, undecoded_, buffer_));
  }
  encoding_ = encoding;
}

std::string_view Stream::available_with_line() const {
  const std::size_t earliest = cursor_ - std::min(cursor_, line_context_bytes);
  std::size_t start = cursor_;
  while (start > earliest && !ends_line(buffer_[start - 1])) --start;
  return std::string_view(buffer_).substr(start);
}

void Stream::discard_consumed() {
  position();
  const std::size_t count = buffer_.size() - available_with_line().size();
  buffer_.erase(0, count);
  counted_ = cursor_ -= count;
}

std::size_t Stream::read_into(std::string& bytes, std::size_t most) {
  const std::size_t start = bytes.size();
  bytes.resize(start + most);
  std::optional<std::size_t> count;
  do {
    count = device_->read(std::span(bytes).subspan(start));
  } while (!count && errno == EINTR && (interrupt == nullptr || !*interrupt));
  if (!count) error = errno;
  at_end_ = count == 0;
  bytes.resize(start + count.value_or(0));
  device_offset_ += static_cast<std::int64_t>(bytes.size() - start);
  return bytes.size() - start;
}

bool Stream::fill() {
  if (!device_) at_end_ = true;
  if (at_end_ || error != 0) return false;
  if (available().size() > max_text_bytes) {
    error = ENOMEM;
    return false;
  }
  if (before_read) before_read();
  if (tied != nullptr) tied->flush();
  discard_consumed();
  // A file is read in growing pieces, so that scanning a huge token again stays linear.
  const std::size_t most = repositionable ? std::max(block_bytes, buffer_.size()) : block_bytes;
  if (!converts()) return read_into(buffer_, most) > 0;
  const std::size_t before = buffer_.size();
  while (buffer_.size() == before && read_into(undecoded_, most) > 0) {
    undecoded_.erase(0, decode(encoding_, undecoded_, buffer_));
  }
  return buffer_.size() > before;
}

void Stream::skip_byte_order_mark() {
  constexpr std::pair<std::string_view, Encoding> marks[] = {
      {utf8::byte_order_mark, Encoding::utf8},
      {"\xFE\xFF", Encoding::utf16be},
      {"\xFF\xFE", Encoding::utf16le}};
  if (peek_byte() < 0xEF) return;
  while (available().size() < utf8::byte_order_mark.size() && fill()) {
  }
  for (const auto& [mark, encoding] : marks) {
    if (!available().starts_with(mark)) continue;
    buffer_.erase(cursor_, mark.size());
    has_byte_order_mark = true;
    return set_encoding(encoding);
  }
}

int Stream::decode_wide(bool consume) {
  const auto lead = static_cast<unsigned char>(buffer_[cursor_]);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  while (available().size() < length && fill()) {
  }
  std::size_t next = cursor_;
  const char32_t code = utf8::next(buffer_, next);
  if (consume) cursor_ = next;
  return static_cast<int>(code);
}

void Stream::flush_if_due() {
  if (!device_) {
    if (buffer_.size() > max_text_bytes) error = ENOMEM;
    return report_growth();
  }
  const bool line_ended = buffer_.find('\n', counted_) != std::string::npos;
  if (buffering == Buffering::none || buffer_.size() >= block_bytes || line_ended) flush();
  position();
}

void Stream::flush() {
  if (is_input() || !device_ || buffer_.empty()) return;
  if (tied != nullptr) tied->flush();
  position();
  if (converts()) buffer_ = encoded(buffer_);
  if (!device_->write(buffer_)) error = errno;
  device_offset_ += std::ssize(buffer_);
  buffer_.clear();
  counted_ = 0;
}

// In input a CR ends a line too, and then an LF after it does not.
void Stream::count_returns(std::string_view text) {
  if (!after_return_ && !text.contains('\r')) return;
  for (const char byte : text) {
    position_.line += (byte == '\r') - (after_return_ && byte == '\n');
    after_return_ = byte == '\r';
  }
}

Position& Stream::position() {
  const std::size_t reached = is_input() ? cursor_ : buffer_.size();
  const std::string_view uncounted(buffer_.data() + counted_, reached - counted_);
  position_.advance(uncounted);
  if (is_input()) count_returns(uncounted);
  counted_ = reached;
  return position_;
}

std::int64_t Stream::byte_offset() const {
  const std::string_view held = available();
  const std::int64_t bytes = converts() ? std::ssize(encoded(held)) : std::ssize(held);
  return is_input() ? device_offset_ - bytes - std::ssize(undecoded_) : device_offset_ + bytes;
}

bool Stream::seek(std::int64_t offset, int whence) {
  if (whence == SEEK_CUR) {
    offset += byte_offset();
    whence = SEEK_SET;
  }
  forget_end();
  after_return_ = false;
  if (!device_) {
    if (whence == SEEK_END) offset += std::ssize(buffer_);
    errno = EINVAL;
    if (!is_input() || offset < 0 || offset > std::ssize(buffer_)) return false;
    counted_ = cursor_ = static_cast<std::size_t>(offset);
    return true;
  }
  flush();
  const std::optional<std::int64_t> reached = device_->seek(offset, whence);
  if (!reached) return false;
  device_offset_ = *reached;
  buffer_.clear();
  undecoded_.clear();
  counted_ = cursor_ = 0;
  return true;
}

void Stream::close() {
  flush();
  if (device_ && !device_->close() && error == 0) error = errno;
  device_.reset();
  if (on_growth) on_growth(-static_cast<std::ptrdiff_t>(std::exchange(reported_bytes_, 0)));
}

void Stream::report_growth() {
  const std::size_t bytes = sizeof(Stream) + (device_ ? block_bytes : buffer_.capacity());
  const std::size_t before = std::exchange(reported_bytes_, bytes);
  if (on_growth) on_growth(static_cast<std::ptrdiff_t>(bytes - before));
}

}  // namespace entail::io
