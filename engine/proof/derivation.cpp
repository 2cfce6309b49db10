#include "engine/proof/derivation.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace entail {

std::string_view name_of(StepRole role) {
  static constexpr std::array<std::string_view, 6> names = {"given",   "goal",   "derived",
                                                            "builtin", "absent", "failed"};
  return names[static_cast<std::size_t>(role)];
}

StepId Derivation::add(Step step) {
  const auto id = static_cast<StepId>(steps_.size());
  assert(std::ranges::all_of(step.premises, [id](StepId premise) { return premise < id; }));
  steps_.push_back(std::move(step));
  return id;
}

std::vector<std::uint32_t> Derivation::use_counts() const {
  std::vector<std::uint32_t> counts(steps_.size());
  for (const Step& step : steps_) {
    for (const StepId premise : step.premises) ++counts[index_of(premise)];
  }
  return counts;
}

std::vector<StepId> Derivation::conclusions() const {
  const std::vector<std::uint32_t> counts = use_counts();
  std::vector<StepId> unused;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] == 0) unused.push_back(static_cast<StepId>(index));
  }
  return unused;
}

}  // namespace entail
