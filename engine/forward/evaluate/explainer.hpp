// Rebuilds derivations on demand. Evaluation records only the round in which each row appeared, so
// a row's rule is run backward from it, over rows of earlier rounds (Zhao, Subotić and Scholz,
// "Debugging Large-scale Datalog", 2020).
#pragma once

#include <map>
#include <optional>

#include "engine/forward/evaluate/semi_naive.hpp"

namespace entail::forward {

struct RowId {
  RelationId relation;
  RowNumber number;

  auto operator<=>(const RowId&) const = default;
};

struct Inference {
  const FlatRule* rule;
  std::vector<Value> bindings;  // of the source's variables; Value::none inside a negation
  std::vector<RowId> premises;  // for the rule's atoms, in order
};

class Explainer {
 public:
  // The evaluation has run, and not with Afterwards::read.
  explicit Explainer(Evaluation& evaluation) : evaluation_(evaluation) {}

  // Empty for a row that was given as a fact. Following the premises always ends.
  std::optional<Inference> explain(RowId row);

 private:
  // A rule turned round: it reads a row from `question`, and puts its solutions in `answers`.
  struct Reversal {
    RelationId question;
    RelationId answers;
    std::vector<Variable> shown;
    Queries query;
  };

  Reversal& reverse(const FlatRule& rule);

  Evaluation& evaluation_;
  std::map<const FlatRule*, Reversal> reversals_;
};

}  // namespace entail::forward
