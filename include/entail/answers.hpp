// Queries: how to limit them, what they give, and how they can end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "entail/error.hpp"
#include "entail/prove.hpp"
#include "entail/term.hpp"

namespace entail {

struct NamedTerm {
  std::string name;
  Term value;
};

// Ordinary Prolog execution, or one of the methods of ask/2.
enum class Reasoning : std::uint8_t { prolog, backward, forward, refutation };

// Time and inferences are summed over all the answers; the host's time between them is free.
// No catch/3 can get around either, or a stop.
struct QueryOptions {
  Reasoning by = Reasoning::prolog;
  std::optional<double> seconds;
  std::optional<std::uint64_t> inferences;
  // A bound on terms and stacks, another on what the query adds to the engine (clauses, atoms,
  // tables, streams), and a third on each answer. In a sandbox the default is the stack limit.
  std::optional<std::size_t> bytes;
  std::stop_token stop;  // to cancel from another thread
};

// An exception that no catch/3 caught. The message is the one that the prompt would show.
class PrologError : public Error {
 public:
  PrologError(Diagnostic diagnostic, Term ball)
      : Error(std::move(diagnostic)), ball_(std::move(ball)) {}
  // For a predicate written in C++ to throw.
  explicit PrologError(Term ball) : Error(ball.to_string()), ball_(std::move(ball)) {}

  [[nodiscard]] const Term& ball() const { return ball_; }

 private:
  Term ball_;
};

// The program called halt/0 or halt/1. Only the query has ended.
class Halted : public Error {
 public:
  explicit Halted(int status);

  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

// The query was stopped before it was decided.
class GaveUp : public Error {
 public:
  enum class Reason : std::uint8_t { time, inferences, memory, cancelled };

  explicit GaveUp(Reason reason);

  [[nodiscard]] Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

// One solution. It is a plain value, and outlives its query and its engine.
struct Answer {
  std::vector<NamedTerm> bindings;  // in the order of the query, less names that start with '_'
  std::vector<Term> constraints;    // goals such as dif(X, a) that must hold as well

  // Throws Error if there is no such variable.
  const Term& operator[](std::string_view name) const;
};

// The solutions of a query, found one at a time as they are asked for.
//
// Queries nest: one may begin, with its first next(), while another is under way, or from a
// predicate written in C++. Advancing or destroying the outer one closes the inner one, which from
// then on throws Error. A predicate must not destroy a query that is waiting for it.
class Answers {
 public:
  class Iterator {
   public:
    using value_type = Answer;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(Answers& answers) : answers_(&answers) { ++*this; }

    const Answer& operator*() const { return *answer_; }
    Iterator& operator++();
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return !answer_; }

   private:
    Answers* answers_;
    std::optional<Answer> answer_;
  };

  class State;
  explicit Answers(std::unique_ptr<State> state);
  Answers(Answers&&) noexcept;
  Answers& operator=(Answers&&) noexcept;
  ~Answers();

  Iterator begin() { return Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

  // The names that each Answer binds.
  [[nodiscard]] std::vector<std::string> variables() const;

  // Finds the next solution. It throws PrologError, Halted or GaveUp, and then there is no other.
  bool next();

  // These describe the solution that next() has just found.
  Answer answer();
  std::string text();  // "X = 1, dif(Y, a)" or "true", with the program's operators
  Term proof();        // as why/2 gives it
  std::string explanation(ProofFormat format = ProofFormat::text);  // any format but TSTP

 private:
  std::unique_ptr<State> state_;
};

}  // namespace entail
