// A rule as a pipeline. Each step takes a batch of partial solutions, held as one column for each
// variable, and hands batches to the next.
#pragma once

#include <vector>

#include "engine/forward/join/join_order.hpp"

namespace entail::forward {

// A variable that a step binds, and the place in a row, entry or term that gives its value.
struct Output {
  std::size_t offset;
  Variable variable;
};

struct Lookup {
  Relation* relation = nullptr;
  Window window = Window::full;
  Index* index = nullptr;  // null if the step scans, or asks the relation's set
  std::vector<Variable> key;
  std::vector<Output> outputs;
  Band band;
  std::optional<Aggregate> summary;  // min, max or count: only the ends of the band are of use
};

struct Step {
  enum class Action : std::uint8_t {
    scan,
    join,
    // Several atoms constrain one new variable. For each row the shortest of their runs proposes
    // values, and the steps that follow, one for each atom, check them. This keeps cyclic joins
    // within their worst-case output (Ngo, Ré and Rudra, "Skew Strikes Back", 2013).
    intersect,
    unique,  // drops solutions that differ only in variables which are no longer needed
    exists,
    absent,
    alias,
    same,
    pack,
    unpack,
    assign,
    test,
    range,
    aggregate,
    earlier,
    accumulate,  // ends the body of an aggregate
    emit,        // ends a plan
  };

  Action action;
  const Goal* goal = nullptr;
  double incoming = 0;  // for an atom or an aggregate, an estimate of the rows
  std::vector<Lookup> lookups;
  std::vector<Variable> inputs;
  std::vector<Output> outputs;
  std::vector<Variable> carried;  // bound earlier and needed later
  std::vector<Step> body;
  Variable group = Variable::none;  // in the body, the row that a solution counts towards
};

// Points into its rule.
struct Plan {
  const FlatRule* rule = nullptr;
  Relation* target = nullptr;
  std::vector<Step> steps;
  std::size_t variable_count = 0;
  double cost = 0;

  // Threads share the work by taking `grain` rows of this step at a time. Null if they cannot.
  const Step* divided = nullptr;
  std::size_t grain = 1;

  std::vector<std::pair<Relation*, Index*>> indexes;
  std::vector<Relation*> sets;
};

Plan make_plan(const FlatRule& rule, const Relations& relations, const PlanOptions& options);

}  // namespace entail::forward
