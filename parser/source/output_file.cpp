#include "parser/source/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "engine/term/formatted.hpp"

namespace entail {
namespace {

constexpr std::size_t buffer_bytes = 1 << 16;

std::string follow_links(const std::string& path) {
  std::array<char, PATH_MAX> resolved;
  return realpath(path.c_str(), resolved.data()) ? resolved.data() : path;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat existing{};
  if (path_ == "-") {
    path_ = "standard output";
    std::fflush(stdout);
    file_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (stat(path_.c_str(), &existing) != 0) {
    open_temporary();
  } else if (!S_ISREG(existing.st_mode)) {
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (access(path_.c_str(), W_OK) == 0) {
    open_temporary();
    fchmod(file_.number(), existing.st_mode & ACCESSPERMS);
  }
  if (!file_.is_open()) throw FileError("write", path_, errno);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

// Not mkstemp, whose files ignore the umask.
void OutputFile::open_temporary() {
  target_ = follow_links(path_);
  const std::string_view folder = std::string_view(target_).substr(0, target_.rfind('/') + 1);
  for (unsigned attempt = 0; !file_.is_open(); ++attempt) {
    temporary_ = formatted("{}.entail-{}-{}.tmp", folder, getpid(), attempt);
    const int number = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number < 0 && errno != EEXIST) throw FileError("write", path_, errno);
    file_ = Descriptor(number);
  }
}

void OutputFile::write(std::string_view text) {
  if (buffer_.size() + text.size() < buffer_bytes) {
    buffer_ += text;
    return;
  }
  send(buffer_);
  buffer_.clear();
  send(text);
}

void OutputFile::send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = ::write(file_.number(), text.data(), text.size());
    if (size < 0 && errno != EINTR) throw FileError("write", path_, errno);
    if (size > 0) text.remove_prefix(static_cast<std::size_t>(size));
  }
}

void OutputFile::finish() {
  send(buffer_);
  buffer_ = std::string();
  if (!file_.close()) throw FileError("write", path_, errno);
}

void OutputFile::commit() {
  finish();
  if (temporary_.empty()) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw FileError("write", path_, errno);
  temporary_.clear();
}

void write_file(std::string path, std::string_view text) {
  OutputFile file(std::move(path));
  file.write(text);
  file.commit();
}

}  // namespace entail
