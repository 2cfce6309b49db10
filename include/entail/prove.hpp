// First-order theorem proving, for problems in TPTP or in textbook notation.
//
//   const auto results = entail::prove(entail::LogicText::from_file("fido.fol"));
//   std::cout << results[0].report;
//
// The functions share no state, so they may run in several threads at once. They need little of
// the calling thread's stack.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "entail/error.hpp"

namespace entail {

// A problem or a proof. The ending of its name tells the notation; without a known one, the text
// does.
struct LogicText {
  std::string name;
  std::string text;

  // "-" is standard input. Throws FileError.
  static LogicText from_file(const std::string& path);
};

// What one call may use, for reading, clausifying, searching and listing the answers together.
struct LogicLimits {
  std::optional<double> seconds;
  std::optional<std::size_t> bytes;              // by default, half of the machine's memory
  const std::atomic<bool>* cancelled = nullptr;  // may be set by another thread or a signal
};

enum class ProofFormat : std::uint8_t { tstp, text, json, dot, html };

// Only the first five decide anything.
enum class ProofStatus : std::uint8_t {
  theorem,
  contradictory_axioms,
  unsatisfiable,
  counter_satisfiable,
  satisfiable,
  timeout,
  memory_out,
  interrupted,
  gave_up,
  inappropriate,  // typed or higher-order
  input_error,
};

constexpr bool is_decided(ProofStatus status) { return status <= ProofStatus::satisfiable; }

// The name in the SZS ontology, such as "CounterSatisfiable".
std::string_view szs_name(ProofStatus status);

struct ProveOptions {
  LogicLimits limits;  // the time is for each question
  unsigned jobs = 1;
  // How many answers an existential goal should give. By default a question gives one, and a
  // TPTP conjecture none.
  std::optional<std::size_t> max_answers;
  // By default TSTP for a TPTP problem, and otherwise text.
  std::optional<ProofFormat> format;
  // Called a few times a second with the number of clauses generated, by one thread at a time.
  // The prover is then on a stack of its own.
  std::function<void(std::uint64_t)> on_progress;
};

// Rows of values for the variables of a goal. With more than one row the answer is disjunctive:
// some row holds, but it is not known which.
using ProofAnswer = std::vector<std::vector<std::string>>;

struct ProveResult {
  ProofStatus status = ProofStatus::gave_up;
  std::vector<std::string> variables;
  std::vector<ProofAnswer> answers;
  bool all_answers = false;
  std::string report;               // the status, with any answers and the proof or the model
  std::optional<Diagnostic> fault;  // for `inappropriate` and `input_error`, or a warning
};

// One result for the conjectures together, and one for each question. A problem with neither gets
// one result, which says whether its formulas are satisfiable.
std::vector<ProveResult> prove(LogicText problem, const ProveOptions& options = {});

// Thrown by the functions below when a limit is reached.
class LimitError : public Error {
 public:
  LimitError(std::string message, ProofStatus status)
      : Error(std::move(message)), status_(status) {}

  [[nodiscard]] ProofStatus status() const { return status_; }

 private:
  ProofStatus status_;
};

enum class ClauseFormat : std::uint8_t { tptp, text };

// The clauses that prove() works on, by default in the notation of the problem. Throws Error.
std::string clause_form(LogicText problem, std::optional<ClauseFormat> format = {},
                        const LogicLimits& limits = {});

struct ClauseSteps {
  std::string text;
  std::vector<Diagnostic> faults;  // for the formulas that would explode; their steps stop short
};

// Each formula after each of the nine steps of the textbook. Throws Error.
ClauseSteps clause_form_steps(LogicText problem, std::optional<ClauseFormat> format = {},
                              const LogicLimits& limits = {});

struct ProofCheck {
  std::optional<Diagnostic> fault;  // the first step that does not hold
  std::size_t steps = 0;
  std::vector<ProofStatus> proved;  // by each refutation in the proof
};

// Verifies a TSTP proof of `problem`, step by step. Throws Error if either cannot be read.
ProofCheck check_proof(LogicText problem, LogicText proof, const LogicLimits& limits = {});

}  // namespace entail
