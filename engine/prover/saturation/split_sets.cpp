#include "engine/prover/saturation/split_sets.hpp"

#include <algorithm>
#include <iterator>

namespace entail::prover {

SplitSet SplitSets::singleton(SplitName name) {
  return {sets_.make(SymbolId{}, {Term::variable(index_of(name))})};
}

SplitSet SplitSets::merge(SplitSet left, SplitSet right) {
  merged_.clear();
  std::ranges::set_union(elements(left), elements(right), std::back_inserter(merged_));
  if (merged_.size() == size(left)) return left;
  if (merged_.size() == size(right)) return right;
  return {sets_.make(SymbolId{}, merged_)};
}

bool SplitSets::contains(SplitSet set, SplitName name) const {
  return std::ranges::binary_search(elements(set), Term::variable(index_of(name)));
}

void SplitSets::assign(SplitName name, bool holds) {
  if (index_of(name) >= holds_.size()) holds_.resize(index_of(name) + 1);
  holds_[index_of(name)] = holds ? 1 : 0;
}

bool SplitSets::hold(SplitSet set) const {
  return std::ranges::all_of(elements(set), [&](Term element) { return holds(name_of(element)); });
}

}  // namespace entail::prover
