// Holds back the signals that concern a terminal, so that they can be waited for along with keys.
#pragma once

#include <csignal>
#include <optional>

namespace entail::repl {

class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  // Waits for standard input or for a signal, which it takes and returns.
  [[nodiscard]] std::optional<int> wait() const;

  // Lets a signal that was taken have its usual effect.
  static void deliver(int signal);

 private:
  sigset_t before_;
  int descriptor_;
};

}  // namespace entail::repl
