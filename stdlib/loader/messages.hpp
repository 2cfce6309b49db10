// Errors and warnings on their way to the user.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "entail/error.hpp"

namespace entail {

class Consult;

class Messages : public Service {
 public:
  // While it lives, messages that no load accounts for point at this place.
  class Place {
   public:
    Place(Messages& messages, Atom file, std::uint32_t line);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { messages_.place_ = outer_; }

   private:
    friend class Messages;
    Messages& messages_;
    const Place* outer_;
    const Consult* load_;
    Atom file_;
    std::uint32_t line_;
  };

  explicit Messages(Machine& machine) : m_(machine) {}

  // Unset, messages go to user_error.
  std::function<void(const Diagnostic&)> sink;

  // A diagnostic without a file gets the place of the term being loaded, if there is one.
  void report(Diagnostic diagnostic);
  void error(std::string message) { report({std::move(message), Severity::error}); }
  void warn(std::string message) { report({std::move(message), Severity::warning}); }
  // Reports an exception as print_message(error, Ball) would. It raises only unwind(_).
  Outcome report_ball(Cell ball);

  [[nodiscard]] std::size_t error_count() const { return errors_; }

 private:
  void locate(Diagnostic& diagnostic);

  Machine& m_;
  const Place* place_ = nullptr;
  std::size_t errors_ = 0;
};

// An exception in words. It may run the program's prolog:message//1.
Diagnostic describe_ball(Machine& m, Cell ball);
// The same, without asking the program.
Diagnostic describe_standard_ball(Machine& m, Cell ball);

// Raises a ball that describe_ball() turns back into `diagnostic`.
Raised throw_diagnostic(Machine& m, const Diagnostic& diagnostic);

// True for unwind(_), which nothing may swallow.
inline bool is_unwinding(Cell ball) { return deref(ball).is(atom::unwind, 1); }

// A term as messages show it: quoted, cut short if large, and with its variables named A, B, ...
std::string brief_text(Machine& m, Cell term);
std::string indicator_text(Machine& m, const Predicate& predicate);

}  // namespace entail
