// The order of evaluation: relations that depend on one another form a stratum, which comes after
// every stratum that it reads.
#pragma once

#include <vector>

#include "engine/forward/rules/flat_rule.hpp"

namespace entail::forward {

struct Stratum {
  std::vector<RelationId> relations;
  std::vector<const FlatRule*> rules;
};

struct Strata {
  std::vector<Stratum> in_order;
  std::vector<std::size_t> level;  // of each relation: its stratum's place in the order

  [[nodiscard]] bool together(RelationId one, RelationId other) const {
    return level[number_of(one)] == level[number_of(other)];
  }
};

// Throws RuleError, naming the cycle, if one passes through a negation or an aggregate.
// The result points into the program.
Strata stratify(const FlatProgram& program);

}  // namespace entail::forward
