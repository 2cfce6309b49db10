// Terms, expressions and tests under the values of a rule's variables.
#pragma once

#include <cstdint>
#include <span>

#include "engine/forward/production/rule.hpp"

namespace entail::production {

enum class Verdict : std::uint8_t { fails, holds, ask_host };

bool compare(Test::Kind kind, std::int64_t left, std::int64_t right);

class Bindings {
 public:
  Bindings(std::span<Value> slots, Structures& structures)
      : slots_(slots), structures_(structures) {}

  [[nodiscard]] std::span<Value> slots() const { return slots_; }

  void unbind(std::span<const Slot> slots) const {
    for (const Slot slot : slots) slots_[slot] = {};
  }

  // A variable without a value takes one, even if the match then fails.
  [[nodiscard]] bool match(const Term& term, Value value) const {
    if (term.kind == Term::Kind::variable) {
      Value& slot = slots_[term.slot];
      if (!slot.is_bound()) slot = value;
      return slot == value;
    }
    return term.kind == Term::Kind::constant ? term.value == value : match_structure(term, value);
  }

  [[nodiscard]] Value build(const Term& term) const {
    if (term.kind == Term::Kind::variable) return slots_[term.slot];
    return term.kind == Term::Kind::constant ? term.value : build_structure(term);
  }

  [[nodiscard]] Verdict decide(const Test& test) const;

 private:
  [[nodiscard]] bool match_structure(const Term& term, Value value) const;
  [[nodiscard]] Value build_structure(const Term& term) const;
  [[nodiscard]] bool evaluate(const Expression& expression, std::int64_t& result) const;

  std::span<Value> slots_;
  Structures& structures_;
};

}  // namespace entail::production
