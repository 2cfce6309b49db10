// Chooses the order of a rule's goals from the sizes that its relations have now. Each atom is
// tried as the start and the order completed greedily; the estimates are those of Selinger et al.,
// "Access Path Selection in a Relational Database Management System" (1979).
#pragma once

#include <memory>
#include <vector>

#include "engine/forward/rules/flat_rule.hpp"

namespace entail::forward {

// By RelationId.
using Relations = std::vector<std::shared_ptr<Relation>>;

struct PlanOptions {
  // How many runs will share the cost of building an index.
  double runs = 1;

  // The first goal holds a few changed rows, and must start the join.
  bool seeded = false;

  // Goals that can fault run last, so that any other goal can guard them.
  bool cautious = false;
};

// The limits that a rule's tests put on one column of an atom.
struct Band {
  struct Limit {
    const Expression* value = nullptr;
    bool is_strict = false;
  };

  std::uint32_t column = 0;
  Limit lower;
  Limit upper;

  [[nodiscard]] std::size_t limit_count() const {
    return (lower.value ? 1 : 0) + (upper.value ? 1 : 0);
  }
};

struct OrderedGoal {
  const Goal* goal;
  double incoming = 1;    // the rows that are expected to reach it
  bool scans = false;     // reads its window straight through, without an index
  double run_length = 1;  // the rows that a lookup is expected to find when it finds any
  Band band;              // with limits, if it pays to search for them in sorted runs
};

struct JoinOrder {
  std::vector<OrderedGoal> goals;
  double cost = 0;  // very roughly in nanoseconds
};

struct JoinProblem {
  const std::vector<Goal>& goals;
  const Relations& relations;
  const PlanOptions& options;
  const std::vector<std::uint32_t>& mentions;  // of each variable, in the whole rule
  bool is_outermost;                           // starts from one empty row
  bool counts_solutions;
  double incoming = 1;

  // The columns of an atom whose values are known.
  static Columns key_of(const Goal& goal, const Bindings& bound);

  // True if the atom can only reject rows: nothing depends on which of its rows match.
  [[nodiscard]] bool only_filters(const Goal& goal, const Bindings& bound) const;

  // True if the relation's own set can answer, without an index.
  [[nodiscard]] bool asks_set(const Goal& goal, const Columns& key) const;
};

JoinOrder order_goals(const JoinProblem& problem, const Bindings& bound);

}  // namespace entail::forward
