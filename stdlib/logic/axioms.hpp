// The first-order axioms that an engine has been told, or has consulted.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "engine/prover/formula/theory.hpp"

namespace entail::logic {

// Adds to `theory` what `cell` states, which is a term of library(fol) or a string in textbook
// notation. Gives the free variables of a term, which are universal in an axiom and existential
// in a goal. Throws Raised, Error and OutOfBudget.
std::vector<Cell> read_statements(Heap& heap, Cell cell, prover::Role role, prover::Theory& theory,
                                  prover::Meter& meter);

// A member that throws has changed nothing.
class Axioms final : public Service {
 public:
  explicit Axioms(Machine& machine) : machine_(machine) {}

  // The goals of consulted files are among its statements, and are never assumed.
  [[nodiscard]] const prover::Theory& theory() const { return theory_; }

  // Changes whenever the theory does.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  // Whether a clause from this file is only the copy of an axiom.
  [[nodiscard]] bool is_copy(Origin origin) const { return consulted_.contains(origin.file); }

  // The formula replaces any that was told under the same name. An empty name replaces nothing.
  void tell(const std::string& name, Cell formula, Budget& budget);

  // False if no axiom has this name.
  bool forget(const std::string& name);

  // Replaces what the file and its includes said before, and copies its definite clauses to
  // `module`, for the methods that take only those. Gives the number of its goals.
  std::size_t consult(const std::string& path, Module& module, Budget& budget);

 private:
  // Runs `read`, and gives the number of statements that there were before.
  std::size_t extend(Budget& budget, const std::function<void(prover::Meter&)>& read);
  void erase_before(std::size_t end, const std::function<bool(const prover::Statement&)>& stale);
  void copy_definite_clauses(const prover::Theory& file, Module& module, std::uint16_t number);

  Machine& machine_;
  prover::Theory theory_;
  std::uint64_t version_ = 0;
  std::set<std::string> told_;         // the names that have been used
  std::set<std::uint16_t> consulted_;  // by Database::file_number
};

}  // namespace entail::logic
