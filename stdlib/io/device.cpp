#include "stdlib/io/device.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "parser/source/descriptor.hpp"

namespace entail::io {
namespace {

class FileDevice : public Device {
 public:
  explicit FileDevice(int number)
      : number_(number), owned_(number > STDERR_FILENO ? number : -1), terminal_(isatty(number)) {}

  std::optional<std::size_t> read(std::span<char> into) override {
    for (;;) {
      const ssize_t count = ::read(number_, into.data(), into.size());
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EAGAIN || !wait_for(POLLIN)) return std::nullopt;
    }
  }

  bool write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::write(number_, bytes.data(), bytes.size());
      if (count >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(count));
      } else if (errno == EAGAIN) {
        wait_for(POLLOUT);
      } else if (errno != EINTR) {
        return false;
      }
    }
    return true;
  }

  std::optional<std::int64_t> seek(std::int64_t offset, int whence) override {
    const off_t reached = lseek(number_, offset, whence);
    if (reached < 0) return std::nullopt;
    return reached;
  }

  bool close() override { return owned_.close(); }
  [[nodiscard]] bool is_terminal() const override { return terminal_; }
  [[nodiscard]] std::optional<int> descriptor() const override { return number_; }

 private:
  // The parent process may have left a shared descriptor non-blocking.
  bool wait_for(short events) {
    pollfd request{number_, events, 0};
    return poll(&request, 1, -1) >= 0;
  }

  int number_;
  Descriptor owned_;
  bool terminal_;
};

}  // namespace

std::optional<std::int64_t> Device::seek(std::int64_t /*offset*/, int /*whence*/) {
  errno = ESPIPE;
  return std::nullopt;
}

std::unique_ptr<Device> file_device(int descriptor) {
  return std::make_unique<FileDevice>(descriptor);
}

}  // namespace entail::io
