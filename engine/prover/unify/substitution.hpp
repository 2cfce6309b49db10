// Unification over shared terms. The bindings live here, outside the terms, and two premises are
// kept apart by reading their variables from different banks rather than by renaming.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/prover/unify/traversal.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

enum class Bank : std::uint8_t { first, second };

class Substitution {
 public:
  Substitution(TermStore& terms, Budget& budget) : terms_(terms), budget_(budget) {}

  // Makes room for the variables below `count` in both banks.
  void reserve(std::uint32_t count) {
    if (slots_.size() < 2 * std::size_t{count}) slots_.resize(2 * std::size_t{count});
  }

  // Becomes the identity.
  void clear();

  // Becomes the most general unifier, with the occurs check. After failure it is unspecified.
  bool unify(Term left, Bank left_bank, Term right, Bank right_bank);

  // Starts a new conclusion. Instances number their variables from 0 in order of appearance.
  void restart_numbering();

  Term apply(Term term, Bank bank) { return instance({term, bank}, 0); }
  Literal apply(Literal literal, Bank bank) {
    return {apply(literal.atom(), bank), literal.positive()};
  }

  // The instance of `literal` with every occurrence of the instance `from` replaced by `to`.
  // `origin` is a subterm of the same bank that is known to have the instance `from`.
  Literal apply_replacing(Literal literal, Bank bank, Term origin, Term from, Term to);

  // The size of the instance, without building it. Counting stops once it passes `limit`.
  [[nodiscard]] std::int64_t instance_size(Term term, Bank bank, std::int64_t limit) const;

  // The number of variables in the instances since the numbering was restarted.
  [[nodiscard]] std::uint32_t variable_count() const { return variable_count_; }

  // True if an instance since the numbering was restarted passed max_atom_size. All of them are
  // then meaningless.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  // True if a unification was ever abandoned, and reported as failed, because of its size.
  [[nodiscard]] bool ever_gave_up() const { return gave_up_; }

 private:
  struct Banked {
    Term term;
    Bank bank;
    friend bool operator==(Banked, Banked) = default;
  };
  struct Slot {
    Banked binding;
    Term image;
  };
  struct Replacement {
    Term origin, from, to;
    std::uint32_t count = 0;
  };

  static std::uint32_t slot_of(Banked variable) {
    return variable.term.variable_number() * 2 + static_cast<std::uint32_t>(variable.bank);
  }
  [[nodiscard]] Banked resolve(Banked term) const;
  bool unify_pending();
  bool bind(Banked variable, Banked value);
  bool occurs(Banked variable, Banked term);
  Term instance(Banked term, std::uint32_t depth);
  Term instance_replacing(Banked term, Replacement& replacement);

  TermStore& terms_;
  Budget& budget_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> bound_slots_;
  std::vector<std::uint32_t> imaged_slots_;
  std::array<std::uint32_t, 2> bound_variables_{};  // by bank, as in TermNode::variables
  std::vector<std::pair<Banked, Banked>> pending_;
  std::vector<Banked> unsearched_;
  std::uint32_t steps_ = 0;
  std::uint32_t variable_count_ = 0;
  bool overflowed_ = false;
  bool gave_up_ = false;
};

}  // namespace entail::prover
