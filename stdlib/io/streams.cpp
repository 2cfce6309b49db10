#include "stdlib/io/streams.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace entail::io {
namespace {

constexpr std::array<Atom, 3> standard_aliases{atom::user_input, atom::user_output,
                                               atom::user_error};

std::optional<Role> role_named(Atom alias) {
  for (std::size_t index = 0; index < standard_aliases.size(); ++index) {
    if (standard_aliases[index] == alias) return static_cast<Role>(index);
  }
  return std::nullopt;
}

Stream* refuse(Raised) { return nullptr; }

// Outside the standard, characters and bytes may be mixed on any stream.
Stream* need_direction(Machine& m, Cell term, Content content, Role role) {
  const bool input = role == Role::input;
  Stream* stream = nullptr;
  if (term.is_none()) {
    stream = &streams(m)[role];
  } else if (term == atom::user && !m.iso && streams(m).find(atom::user) == nullptr) {
    stream = &streams(m)[input ? Role::user_input : Role::user_output];
  } else if (stream = need_stream(m, term); stream == nullptr) {
    return nullptr;
  }
  const auto forbid = [&](std::string_view kind) {
    const Cell culprit = term.is_none() ? stream_term(m, *stream) : term;
    return refuse(permission_error(m, input ? "input" : "output", kind, culprit));
  };
  if (stream->is_input() != input) return forbid("stream");
  if (content == Content::any) return stream;
  if (m.iso && stream->binary != (content == Content::bytes)) {
    return forbid(stream->binary ? "binary_stream" : "text_stream");
  }
  if (stream->past_end && stream->eof_action == EofAction::error) {
    return forbid("past_end_of_stream");
  }
  return stream;
}

int open_flags(Mode mode) {
  switch (mode) {
    case Mode::read: return O_RDONLY;
    case Mode::write: return O_WRONLY | O_CREAT | O_TRUNC;
    case Mode::append: return O_WRONLY | O_CREAT | O_APPEND;
    case Mode::update: break;
  }
  return O_WRONLY | O_CREAT;
}

// Makes a new stream in memory the current output for as long as it lives.
class Redirection {
 public:
  explicit Redirection(Streams& table) : table_(table), previous_(table[Role::output].id) {
    Stream& stream = table.add(std::make_unique<Stream>(Mode::write, nullptr));
    captured_ = stream.id;
    table.assign(Role::output, stream);
  }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() {
    if (Stream* stream = captured()) table_.close(*stream);
    if (Stream* stream = table_.find(previous_)) table_.assign(Role::output, *stream);
  }

  // Null if the program has closed it.
  Stream* captured() { return table_.find(captured_); }

 private:
  Streams& table_;
  StreamId previous_;
  StreamId captured_;
};

}  // namespace

Streams::Streams(Machine& machine) : machine_(machine) {
  Stream& input = add(std::make_unique<Stream>(Mode::read, file_device(STDIN_FILENO)));
  Stream& output = add(std::make_unique<Stream>(Mode::append, file_device(STDOUT_FILENO)));
  Stream& error = add(std::make_unique<Stream>(Mode::append, file_device(STDERR_FILENO)));
  roles_ = {&input, &output, &error, &input, &output};
  input.eof_action = output.eof_action = error.eof_action = EofAction::reset;
  input.tied = error.tied = &output;
  error.buffering = Buffering::none;
  if (output.device()->is_terminal()) output.buffering = Buffering::none;
  input.before_read = [this, &input, &output] {
    if (!input.device()->is_terminal()) return;
    // A question that the program has left on the line is prompt enough.
    const std::string usual = output.position().column == 0 ? prompt : "";
    const std::string shown = std::exchange(next_prompt, std::nullopt).value_or(usual);
    if (!input.device()->show_prompt(shown)) output.write(shown);
    output.position().column = 0;  // the user's line end is echoed
  };
}

Streams::~Streams() { flush_all(); }

Stream& Streams::add(std::unique_ptr<Stream> stream) {
  stream->id = static_cast<StreamId>(next_id_++);
  stream->interrupt = machine_.options().interrupt;
  stream->on_growth = [this](std::ptrdiff_t bytes) { machine_.hold_bytes(bytes); };
  stream->report_growth();
  const StreamId id = stream->id;
  return *(streams_[id] = std::move(stream));
}

int Streams::close(Stream& stream) {
  if (stream.id <= static_cast<StreamId>(Role::user_error)) {
    stream.flush();
    return std::exchange(stream.error, 0);
  }
  for (const Role role : {Role::user_input, Role::user_output, Role::user_error}) {
    if (&(*this)[role] == &stream) assign(role, standard(role));
  }
  if (&(*this)[Role::input] == &stream) assign(Role::input, (*this)[Role::user_input]);
  if (&(*this)[Role::output] == &stream) assign(Role::output, (*this)[Role::user_output]);
  std::erase_if(aliases_, [&](const auto& alias) { return alias.second == &stream; });
  stream.close();
  const int error = stream.error;
  streams_.erase(StreamId(stream.id));
  return error;
}

Stream* Streams::flush_all() {
  Stream* failed = nullptr;
  for (const auto& [id, stream] : streams_) {
    stream->flush();
    if (failed == nullptr && !stream->is_input() && stream->error != 0) failed = stream.get();
  }
  return failed;
}

Stream* Streams::find(StreamId id) {
  const auto found = streams_.find(id);
  return found == streams_.end() ? nullptr : found->second.get();
}

Stream* Streams::find(Atom alias) {
  if (const std::optional<Role> role = role_named(alias)) return &(*this)[*role];
  for (const auto& [name, stream] : aliases_) {
    if (name == alias) return stream;
  }
  if (machine_.iso) return nullptr;
  if (machine_.text(alias) == "current_input") return &(*this)[Role::input];
  return machine_.text(alias) == "current_output" ? &(*this)[Role::output] : nullptr;
}

void Streams::set_alias(Atom alias, Stream& stream) {
  if (const std::optional<Role> role = role_named(alias)) return assign(*role, stream);
  std::erase_if(aliases_, [&](const auto& entry) { return entry.first == alias; });
  aliases_.emplace_back(machine_.atoms().keep(alias), &stream);
}

std::vector<Atom> Streams::aliases_of(const Stream& stream) const {
  std::vector<Atom> names;
  for (std::size_t index = 0; index < standard_aliases.size(); ++index) {
    if (roles_[index] == &stream) names.push_back(standard_aliases[index]);
  }
  for (const auto& [name, named] : aliases_) {
    if (named == &stream) names.push_back(name);
  }
  return names;
}

std::vector<Stream*> Streams::all() const {
  std::vector<Stream*> open;
  for (const auto& [id, stream] : streams_) open.push_back(stream.get());
  return open;
}

Cell stream_term(Heap& heap, const Stream& stream) {
  return heap.make_compound(atom::stream, {Cell::small(static_cast<std::int64_t>(stream.id))});
}

bool is_stream_term(Cell term) { return term.is(atom::stream, 1) && term.argument(0).is_small(); }

Stream* find_stream(Machine& m, Cell term) {
  if (term.is_atom()) return streams(m).find(term.atom());
  if (!is_stream_term(term)) return nullptr;
  return streams(m).find(static_cast<StreamId>(term.argument(0).small_value()));
}

Stream* need_stream(Machine& m, Cell term) {
  if (Stream* stream = find_stream(m, term)) return stream;
  if (term.is_variable()) return refuse(instantiation_error(m));
  if (term.is_atom() || is_stream_term(term)) return refuse(existence_error(m, "stream", term));
  return refuse(domain_error(m, "stream_or_alias", term));
}

Stream* need_input(Machine& m, Cell term, Content content) {
  return need_direction(m, term, content, Role::input);
}

Stream* need_output(Machine& m, Cell term, Content content) {
  return need_direction(m, term, content, Role::output);
}

Stream* open_file(Machine& m, const std::string& path, Cell culprit, Mode mode, bool binary) {
  if (path.contains('\0')) return refuse(domain_error(m, "source_sink", culprit));
  const int descriptor = ::open(path.c_str(), open_flags(mode) | O_CLOEXEC, 0666);
  if (descriptor < 0) return refuse(file_error(m, errno, "open", "source_sink", culprit));
  auto stream = std::make_unique<Stream>(mode, file_device(descriptor));
  struct stat status{};
  fstat(descriptor, &status);
  if (S_ISDIR(status.st_mode)) return refuse(file_error(m, EISDIR, "open", "source_sink", culprit));
  stream->file_name = path;
  stream->repositionable = S_ISREG(status.st_mode) && mode != Mode::append;
  stream->binary = binary;
  if (m.iso) stream->eof_action = EofAction::error;
  if (binary) {
    stream->set_encoding(Encoding::octet);
  } else if (mode == Mode::read && stream->repositionable) {
    stream->skip_byte_order_mark();
  }
  return &streams(m).add(std::move(stream));
}

Raised file_error(Machine& m, int cause, std::string_view action, std::string_view kind,
                  Cell culprit, const std::string& path) {
  const std::string words =
      (path.empty() ? "" : path + ": ") + std::generic_category().message(cause);
  switch (cause) {
    case ENOENT:
    case ENOTDIR: return existence_error(m, kind, culprit, words);
    case EMFILE:
    case ENFILE: return resource_error(m, "max_files", words);
    case ENOMEM: return resource_error(m, "memory", words);
    case EIO:
    case EBADF:
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
    case EPIPE:
      return throw_error(m, m.make_compound("io_error", {m.make_atom(action), culprit}), words);
    default: return permission_error(m, action, kind, culprit, words);
  }
}

Raised stream_error(Machine& m, Stream& stream) {
  const int cause = std::exchange(stream.error, 0);
  if (cause == EINTR && m.interrupted()) return raised;
  const std::vector<Atom> aliases = streams(m).aliases_of(stream);
  const Cell culprit = aliases.empty() ? stream_term(m, stream) : aliases.front();
  return file_error(m, cause, stream.is_input() ? "read" : "write", "stream", culprit,
                    stream.file_name);
}

bool accept_end(Machine& m, Stream& stream, bool peeked) {
  if (stream.error != 0) {
    stream_error(m, stream);
    return false;
  }
  if (peeked) return true;
  stream.past_end = true;
  if (stream.eof_action == EofAction::reset) stream.forget_end();
  return true;
}

Outcome capture_output(Machine& m, Module& module, Cell goal, std::string& text) {
  Redirection redirection(streams(m));
  const Outcome outcome = m.solve_once(module, goal);
  if (Stream* stream = redirection.captured()) text += stream->buffer();
  return outcome;
}

}  // namespace entail::io
