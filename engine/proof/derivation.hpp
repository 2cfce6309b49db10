// Why something holds: the one graph that refutations, `why` answers and AND/OR solutions export,
// and that every renderer reads.
//
// Steps are numbered so that premises come before what follows from them, which rules out cycles
// and lets any traversal be a loop. A subproof that is used twice is one step with two users.
// Formulas are held as text, already written in the notation that the user expects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace entail {

enum class StepId : std::uint32_t {};

constexpr std::size_t index_of(StepId id) { return static_cast<std::size_t>(id); }

enum class StepRole : std::uint8_t {
  given,    // an axiom, a fact or a primitive problem
  goal,     // the question, or its negation in a refutation
  derived,  // follows from its premises by a rule
  builtin,  // holds by evaluation, such as 3 < 4
  absent,   // a negation that holds because nothing proves its goal
  failed,   // does not hold; only in an account of why there is no answer
};

std::string_view name_of(StepRole role);

struct Binding {
  std::string variable;
  std::string value;
};

struct Step {
  std::string conclusion;
  StepRole role = StepRole::derived;
  std::string rule;    // "resolution", "axiom", or the text of the clause that was applied
  std::string source;  // where the rule or fact was stated, such as "family.pl:12"; may be empty
  std::vector<StepId> premises;
  std::vector<Binding> bindings;  // the unifier
};

// A statement about the derivation as a whole, such as {"status", "Theorem"}.
struct Remark {
  std::string name;
  std::string value;
};

class Derivation {
 public:
  std::string title;
  std::vector<Remark> remarks;

  // The premises of `step` must have been added.
  StepId add(Step step);

  [[nodiscard]] const Step& operator[](StepId id) const { return steps_[index_of(id)]; }
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }

  // How often each step is a premise.
  [[nodiscard]] std::vector<std::uint32_t> use_counts() const;

  // The steps that are no premise, in order. A proof has one; a status without a proof has none.
  [[nodiscard]] std::vector<StepId> conclusions() const;

 private:
  std::vector<Step> steps_;
};

}  // namespace entail
