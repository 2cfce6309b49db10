// What an engine knows as first-order logic: its axioms, and the pure clauses of its program.
// Both are clausified once, and then serve every question until they change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/prover/inquiry/inquiry.hpp"
#include "stdlib/logic/axioms.hpp"
#include "stdlib/logic/prolog_terms.hpp"

namespace entail::logic {

enum class GoalSyntax : std::uint8_t {
  formula,  // a term of library(fol), or a string in textbook notation
  body,     // a Prolog goal, which may call on the libraries too
};

struct PredicateCall {
  Module* module;
  Functor functor;
};

// A goal with all that bears on it, ready for decide().
struct Question {
  prover::Theory theory;
  prover::Clausifier clausifier;
  prover::Inquiry inquiry;
  std::vector<Cell> variables;  // one for each witness; a string has none
  // Why the theory is not all that the program says. A failure to prove then shows nothing.
  std::optional<std::string> omission;
  // What a Prolog goal leads to, although neither the program nor an axiom knows of it.
  std::optional<PredicateCall> unknown;
};

class Knowledge final : public Service {
 public:
  explicit Knowledge(Machine& machine) : machine_(machine), axioms_(machine.service<Axioms>()) {}

  // Throws Raised, Error and OutOfBudget.
  Question pose(Module& module, Cell goal, GoalSyntax syntax, Budget& budget);

 private:
  // What some clauses call, and the first reason why one of them had to be left out.
  struct Needs {
    std::vector<PredicateCall> calls;
    std::optional<std::string> omission;
    std::optional<PredicateCall> unknown;  // the first that reach() met
  };

  // A predicate's clauses, as statements of the prepared theory.
  struct Translation {
    std::uint64_t generation = 0;
    std::size_t first = 0;
    std::size_t count = 0;
    Needs needs;
  };

  struct Prepared {
    Module* module;
    std::uint64_t version;
    prover::Theory theory;
    prover::Clausifier clausifier;
    std::vector<prover::SymbolId> axiom_predicates;
    std::size_t stale = 0;  // statements of clauses that have changed since
    std::unordered_map<const Predicate*, Translation> translations;
  };

  void prepare(Module& module);
  void include_formula(prover::Formula goal, Needs& needs);
  std::vector<bool> reach(Needs& needs, prover::Meter& meter);
  const Translation& translate(const Predicate& predicate, prover::Meter& meter);
  std::optional<prover::Formula> read_body(TermReader& reader, Module& module, Cell body,
                                           Needs& needs, const std::string& whose,
                                           prover::Meter& meter);
  bool is_in_axioms(Functor functor);
  Predicate* resolve(PredicateCall call);
  std::string symbol_name(const Predicate* predicate, Functor functor);
  [[nodiscard]] std::string indicator(Functor functor) const;

  Machine& machine_;
  const Axioms& axioms_;
  std::optional<Prepared> prepared_;
};

}  // namespace entail::logic
