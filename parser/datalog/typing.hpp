// Works out what each name in a rule refers to and the type of each term, by unification.
#pragma once

#include <unordered_map>
#include <vector>

#include "parser/datalog/declarations.hpp"

namespace entail::datalog {

// An atom or a constraint.
struct Premise {
  const Node* node;
  bool is_negated = false;
};

using Conjunction = std::vector<Premise>;

// The alternatives of a formula, with negations moved inward.
std::vector<Conjunction> disjunctive_form(const Node& formula);

// match and contains, which look like atoms.
bool is_text_constraint(const Node& node);

struct AggregateScope {
  Conjunction body;
  std::vector<forward::Variable> locals;
  // Variables of the enclosing rule that take their values from the solutions at which a min or
  // max is reached.
  std::vector<forward::Variable> witnesses;
};

struct Typing {
  std::vector<std::string> variable_names;
  std::unordered_map<const Node*, forward::Variable> variables;
  std::unordered_map<const Node*, TypeId> types;  // always a root
  std::unordered_map<const Node*, AggregateScope> aggregates;
};

// Throws Error at a type clash.
Typing infer_types(const Node& head, const Conjunction& body, const Scope& scope,
                   const Declarations& declarations, const Types& types);

}  // namespace entail::datalog
