// A buffered stream, for input or for output.
//
// The buffer always holds UTF-8: other encodings, and the octets of a binary stream, are converted
// on the way from and to the device. So the reader parses in place, and the writer appends in
// place. Lines and columns are counted only when somebody asks, or when text leaves the buffer.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "stdlib/io/device.hpp"
#include "stdlib/io/encoding.hpp"

namespace entail::io {

enum class Mode : std::uint8_t { read, write, append, update };
enum class EofAction : std::uint8_t { eof_code, error, reset };
enum class Buffering : std::uint8_t { full, line, none };
enum class StreamId : std::int64_t {};

inline constexpr int end_of_input = -1;
// The most text that is gathered in memory.
inline constexpr std::size_t max_text_bytes = 1uz << 30;

struct Position {
  std::int64_t characters = 0;
  std::int64_t line = 1;
  std::int64_t column = 0;

  void advance(std::string_view text);
};

class Stream {
 public:
  // Without a device, output stays in the buffer.
  Stream(Mode mode, std::unique_ptr<Device> device);
  // Input from memory.
  explicit Stream(std::string text);

  const Mode mode;
  StreamId id{};
  bool binary = false;
  bool repositionable = false;
  bool has_byte_order_mark = false;
  bool past_end = false;
  EofAction eof_action = EofAction::eof_code;
  Buffering buffering = Buffering::full;
  std::string file_name;
  // The errno of a failure that has yet to be reported; see finish() in streams.hpp.
  int error = 0;
  // Flushed before this one uses its device, which keeps the console in order.
  Stream* tied = nullptr;
  // Shows the prompt.
  std::function<void()> before_read;
  // Hears of each change in the bytes that the stream holds in memory.
  std::function<void(std::ptrdiff_t)> on_growth;
  // A read that a signal breaks off is tried again, unless this is set.
  const std::atomic<bool>* interrupt = nullptr;

  [[nodiscard]] bool is_input() const { return mode == Mode::read; }
  [[nodiscard]] Device* device() const { return device_.get(); }
  // Flushes, and forgets any input that was read ahead. Returns the old device.
  std::unique_ptr<Device> replace_device(std::unique_ptr<Device> device);
  [[nodiscard]] Encoding encoding() const { return encoding_; }
  void set_encoding(Encoding encoding);

  // Input.

  // What has been read ahead. The view lasts until the next fill().
  [[nodiscard]] std::string_view available() const {
    return {buffer_.data() + cursor_, buffer_.size() - cursor_};
  }
  // The same, with the start of the current line before it, as far as that is still at hand.
  [[nodiscard]] std::string_view available_with_line() const;
  void consume(std::size_t bytes) { cursor_ += bytes; }
  // Makes more available. False at the end, or on an error.
  bool fill();
  // Lets fill() try the device again after the end.
  void forget_end() { at_end_ = past_end = false; }
  [[nodiscard]] bool reached_end() const { return at_end_; }
  void skip_byte_order_mark();

  // These give end_of_input at the end. A byte that is not UTF-8 reads as U+FFFD.
  int peek_byte() {
    if (cursor_ == buffer_.size() && !fill()) return end_of_input;
    return static_cast<unsigned char>(buffer_[cursor_]);
  }
  int get_byte() {
    const int byte = peek_byte();
    cursor_ += byte != end_of_input;
    return byte;
  }
  int peek_code() {
    const int byte = peek_byte();
    return byte < 0x80 ? byte : decode_wide(false);
  }
  int get_code() { return peek_byte() < 0x80 ? get_byte() : decode_wide(true); }

  // Output.

  // Append to it, then call wrote().
  std::string& buffer() { return buffer_; }
  void wrote() {
    if (buffering != Buffering::full || buffer_.size() >= block_bytes) flush_if_due();
  }
  void write(std::string_view text) {
    buffer_ += text;
    wrote();
  }
  void flush();

  // Both.

  Position& position();
  [[nodiscard]] std::int64_t byte_offset() const;
  // As lseek; the caller sets position(). False, with errno set, on failure.
  bool seek(std::int64_t offset, int whence);
  void close();
  void report_growth();

 private:
  static constexpr std::size_t block_bytes = 1 << 16;

  int decode_wide(bool consume);
  void flush_if_due();
  void count_returns(std::string_view text);
  void discard_consumed();
  std::size_t read_into(std::string& bytes, std::size_t most);
  [[nodiscard]] std::string encoded(std::string_view text) const;
  [[nodiscard]] bool converts() const { return encoding_ != Encoding::utf8; }

  std::unique_ptr<Device> device_;
  std::string buffer_;
  std::string undecoded_;    // the first bytes of a character whose rest has yet to arrive
  std::size_t cursor_ = 0;   // the next byte to read
  std::size_t counted_ = 0;  // position_ is that of this byte
  Position position_;
  std::int64_t device_offset_ = 0;
  Encoding encoding_ = Encoding::utf8;
  std::size_t reported_bytes_ = 0;
  bool at_end_ = false;
  bool after_return_ = false;  // the byte before `counted_` is CR
};

}  // namespace entail::io
