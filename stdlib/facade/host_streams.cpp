#include "stdlib/facade/host_streams.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "stdlib/io/streams.hpp"
#include "stdlib/toplevel/console.hpp"

namespace entail {
namespace {

class CallbackOutput : public io::Device {
 public:
  explicit CallbackOutput(std::function<void(std::string_view)> callback)
      : callback_(std::move(callback)) {}

  bool write(std::string_view bytes) override try {
    callback_(bytes);
    return true;
  } catch (...) {
    errno = EIO;
    return false;
  }

 private:
  std::function<void(std::string_view)> callback_;
};

// Lets out what the host has printed before writing, so that the two stay in order.
class SharedOutput : public io::Device {
 public:
  bool write(std::string_view bytes) override {
    std::fflush(stdout);
    return file_->write(bytes);
  }
  [[nodiscard]] bool is_terminal() const override { return file_->is_terminal(); }
  [[nodiscard]] std::optional<int> descriptor() const override { return file_->descriptor(); }

 private:
  std::unique_ptr<io::Device> file_ = io::file_device(STDOUT_FILENO);
};

class TerminalInput : public io::Device {
 public:
  TerminalInput(Terminal& terminal, io::Stream& output) : terminal_(terminal), output_(output) {}

  std::optional<std::size_t> read(std::span<char> into) override try {
    if (line_.empty() && !read_line()) {
      errno = EINTR;
      return std::nullopt;
    }
    const std::size_t size = line_.copy(into.data(), into.size());
    line_.erase(0, size);
    return size;
  } catch (...) {
    errno = EIO;
    return std::nullopt;
  }

  [[nodiscard]] bool is_terminal() const override { return true; }
  bool show_prompt(std::string_view prompt) override {
    // After the program's own question, the line is not the editor's to redraw.
    const bool asked = prompt.empty() && output_.position().column != 0;
    prompt_ = asked ? std::nullopt : std::optional<std::string>(prompt);
    return true;
  }

 private:
  bool read_line() {
    output_.flush();
    std::optional<std::string> line = terminal_.read_line(prompt_);
    output_.position().column = 0;
    line_ = line.value_or("");
    return line.has_value();
  }

  Terminal& terminal_;
  io::Stream& output_;
  std::optional<std::string> prompt_;
  std::string line_;  // what has been typed and not yet taken
};

class ForbiddenInput : public io::Device {
 public:
  std::optional<std::size_t> read(std::span<char> /*into*/) override {
    errno = EACCES;
    return std::nullopt;
  }
};

void set_input(Machine& machine, std::unique_ptr<io::Device> device, Terminal* terminal) {
  io::streams(machine).standard(io::Role::user_input).replace_device(std::move(device));
  machine.service<Console>().terminal = terminal;
}

void connect_input(Machine& machine, Terminal* terminal) {
  if (terminal == nullptr) return set_input(machine, io::file_device(STDIN_FILENO), nullptr);
  io::Stream& output = io::streams(machine).standard(io::Role::user_output);
  set_input(machine, std::make_unique<TerminalInput>(*terminal, output), terminal);
}

void forbid_input(Machine& machine) {
  set_input(machine, std::make_unique<ForbiddenInput>(), nullptr);
}

}  // namespace

InputLoan::InputLoan(Machine& machine, Terminal* terminal) : machine_(machine) {
  if (!machine.options().sandbox) return;
  io::streams(machine).standard(io::Role::user_input).error = 0;
  connect_input(machine, terminal);
}

InputLoan::~InputLoan() {
  if (machine_.options().sandbox) forbid_input(machine_);
}

void connect_streams(Machine& machine, const EngineOptions& options) {
  io::Streams& streams = io::streams(machine);
  io::Stream& output = streams.standard(io::Role::user_output);
  if (options.on_output) {
    output.replace_device(std::make_unique<CallbackOutput>(options.on_output));
  } else {
    output.replace_device(std::make_unique<SharedOutput>());
  }
  if (options.on_error_output) {
    streams.standard(io::Role::user_error)
        .replace_device(std::make_unique<CallbackOutput>(options.on_error_output));
  }
  if (options.sandbox) {
    forbid_input(machine);
  } else if (options.terminal) {
    connect_input(machine, options.terminal);
  }
}

}  // namespace entail
