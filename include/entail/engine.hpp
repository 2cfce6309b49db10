// A knowledge base and the means to reason over it.
//
//   entail::Engine engine;
//   engine.load_file("family.pl");
//   for (const entail::Answer& answer : engine.query("parent(P, C)", {{"P", name}})) {
//     std::cout << answer["C"] << '\n';
//   }
//
// Engines share nothing, so any number may run at once, each used by one thread at a time.
// Whatever a program does, the host sees at worst an exception, and the engine stays usable.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/answers.hpp"
#include "entail/error.hpp"
#include "entail/term.hpp"
#include "entail/terminal.hpp"

namespace entail {

struct EngineOptions {
  enum class Native : std::uint8_t { never, when_hot, always };

  // Programs cannot touch files, processes, the environment or standard input. The host can still
  // load files.
  bool sandbox = false;
  bool iso = false;
  std::size_t stack_limit = 1uz << 30;  // bytes, for terms and stacks together
  Native native = Native::when_hot;     // when predicates become machine code
  bool gc_stress = false;               // collect at every chance, to test the engine
  std::vector<std::string> arguments;   // the flag argv

  // Where these are unset, the process's standard streams are used.
  std::function<void(std::string_view)> on_output;
  std::function<void(std::string_view)> on_error_output;
  std::function<void(const Diagnostic&)> on_diagnostic;  // errors and warnings that end nothing

  // Both must outlive the engine. Raising the flag, as a signal handler may, cancels what runs.
  Terminal* terminal = nullptr;
  std::atomic<bool>* interrupt = nullptr;
};

// Says whether the call succeeds. To bind an argument, it assigns a term to it.
using HostPredicate = std::function<bool(std::span<Term> arguments)>;
// Gives the rows that the arguments are to be unified with, one for each solution.
using HostRelation = std::function<std::vector<std::vector<Term>>(std::span<const Term> arguments)>;

class EngineCore;

class Engine {
 public:
  explicit Engine(EngineOptions options = {});

  // Loading goes on past a faulty clause; both return how many errors they reported. The ending
  // of `path` tells the kind of file, and "-" is standard input. A file that cannot be read
  // throws FileError. Loading a path or a name again replaces its clauses; a text without a name
  // replaces none. The limits of `options` bound the directives.
  std::size_t load_file(const std::string& path, const QueryOptions& options = {});
  std::size_t load_text(std::string text, std::string_view name = {},
                        const QueryOptions& options = {});

  // As assertz/1.
  void add(const Term& clause);

  // `parameters` give values to variables of the goal: pass data this way, never as pasted text.
  Answers query(std::string_view goal, const std::vector<NamedTerm>& parameters = {},
                const QueryOptions& options = {});
  Answers solve(const Term& goal, const QueryOptions& options = {});

  std::optional<Answer> first(std::string_view goal, const std::vector<NamedTerm>& parameters = {},
                              const QueryOptions& options = {});
  bool holds(std::string_view goal, const std::vector<NamedTerm>& parameters = {},
             const QueryOptions& options = {});

  // A PrologError that the function throws is raised as its ball, and any other exception as
  // error(host_error(Message), _). The function may use the engine.
  void define(std::string_view name, std::size_t arity, HostPredicate function);
  void define_relation(std::string_view name, std::size_t arity, HostRelation function);

  // Answers the queries on standard input, or at the terminal, until they end. Meanwhile, even in
  // a sandbox, programs can read that input.
  void run_prompt(const QueryOptions& options = {});

  // The goal that a script has named with initialization(Goal, main).
  std::optional<Term> main_goal();

  // How many errors have gone to on_diagnostic.
  [[nodiscard]] std::size_t error_count() const;

  // Writes out every open stream, and throws FileError if one fails. Destroying the engine does
  // so too, but cannot report.
  void flush();

  Engine(Engine&&) noexcept = default;
  Engine& operator=(Engine&&) noexcept = default;

 private:
  std::shared_ptr<EngineCore> core_;  // open queries keep it alive
};

}  // namespace entail
