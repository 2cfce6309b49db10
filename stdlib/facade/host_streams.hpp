// Joins an engine's standard streams to the host's callbacks and terminal.
#pragma once

#include "engine/backward/machine.hpp"
#include "entail/engine.hpp"

namespace entail {

// A sandbox gets no input.
void connect_streams(Machine& machine, const EngineOptions& options);

// Lends the host's input to a sandbox for as long as it lives.
class InputLoan {
 public:
  InputLoan(Machine& machine, Terminal* terminal);
  InputLoan(const InputLoan&) = delete;
  InputLoan& operator=(const InputLoan&) = delete;
  ~InputLoan();

 private:
  Machine& machine_;
};

}  // namespace entail
