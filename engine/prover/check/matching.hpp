// Unification and subsumption for the proof checker. They are plain on purpose, and owe nothing
// to those of the prover.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover::check {

using Assignment = std::unordered_map<Term, Term>;

// Robinson's algorithm, with the occurs check.
class Unifier {
 public:
  Unifier(TermStore& terms, Meter& meter) : terms_(terms), meter_(meter) {}

  // Starts afresh. Of two variables, the one from `left` is bound.
  bool unify(Term left, Term right);

  Term apply(Term term);
  Literals apply(Literals literals);

  // The variables that are bound, in the order in which that happened.
  [[nodiscard]] const std::vector<Term>& domain() const { return domain_; }

 private:
  [[nodiscard]] Term follow(Term term) const;
  [[nodiscard]] bool occurs(Term variable, Term term) const;

  TermStore& terms_;
  Meter& meter_;
  Assignment bindings_;
  std::vector<Term> domain_;
  Assignment applied_;
};

// Replaces the outermost subterms that are keys of `replacements`.
Literals replace(TermStore& terms, Literals literals, Assignment replacements, Meter& meter);

// Adds `offset` to the number of each variable.
Literals shift(TermStore& terms, Literals literals, std::uint32_t offset, Meter& meter);

// One more than the highest number of a variable.
std::uint32_t variable_limit(const TermStore& terms, std::span<const Literal> literals);

// The literal, and then its mirror image if it is an equation.
Literals orientations(TermStore& terms, Literal literal);

// A substitution that takes each literal of `general` to one of `specific`, if there is one.
// Equations match either way round.
std::optional<Assignment> subsumes(TermStore& terms, std::span<const Literal> general,
                                   std::span<const Literal> specific, Meter& meter);

}  // namespace entail::prover::check
