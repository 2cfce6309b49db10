// What an Engine and its open queries share: the machine, and the rules for entering it.
#pragma once

#include <functional>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "entail/engine.hpp"
#include "stdlib/facade/enforcement.hpp"

namespace entail {

// A query that holds a place on the machine's stacks.
class OpenQuery {
 public:
  virtual void close() = 0;
  [[nodiscard]] virtual bool has_begun() const = 0;

 protected:
  ~OpenQuery() = default;
};

class EngineCore {
 public:
  explicit EngineCore(EngineOptions options);

  Machine& machine() { return machine_; }
  [[nodiscard]] Terminal* terminal() const { return terminal_; }
  Module& user() { return machine_.database().user(); }

  // Runs Prolog within `limits`, and takes what it used out of them.
  Outcome enter(Remaining& limits, const std::function<Outcome()>& prolog);
  // The same, but an exception is thrown as PrologError, Halted or GaveUp.
  bool run(Remaining& limits, const std::function<Outcome()>& prolog);

  // Runs the host's code from inside a built-in, and raises what it throws.
  Outcome call_host(const std::function<Outcome()>& host);

  // Innermost last. The machine's stacks allow only the innermost to go on or to end.
  std::vector<OpenQuery*> open_queries;
  void close_queries_from(std::size_t depth);
  // The queries below this depth are in the middle of a step.
  [[nodiscard]] std::size_t busy_depth() const { return busy_depth_; }

  // Puts what Prolog has written in order with what the host will write.
  void flush_console();

 private:
  [[noreturn]] void throw_ball(const Remaining& limits);

  std::atomic<bool> own_interrupt_ = false;
  Machine machine_;
  Terminal* terminal_;
  std::size_t busy_depth_ = 0;
};

}  // namespace entail
