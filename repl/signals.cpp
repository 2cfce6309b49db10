#include "repl/signals.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string_view>
#include <tuple>

namespace entail::repl {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted = false;
std::atomic<int> ignored_interrupts = 0;
std::atomic<int> unread_writes = 0;

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  if (!interrupted.exchange(true)) {
    ignored_interrupts = 0;
  } else if (++ignored_interrupts == 2) {
    die_of(signal);
  }
}

void on_closed_pipe(int signal) {
  constexpr int most_unread_writes = 16;  // more than reporting the error and closing down take
  constexpr std::string_view message = "entail: error: cannot write standard output: broken pipe\n";
  const int saved = errno;
  pollfd outputs[] = {{.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};
  poll(outputs, 2, 0);
  const bool is_ours = (outputs[0].revents | outputs[1].revents) & (POLLERR | POLLHUP);
  if (is_ours && ++unread_writes == most_unread_writes) {
    std::ignore = write(STDERR_FILENO, message.data(), message.size());
    die_of(signal);
  }
  errno = saved;
}

// Without SA_RESTART, so that a blocked read returns. A handler, unlike SIG_IGN, is not passed on
// to child processes.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

std::atomic<bool>& catch_interrupts() {
  handle(SIGINT, on_interrupt);
  return interrupted;
}

void handle_failed_writes() {
  handle(SIGPIPE, on_closed_pipe);
  handle(SIGXFSZ, [](int) {});
}

}  // namespace entail::repl
