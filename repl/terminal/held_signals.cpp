#include "repl/terminal/held_signals.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <cerrno>
#include <initializer_list>

namespace entail::repl {
namespace {

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

}  // namespace

HeldSignals::HeldSignals() {
  const sigset_t held = set_of({SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH});
  descriptor_ = signalfd(-1, &held, SFD_CLOEXEC);
  pthread_sigmask(SIG_BLOCK, descriptor_ >= 0 ? &held : nullptr, &before_);
}

HeldSignals::~HeldSignals() {
  if (descriptor_ >= 0) close(descriptor_);
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

std::optional<int> HeldSignals::wait() const {
  pollfd sources[] = {{.fd = descriptor_, .events = POLLIN},
                      {.fd = STDIN_FILENO, .events = POLLIN}};
  while (poll(sources, 2, -1) < 0 && errno == EINTR) continue;
  signalfd_siginfo taken{};
  if (sources[0].revents == 0 || read(descriptor_, &taken, sizeof taken) <= 0) return std::nullopt;
  return static_cast<int>(taken.ssi_signo);
}

void HeldSignals::deliver(int signal) {
  const sigset_t alone = set_of({signal});
  pthread_sigmask(SIG_UNBLOCK, &alone, nullptr);
  std::raise(signal);
  pthread_sigmask(SIG_BLOCK, &alone, nullptr);
}

}  // namespace entail::repl
