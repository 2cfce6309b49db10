// Where a stream's bytes come from or go to. No member throws: a failure sets errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace entail::io {

class Device {
 public:
  virtual ~Device() = default;

  // Waits for at least one byte. Gives 0 at the end, and nothing on failure. EINTR is not an
  // error of the stream: it makes the built-in look for an interrupt.
  virtual std::optional<std::size_t> read(std::span<char> /*into*/) { return 0; }
  // Writes all of `bytes`.
  virtual bool write(std::string_view /*bytes*/) { return true; }
  // As lseek.
  virtual std::optional<std::int64_t> seek(std::int64_t offset, int whence);
  virtual bool close() { return true; }

  [[nodiscard]] virtual bool is_terminal() const { return false; }
  [[nodiscard]] virtual std::optional<int> descriptor() const { return std::nullopt; }
  // Called before each read of user_input from a terminal. False leaves it to user_output.
  virtual bool show_prompt(std::string_view /*prompt*/) { return false; }
};

// Descriptors 0, 1 and 2 are never closed.
std::unique_ptr<Device> file_device(int descriptor);

}  // namespace entail::io
