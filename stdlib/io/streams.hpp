// The open streams of one engine, and the checks that built-ins make on stream arguments.
// Prolog knows a stream by an alias, or as '$stream'(Number); numbers are never reused.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/backward/machine.hpp"
#include "stdlib/io/stream.hpp"

namespace entail::io {

// The first three are the process's own descriptors until their devices are replaced.
enum class Role : std::uint8_t { user_input, user_output, user_error, input, output };

class Streams : public Service {
 public:
  explicit Streams(Machine& machine);
  // Flushes and closes everything. Call flush_all() first to hear of errors.
  ~Streams() override;

  Stream& operator[](Role role) { return *roles_[static_cast<std::size_t>(role)]; }
  void assign(Role role, Stream& stream) { roles_[static_cast<std::size_t>(role)] = &stream; }
  // The stream that had one of the first three roles at the start. It is never closed.
  Stream& standard(Role role) { return *find(static_cast<StreamId>(role)); }

  Stream& add(std::unique_ptr<Stream> stream);
  // Roles that it had go back to the standard streams. Returns the errno of a failure, or 0.
  int close(Stream& stream);
  // The first stream on which writing failed, with its error set, or null.
  Stream* flush_all();

  Stream* find(StreamId id);
  Stream* find(Atom alias);
  void set_alias(Atom alias, Stream& stream);
  [[nodiscard]] std::vector<Atom> aliases_of(const Stream& stream) const;
  [[nodiscard]] std::vector<Stream*> all() const;

  // Shown when a program reads user_input from a terminal; `next_prompt` is shown once instead.
  std::string prompt = "|: ";
  std::optional<std::string> next_prompt;

 private:
  Machine& machine_;
  std::map<StreamId, std::unique_ptr<Stream>> streams_;
  std::vector<std::pair<Atom, Stream*>> aliases_;
  std::array<Stream*, 5> roles_{};
  std::int64_t next_id_ = 0;
};

inline Streams& streams(Machine& m) { return m.service<Streams>(); }

Cell stream_term(Heap& heap, const Stream& stream);
bool is_stream_term(Cell term);
// The open stream that a stream term or an alias stands for, or null.
Stream* find_stream(Machine& m, Cell term);

enum class Content : std::uint8_t { text, bytes, any };

// These give null with an error raised. Cell::none() stands for the current stream.
Stream* need_stream(Machine& m, Cell term);
Stream* need_input(Machine& m, Cell term, Content content = Content::text);
Stream* need_output(Machine& m, Cell term, Content content = Content::text);

// Opens a file as open/3 does; a text file loses its byte order mark. Errors name `culprit`.
Stream* open_file(Machine& m, const std::string& path, Cell culprit, Mode mode,
                  bool binary = false);

// The existence, permission or I/O error for an errno value. Its message names `path`, if given.
Raised file_error(Machine& m, int cause, std::string_view action, std::string_view kind,
                  Cell culprit, const std::string& path = {});

// Raises and clears the stream's error.
Raised stream_error(Machine& m, Stream& stream);

// For a built-in that has read end_of_input: raises any error, and otherwise notes that the stream
// is past its end, unless it only peeked.
bool accept_end(Machine& m, Stream& stream, bool peeked = false);

// Runs `goal` once, and appends to `text` what it writes to the current output.
Outcome capture_output(Machine& m, Module& module, Cell goal, std::string& text);

// Ends a built-in that appended to the stream's buffer.
inline Outcome finish(Machine& m, Stream& stream) {
  stream.wrote();
  if (stream.error != 0) return stream_error(m, stream);
  return true;
}

}  // namespace entail::io
