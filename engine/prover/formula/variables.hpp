// Free variables, and replacing variables by terms.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

// The variables of a clause, in the order in which they first occur.
std::vector<Term> variables_of(const TermStore& terms, std::span<const Literal> literals);

// Remembers what it has computed, so asking about every subformula costs one traversal.
class FreeVariables {
 public:
  FreeVariables(const Theory& theory, Meter& meter) : theory_(theory), meter_(meter) {}

  // Sorted. Valid as long as this object.
  const std::vector<Term>& of(Formula formula);

  bool occurs(Term variable, Formula formula);

 private:
  const Theory& theory_;
  Meter& meter_;
  std::unordered_map<Formula, std::vector<Term>> known_;
};

// The universal closure.
Formula closure(Theory& theory, Formula formula, Meter& meter);

// Values for variables, in nested scopes. They apply all at once: values are not rewritten.
class Scopes {
 public:
  void bind(Term variable, Term value);

  // Ends the latest `count` bindings, and shows what they hid.
  void unbind(std::size_t count = 1);

  // No term if the variable is not bound.
  Term operator[](Term variable) const {
    const auto found = values_.find(variable);
    return found == values_.end() ? Term{} : found->second;
  }

  Term apply(TermStore& terms, Term term, Meter& meter) const;
  Literals apply(TermStore& terms, Literals literals, Meter& meter) const;

  [[nodiscard]] std::size_t size() const { return hidden_.size(); }

 private:
  struct Hidden {
    Term variable;
    Term value;
    std::uint32_t changed;
  };

  // Not an array by number: a theory may have millions of names, and a formula only a few.
  std::unordered_map<Term, Term> values_;
  std::vector<Hidden> hidden_;
  std::uint32_t changed_ = 0;  // the variable_bit() of each variable that is bound to another term
};

// Applies `values` to every atom, and to the variable of every quantifier.
Formula substitute(Theory& theory, Formula formula, const Scopes& values, Meter& meter);

}  // namespace entail::prover
