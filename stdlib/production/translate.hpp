// From the term `Name priority P when Conditions then Actions` to a Rule.
//
// A condition on a dynamic predicate of ground facts becomes a pattern, and arithmetic and
// unification become tests. Anything else stays a Prolog goal. The actions from the first such goal
// on run as one conjunction in Prolog, so that they mean just what they would there.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "stdlib/production/mirror.hpp"
#include "stdlib/production/rule_term.hpp"

namespace entail::production {

// The roots of `term` are the goal, then the variables of its call's inputs and outputs.
struct Goal {
  StoredTerm term;
  Module* module;
  bool uses_database;
  std::string rule;  // the name, for messages
};

struct Translation {
  Rule rule;
  std::vector<const Predicate*> relies_on;  // it must be made again if their definitions change
};

// Appends the rule's Prolog goals to `goals`, where a GoalId is a position. Binds variables of the
// rule's term. Throws Ball.
Translation translate(const RuleTerm& rule, Mirror& mirror, std::deque<Goal>& goals);

}  // namespace entail::production
