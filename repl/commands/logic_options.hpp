// The limits that prove, clausify and check share.
#pragma once

#include "entail/prove.hpp"
#include "repl/command.hpp"
#include "repl/console.hpp"
#include "repl/signals.hpp"

namespace entail::repl {

inline constexpr Option time_limit_option{"-t,--time-limit", "SECONDS", "give up after this long"};
inline constexpr Option memory_limit_option{"-m,--memory-limit", "SIZE",
                                            "give up at this much memory (half of the machine's)"};

// From now on, Ctrl-C cancels the work too.
inline LogicLimits logic_limits(const Invocation& invocation) {
  return {invocation.seconds("--time-limit"), invocation.bytes("--memory-limit"),
          &catch_interrupts()};
}

inline ExitStatus exit_status_of(ProofStatus status) {
  if (is_decided(status)) return ExitStatus::success;
  if (status == ProofStatus::interrupted) return ExitStatus::interrupted;
  return status < ProofStatus::inappropriate ? ExitStatus::failure : ExitStatus::error;
}

inline ExitStatus report_limit(const LimitError& error) {
  report(error.diagnostic());
  return exit_status_of(error.status());
}

}  // namespace entail::repl
