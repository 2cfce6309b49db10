// A file that appears whole or not at all. Text goes to a temporary file beside it, which takes
// its place on commit(), so a full disk or an error never damages what was there before.
#pragma once

#include <string>
#include <string_view>

#include "entail/error.hpp"
#include "parser/source/descriptor.hpp"

namespace entail {

// Every member throws FileError.
class OutputFile {
 public:
  // A device or a pipe cannot be replaced, and is written directly. So is "-", standard output.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Without commit(), discards what was written.
  ~OutputFile();

  // Buffered, so small pieces are cheap.
  void write(std::string_view text);

  // Ends the writing without showing the file. To replace several files together, finish them
  // all and then commit them all.
  void finish();

  void commit();

 private:
  void open_temporary();
  void send(std::string_view text);

  std::string path_;
  std::string target_;     // `path_` with symbolic links followed
  std::string temporary_;  // empty if writing directly, or once committed
  std::string buffer_;
  Descriptor file_;
};

void write_file(std::string path, std::string_view text);

}  // namespace entail
