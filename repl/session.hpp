// The engine of a command that runs Prolog, with the options that all such commands share.
#pragma once

#include <functional>
#include <span>

#include "entail/engine.hpp"
#include "repl/command.hpp"
#include "repl/terminal/keyboard.hpp"

namespace entail::repl {

// `own`, followed by the options that set up the engine.
std::vector<Option> with_engine_options(std::vector<Option> own);

class Session {
 public:
  // It is never destroyed: the process is about to end, and freeing a large database takes time.
  static Session& open(const Invocation& invocation);

  // Loads the files and runs `work`. Gives the status of halt/1 if that is called, and failure
  // in place of success if a batch run has reported an error.
  ExitStatus run(std::span<const std::string> files, const std::function<ExitStatus()>& work);

  Engine& engine() { return engine_; }
  // The limits of the command line, for each load and goal.
  [[nodiscard]] const QueryOptions& limits() const { return limits_; }

  // Errors that the user has seen and dealt with at the prompt do not change the exit status.
  void become_interactive() { interactive_ = true; }

 private:
  explicit Session(const Invocation& invocation);
  std::vector<std::string> names_starting(const std::string& prefix);

  Keyboard keyboard_;
  QueryOptions limits_;
  Engine engine_;
  bool interactive_ = false;
};

}  // namespace entail::repl
