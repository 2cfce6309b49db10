// The names of split components, the sets of them that clauses depend on, and which now hold.
#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "engine/prover/core/term.hpp"

namespace entail::prover {

// A propositional literal: twice its variable, plus one if it is negative.
enum class SplitName : std::uint32_t {};

constexpr std::uint32_t index_of(SplitName name) { return static_cast<std::uint32_t>(name); }
constexpr SplitName split_name(std::uint32_t variable, bool positive) {
  return SplitName{variable * 2 + (positive ? 0 : 1)};
}
constexpr std::uint32_t variable_of(SplitName name) { return index_of(name) / 2; }
constexpr bool is_positive(SplitName name) { return index_of(name) % 2 == 0; }
constexpr SplitName operator~(SplitName name) { return SplitName{index_of(name) ^ 1}; }

// Equal sets have equal handles. The default is the empty set.
struct SplitSet {
  Term handle;

  [[nodiscard]] bool empty() const { return !handle; }
  friend bool operator==(SplitSet, SplitSet) = default;
};

// A set is shared by storing it as a term whose arguments are its names, sorted, as variables.
class SplitSets {
 public:
  static SplitName name_of(Term element) { return SplitName{element.variable_number()}; }

  [[nodiscard]] auto names(SplitSet set) const {
    return elements(set) | std::views::transform(name_of);
  }
  [[nodiscard]] std::size_t size(SplitSet set) const { return elements(set).size(); }

  SplitSet singleton(SplitName name);
  SplitSet join(SplitSet left, SplitSet right) {
    if (left == right || right.empty()) return left;
    return left.empty() ? right : merge(left, right);
  }
  [[nodiscard]] bool contains(SplitSet set, SplitName name) const;

  void assign(SplitName name, bool holds);
  [[nodiscard]] bool holds(SplitName name) const {
    return index_of(name) < holds_.size() && holds_[index_of(name)] != 0;
  }
  [[nodiscard]] bool hold(SplitSet set) const;

  [[nodiscard]] std::size_t bytes() const { return sets_.bytes(); }

 private:
  [[nodiscard]] std::span<const Term> elements(SplitSet set) const {
    return set.empty() ? std::span<const Term>() : sets_.arguments(set.handle);
  }
  SplitSet merge(SplitSet left, SplitSet right);

  TermStore sets_;
  std::vector<Term> merged_;
  std::vector<std::uint8_t> holds_;
};

}  // namespace entail::prover
